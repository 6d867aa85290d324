package cli

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/refig/refig/figures/diag"
	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/figures/spec"
)

func (a *app) modelsCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "models [NAME]",
		Short:   "List the models, or show one's parameters and columns",
		Example: "  refig models\n  refig models spike\n  refig models spike.landmarks",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			w, name := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0), strings.Join(args, "")
			var names []string
			listed := false
			for _, m := range a.options.Models {
				switch names = append(names, m.Name); {
				case m.Name == name:
					describeModel(w, m)
					return w.Flush()
				case name == "" || strings.HasPrefix(m.Name, name+"."):
					listed = true
					fmt.Fprintf(w, "%s\t%s\n", m.Name, m.Doc)
				}
			}
			if !listed {
				return diag.Place{}.Errorf("unknown model %q", name).Suggest(name, names)
			}
			return w.Flush()
		},
	}
}

func describeModel(w io.Writer, m *model.Model) {
	fmt.Fprintf(w, "%s: %s\n\nParameters:\n", m.Name, m.Doc)
	if m.TakesInput {
		fmt.Fprintf(w, "  input\ta table\t%s\t\n", map[bool]string{true: "required", false: "optional"}[m.NeedsInput])
	}
	for _, p := range m.Params {
		fmt.Fprintf(w, "  %s\t%s\t%s\t%s\n", p.Name, domain(p), presence(p), p.Doc)
	}
	if fmt.Fprintln(w, "\nColumns, after those of swept parameters:"); m.Columns == nil {
		fmt.Fprintln(w, "  they depend on the parameters")
	}
	for _, c := range m.Columns {
		fmt.Fprintf(w, "  %s\t%s\t%s\n", c.Name, c.Type, c.Doc)
	}
}

// domain says which values a parameter takes.
func domain(p model.Param) string {
	parts := []string{string(p.Type)}
	if p.Enum != nil {
		parts = []string{`"` + strings.Join(p.Enum, `" or "`) + `"`}
	} else if p.Column {
		parts = []string{"column"}
	}
	if p.List {
		parts[0] += " list"
	}
	for _, bound := range p.Bounds {
		parts = append(parts, bound.String())
	}
	return strings.Join(parts, ", ")
}

func presence(p model.Param) string {
	switch {
	case p.Required:
		return "required"
	case p.Default == nil:
		return "optional"
	}
	return "default " + spec.Spell(p.Default...)
}
