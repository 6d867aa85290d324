package pipeline

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/refig/refig/figures/canvas"
	"github.com/refig/refig/figures/claim"
	"github.com/refig/refig/figures/code"
	"github.com/refig/refig/figures/diag"
	"github.com/refig/refig/figures/spec"
	"github.com/refig/refig/figures/table"
	"github.com/refig/refig/figures/tablecsv"
	"github.com/refig/refig/pipeline/manifest"
	"github.com/refig/refig/pipeline/page"
	"github.com/refig/refig/pipeline/sidecar"
)

// published holds a figure's sidecars. The picture and the claims are functions of these and the config alone.
type published map[*sheet]*publishedSheet

type publishedSheet struct {
	sidecar.Sidecar
	rows func() (*table.Table, error)
}

// stamp is all that a reader of a sidecar depends on: its bytes, and the types that they are read as.
func stamp(s sidecar.Sidecar) string {
	text := string(s.SHA256) + " "
	for _, h := range s.Columns {
		text += fmt.Sprintf("%.2s", h.Type)
	}
	return text
}

// loadFonts puts the user's fonts into the settings, and returns their hashes.
func (r *run) loadFonts() (manifest.Inputs, error) {
	names, files, inputs := r.settings.Fonts, &r.settings.Font, manifest.Inputs{}
	var mistakes diag.List
	for _, face := range []struct {
		key, name string
		content   *[]byte
	}{{"regular", names.Regular, &files.Regular}, {"italic", names.Italic, &files.Italic}, {"bold", names.Bold, &files.Bold}, {"bold_italic", names.BoldItalic, &files.BoldItalic}} {
		if face.name != "" {
			content, err := r.readInside(face.name)
			mistakes.Add(names.At.Key(face.key).Wrap(err))
			*face.content, inputs[manifest.File+"font."+face.key] = content, string(manifest.HashOf(content))
		}
	}
	return inputs, mistakes.Err()
}

// previewOnly reports whether an input of the picture stage bears only on the reviewer's page.
func previewOnly(label string) bool {
	return strings.HasPrefix(label, "preview ") || label == manifest.Code+"pipeline/page"
}

func (r *run) pictureWork(f *figure, sheets published) (sidecar.Work, error) {
	inputs := manifest.Inputs{"preview caption": f.Caption}
	for _, s := range f.sheets {
		inputs["preview "+s.name] = stamp(sheets[s].Sidecar)
	}
	if !f.Empty() {
		fonts, err := r.fonts()
		if err != nil {
			return sidecar.Work{}, err
		}
		maps.Copy(inputs, fonts)
		spec.Flatten(inputs, "", f.Figure.Figure)
		spec.Flatten(inputs, "", r.settings.Paper)
		spec.Flatten(inputs, "formats", r.settings.Formats)
		spec.Flatten(inputs, "caption", f.Caption)
		if slices.Contains(r.settings.Formats, "png") {
			spec.Flatten(inputs, "dpi", r.settings.DPI)
		}
		for _, s := range f.useSheets {
			inputs[manifest.Sidecar+s.name] = stamp(sheets[s].Sidecar)
		}
	}
	err := r.addCode(inputs, code.Module+"/pipeline/page") // which imports all that draws
	return sidecar.WorkOf(inputs), err
}

