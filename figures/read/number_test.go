package read

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/refig/refig/figures/table"
)

func TestNumbers(t *testing.T) {
	checkColumns(t, []example{
		{"1|-2|+3", "", "integer[1|-2|3]"},
		{"1|2.0|.5|5.|1E-3|inf|-Infinity", "", "number[1|2|0.5|5|0.001|inf|-inf]"},
		{"inf|-inf", "", "number[inf|-inf]"},
		{"−1.5|1e−3|１２|\u00a03", "", "number[-1.5|0.001|12|3]"},
		{"9223372036854775807|-9007199254740993|", "", "integer[9223372036854775807|-9007199254740993|]"},
		{"18446744073709551615|1", "", "text[18446744073709551615|1]"},
		{"-9223372036854775808|1", "", "text[-9223372036854775808|1]"},
		{"007|12|NA", "", "text[007|12|]"},
		{"007|1.5", "", "number[7|1.5]"},
		{"007|12.0", `types.x = "integer"`, "integer[7|12]"},
		{"1.5", `types.x = "integer"`, "!not an integer"},
		{"1|2", `types.x = "number"`, "number[1|2]"},
		{"12.3%|5 %|0", "", "number[0.123|0.05|0]"},
		{"12%|13", "", `!f:3:…"13"…unit of "12%"`},
		{"$1,200.50|-$3|4", "", "number[1200.5|-3|4]"},
		{"$1|2 €", "", "!unit"},
		{"1\u202f234|12'345|5", "", "integer[1234|12345|5]"},
		{"1,234|5", "", `!f:2:…"1,234" in column "x" could be 1234 or 1.234…decimal = "." for 1234…decimal = "," for 1.234`},
		{"1,234|5", `decimal = "."`, "integer[1234|5]"},
		{"1,234|5", `decimal = ","`, "number[1.234|5]"},
		{"1,234|2.5", "", "number[1234|2.5]"},
		{"1,234|1,234,567|12,34,567", "", "integer[1234|1234567|1234567]"},
		{"1,234|0,125", "", "number[1.234|0.125]"},
		{"1.234|2,5|1.000,5", "", "number[1234|2.5|1000.5]"},
		{"1.234|2.345", "", "number[1.234|2.345]"},
		{"1.234|2.345|3,5", "", `!f:4:…"3,5"…decimal`},
		{"1.5|2,5|3.5", "", `!f:3:…"2,5"…decimal`},
		{"1.5", `decimal = ","`, `!"1.5"…decimal`},
	})
	checkAll(t, "f", []example{
		{"a;b\n1.234;0,5\n", "", `!"1.234"…could be 1.234 or 1234`},
		{"a;b;c\n1.234;0,5;0.5\n", "", "!could be"},
		{"a;b\n1.234;7\n", "", "!could be"},
		{"a;b\n1.234;0.5\n", "", "a:number[1.234] b:number[0.5]"},
	})
}

func TestPlainNumberRoundsAsStrconv(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 100_000 {
		cell := fmt.Sprintf("%.*f", random.IntN(18), random.NormFloat64()*math.Pow10(random.IntN(16)-4))
		want, _ := strconv.ParseFloat(cell, 64)
		if got, ok := plainNumber(cell); !ok || got != want {
			t.Fatalf("%s: got %v", cell, got)
		}
	}
}

// FuzzPlain checks that the quick way to read a column gives what the thorough way does.
func FuzzPlain(f *testing.F) {
	for _, seed := range []string{"1|-0|NA", "1|2.5|1e3|007", "2026-03-04|2026-03-04 10:00:00+01:00", "|"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, cells string) {
		quick := new(file).plain(pick{}, strings.Split(cells, "|"))
		if quick == nil {
			return
		}
		thorough, err := new(file).typed(pick{}, strings.Split(cells, "|"), func(int) int { return 0 })
		if err != nil || describe(table.New(quick)) != describe(table.New(thorough)) {
			t.Fatalf("%v and %v, %v", quick, thorough, err)
		}
	})
}
