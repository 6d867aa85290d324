package pipeline

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/refig/refig/figures/diag"
)

// A Part is a file, a table, a picture or a claim, with what it is made from.
type Part struct {
	Kind   PartKind
	Figure string // empty for a file
	Name   string
	Source string // a table's model or command
	Reads  []int  // earlier parts, by their place in the outline
}

// A PartKind says what a part is.
type PartKind int

// The kinds of part.
const (
	FilePart PartKind = iota // a path or a glob
	TablePart
	PicturePart
	ClaimPart
)

// Outline returns the parts of the named figures, or of all, and the tables that they read. It reads no data and computes nothing.
func (p *Project) Outline(ctx context.Context, names ...string) ([]Part, error) {
	r := p.begin(ctx, computing) // which waits for no build
	defer r.close()
	if err := r.open(); err != nil {
		return nil, r.explain(err)
	}
	figures, err := r.load(names)
	mistakes := diag.All(err)
	for _, name := range slices.Sorted(maps.Keys(r.figures)) {
		mistakes.Add(r.figures[name].mistakes)
	}
	if len(mistakes) > 0 {
		return nil, r.explain(mistakes)
	}
	o := outline{files: map[string]int{}, tables: map[*node]int{}}
	for _, f := range figures {
		o.addFigure(f)
	}
	return o.parts, nil
}

type outline struct {
	parts  []Part
	files  map[string]int
	tables map[*node]int
}

func (o *outline) add(part Part) int {
	part.Reads = slices.Compact(slices.Sorted(slices.Values(part.Reads)))
	o.parts = append(o.parts, part)
	return len(o.parts) - 1
}

func (o *outline) addFigure(f *figure) {
	for _, n := range upstream(f.nodes...) {
		if _, added := o.tables[n]; !added {
			o.addTable(n)
		}
	}
	if !f.Empty() {
		picture := Part{Kind: PicturePart, Figure: f.Name, Name: f.Name}
		for _, use := range f.uses {
			picture.Reads = append(picture.Reads, o.tableNamed(f, use.Table)...)
		}
		o.add(picture)
	}
	for _, name := range f.ClaimNames() {
		o.add(Part{Kind: ClaimPart, Figure: f.Name, Name: name, Reads: o.tableNamed(f, f.Claims[name].Data)})
	}
}

func (o *outline) tableNamed(f *figure, name string) []int {
	if n := f.node(name); n != nil {
		return []int{o.tables[n]}
	}
	return nil
}

func (o *outline) addTable(n *node) {
	part := Part{Kind: TablePart, Figure: n.fig.Name, Name: n.name, Source: n.Model + strings.Join(n.Command, " ")}
	for _, pattern := range append([]string{n.File}, n.Inputs...) {
		if pattern == "" {
			continue
		}
		if _, added := o.files[pattern]; !added {
			o.files[pattern] = o.add(Part{Kind: FilePart, Name: pattern})
		}
		part.Reads = append(part.Reads, o.files[pattern])
	}
	for _, other := range n.reads {
		part.Reads = append(part.Reads, o.tables[other])
	}
	o.tables[n] = o.add(part)
}

// Names lists the figures, and their tables as "figure.table", as far as mistakes let them be read.
func (p *Project) Names(ctx context.Context) (figures, tables []string) {
	r := p.begin(ctx, computing)
	defer r.close()
	if r.open() != nil {
		return nil, nil
	}
	loaded, _ := r.load(nil) // what cannot be listed has no names
	for _, f := range loaded {
		figures = append(figures, f.Name)
		for _, n := range f.nodes {
			tables = append(tables, n.String())
		}
	}
	return figures, tables
}
