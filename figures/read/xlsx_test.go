package read

import (
	"archive/zip"
	"bytes"
	"testing"
)

// workbookOf returns a workbook with one sheet of the given rows.
func workbookOf(rows string) string {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for _, part := range [][2]string{
		{workbookPart, `<workbook xmlns:r="r"><sheets><sheet name="S" r:id="1"/></sheets></workbook>`},
		{"xl/_rels/workbook.xml.rels", `<R><Relationship Id="1" Type="t/worksheet" Target="s.xml"/><Relationship Type="t/sharedStrings" Target="t.xml"/></R>`},
		{"xl/t.xml", `<sst><si><r><t>ma</t></r><r><t>ss</t></r><rPh><t>no</t></rPh></si></sst>`},
		{"xl/s.xml", "<worksheet><sheetData>" + rows + "</sheetData></worksheet>"},
	} {
		member, _ := w.CreateHeader(&zip.FileHeader{Name: part[0]})
		_, _ = member.Write([]byte(part[1]))
	}
	_ = w.Close()
	return b.String()
}

const someRows = `<row><c t="s"><v>0</v></c><c t="inlineStr"><is><t>x</t></is></c></row><row r="4"><c r="B4"><f>1+1</f><v>2</v></c></row><mergeCell ref="A1:A1"/>`

func TestWorkbooks(t *testing.T) {
	const runs = "arm:text[ctrl|ctrl] day:time[2026-03-04|2026-03-15] at:time[2026-03-04T10:30:01Z|] mass:number[1.234|] " +
		"share:number[0.125|0.5] ok:bool[true|false] code:text[007|12] lap:text[01:02:03|]"
	two := fixture(t, "two-sheets.xlsx")
	checkAll(t, "f", []example{
		{fixture(t, "runs.xlsx"), "", runs},
		{fixture(t, "runs-1904.xlsx"), "sheet = 'runs'\ndecimal = ','", runs},
		{fixture(t, "runs.xlsx"), "sheet = 'Rnus'", `!did you mean "Runs"`},
		{two, "", `!several sheets…sheet = "Sheet"`},
		{two, "sheet = 'Sheet'", `!f:3:…"=B2*2"`},
		{two, "sheet = 'Mixed'", `!f:4:…"1.234"…decimal`},
		{two, "sheet = 'Mixed'\ndecimal = ','", "x:integer[1|2|3] y:number[2.5|3.5|1.234]"},
		{two[:len(two)/2], "", "!cut short"},
		{workbookOf(someRows), "", "mass:number[] x:integer[2]"},
		{workbookOf(someRows + "<row>"), "", "!cannot be read"},
		{workbookOf(`<row><c t="s"><v>-1</v></c></row>`), "", "!not there"},
	})
}

func FuzzSheet(f *testing.F) {
	f.Add(someRows)
	f.Fuzz(func(t *testing.T, rows string) { checkSound(t, []byte(workbookOf(rows)), 0) })
}