// draw returns a figure's picture in each format, and its preview.
func (r *run) draw(f *figure, sheets published, w sidecar.Work) (sidecar.Picture, []sidecar.Output, error) {
	picture, preview := sidecar.Picture{Work: w, Files: []sidecar.File{}}, page.Figure{Name: f.Name}
	meta := canvas.Meta{Title: f.Name, DPI: r.settings.DPI}
	for _, s := range f.sheets {
		rows, err := sheets[s].rows()
		if err != nil {
			return picture, nil, err
		}
		preview.Sidecars, preview.Tables = append(preview.Sidecars, sheets[s].Sidecar), append(preview.Tables, rows)
		if slices.Contains(f.useSheets, s) {
			meta.Sidecars = append(meta.Sidecars, canvas.Stamp{Path: sheets[s].Path, SHA256: string(sheets[s].SHA256)})
		}
	}
	var data []*table.Table
	for _, s := range f.useSheets {
		i := slices.Index(f.sheets, s)
		data, preview.Uses = append(data, preview.Tables[i]), append(preview.Uses, i)
	}
	var outputs []sidecar.Output
	if !f.Empty() {
		err := r.pool.With(r.ctx, func() (err error) {
			preview.Drawing, err = f.Draw(&r.settings.Paper, data)
			return err
		})
		if err == nil {
			meta.Description = preview.Drawing.Readable(f.Caption)
			outputs, err = r.encode(f.Name, preview.Drawing.Picture, meta)
		}
		if err != nil {
			return picture, nil, f.At.Wrap(err)
		}
		width, height := preview.Drawing.Picture.Size()
		picture.Width, picture.Height = width.Points(), height.Points()
	}
	script, err := page.Preview(preview)
	if script != nil {
		outputs = append(outputs, sidecar.NewOutput(sidecar.PreviewPath(f.Name), script))
	}
	for _, output := range outputs {
		picture.Files = append(picture.Files, output.File)
	}
	return picture, outputs, err
}

func (r *run) encode(name string, picture *canvas.Picture, meta canvas.Meta) ([]sidecar.Output, error) {
	formats := r.settings.Formats
	outputs, errs := make([]sidecar.Output, len(formats)), make([]error, len(formats))
	r.each(len(formats), func(i int) {
		errs[i] = r.pool.With(r.ctx, func() error {
			content, err := picture.Encode(formats[i], meta)
			outputs[i] = sidecar.NewOutput(name+"."+formats[i], content)
			return err
		})
	})
	return outputs, errors.Join(append(errs, r.ctx.Err())...)
}

func (r *run) judgingWork(f *figure, sheets published) (sidecar.Work, error) {
	inputs := manifest.Inputs{}
	if len(f.Claims) == 0 {
		return sidecar.WorkOf(inputs), nil
	}
	spec.Flatten(inputs, "", f.Claims)
	for _, s := range f.claimSheets {
		inputs[manifest.Sidecar+s.name] = strings.Join(append([]string{stamp(sheets[s].Sidecar)}, sheets[s].Notes...), " ")
	}
	err := r.addCode(inputs, code.Module+"/figures/claim")
	return sidecar.WorkOf(inputs), err
}

// judge returns the verdicts on a figure's claims.
func (f *figure) judge(sheets published) ([]sidecar.Claim, error) {
	verdicts := []sidecar.Claim{}
	var mistakes diag.List
	for _, name := range f.ClaimNames() {
		c, s := f.Claims[name], f.claimSheets[name]
		entry := sidecar.Claim{Name: name, Says: c.Says, Source: c.Source, Formula: c.Value.String()}
		if c.Where != nil {
			entry.Where = c.Where.String()
		}
		rows, err := table.New(), error(nil)
		if s != nil {
			entry.Sidecar = sheets[s].Path
			if rows, err = sheets[s].rows(); err != nil {
				return nil, err
			}
		}
		var value table.Value
		switch {
		case s == nil || s.claim == nil:
			value, entry.Notes, err = measure(c, rows)
		case rows.Len() != 1:
			err = fmt.Errorf("%s has %d rows, not one", entry.Sidecar, rows.Len())
		default:
			value, entry.Notes = rows.Columns[0].Value(0), sheets[s].Notes
		}
		mistakes.Add(c.At.Wrap(err))
		verdict := c.Judge(value)
		entry.Value, entry.Text, entry.TeX, entry.Expected, entry.Holds = sidecar.JSONValue(value), verdict.Text, verdict.TeX, verdict.Expected, verdict.Holds
		verdicts = append(verdicts, entry)
	}
	return verdicts, mistakes.Err()
}

// measure returns a claim's value, rounded as a sidecar would have it.
func measure(c *claim.Claim, rows *table.Table) (table.Value, []string, error) {
	value, notes, err := c.Measure(rows)
	if err != nil {
		return table.NumberValue(0), nil, err
	}
	column, err := c.Value.Eval(rows.Take(nil)) // says whether the value is computed or only read
	if err != nil {
		return value, nil, err
	}
	column = &table.Column{Type: value.Type, Computed: column.Computed}
	column.Append(value)
	return tablecsv.Published(table.New(column)).Columns[0].Value(0), notes, nil
}
