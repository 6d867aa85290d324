package read

import (
	"strings"
	"testing"
)

// checkColumns reads each example's cells, which are separated by |, as the column x of a tab-separated file.
func checkColumns(t *testing.T, examples []example) {
	t.Helper()
	for _, e := range examples {
		e.content = "n\tx\n0\t" + strings.ReplaceAll(e.content, "|", "\n0\t") + "\n"
		if !strings.HasPrefix(e.want, "!") {
			e.want = "x:" + e.want
		}
		e.check(t, "f", []string{"x"})
	}
}

func TestMissingValues(t *testing.T) {
	checkColumns(t, []example{
		{"1||NA|#N/A|null|None|-|NaN", "", "integer[1|||||||]"},
		{"NA|", "", "number[|]"},
		{"male|NA|N/A", "", "text[male||]"},
		{"None|drug|null|Na|-", "", "text[None|drug|null|Na|-]"},
		{"None|None", "", "text[None|None]"},
		{"FR|NA|DE", "", `!f:3:…"NA"…code like "FR"…missing = ["NA"]…"text"`},
		{"FR|NA", `missing = ["NA"]`, "text[FR|]"},
		{"FR|NA|", `types.x = "text"`, "text[FR|NA|]"},
		{"1.5|-999|-999.0|OOM", `missing = ["-999", "OOM"]`, "number[1.5|||]"},
	})
}

func TestMistakesAreNotCategories(t *testing.T) {
	checkColumns(t, []example{
		{"1.5|2.o|3", "", `!f:3:…"2.o" in column "x" is not a number…missing = ["2.o"]…types = { "x" = "text" }`},
		{"OOM|OOM|OOM|0.5|0.7", "", `!f:2:…"OOM"`},
		{"<0.01|<0.02|<0.03|0.5", "", `!"<0.01"`},
		{"1|#DIV/0!", "", `!"#DIV/0!"`},
		{"1|0x10|2", "", `!"0x10"`},
		{"1|10²|2", "", `!"10²"`},
		{"1|1e999|2", "", `!"1e999"`},
		{"true|ture|false", "", `!"ture"…true or false`},
		{"2026-02-27|2026-02-30", "", `!f:3:…"2026-02-30"…not a date`},
		{"2026-02-27|2026-02-28|46085", "", `!f:4:…"46085"`},
		{"0|low|high", "", "text[0|low|high]"},
		{"train|inf", "", "text[train|inf]"},
		{"1.2.3|1.2.10", "", "text[1.2.3|1.2.10]"},
		{"1.50|x", `types.x = "text"`, "text[1.50|x]"},
		{"a|b", `types.x = "number"`, `!"a"…not a number`},
		{"1", `types.y = "text"`, "!no such column"},
	})
}

func TestTextsThatLookAlike(t *testing.T) {
	checkColumns(t, []example{
		{"e\u0301|é|\x1b[31mé\x1b[0m|é\x00|\u200bé\u00a0", "", "text[é|é|é|é|é]"},
		{"TRUE|False|", "", "bool[true|false|]"},
		{"yes|no", "", "text[yes|no]"},
		{"yes|N|1", `types.x = "bool"`, "bool[true|false|true]"},
	})
}
