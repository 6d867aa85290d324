package formula

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
)

// The values are NumPy's and, for erf, Python's.
func TestFunctionsAgreeWithNumPy(t *testing.T) {
	checkValues(t, sample().Take([]int{0}), map[string]string{
		"exp(0.3)": "number 1.34985880758", "expm1(0.3)": "number 0.349858807576", "log(0.3)": "number -1.20397280433",
		"log10(0.3)": "number -0.52287874528", "log2(0.3)": "number -1.73696559417", "log1p(0.3)": "number 0.262364264467",
		"sin(0.3)": "number 0.295520206661", "cos(0.3)": "number 0.955336489126", "tan(0.3)": "number 0.30933624961",
		"asin(0.3)": "number 0.304692654015", "acos(0.3)": "number 1.26610367278", "atan(0.3)": "number 0.291456794478",
		"tanh(0.3)": "number 0.291312612452", "sqrt(0.3)": "number 0.547722557505", "atan2(1, -2)": "number 2.67794504459",
		"erf(0.3)": "number 0.328626759459", "erfc(0.3)": "number 0.671373240541", "2.5 ^ 1.5": "number 3.95284707521",
		"acos(-1) == pi": "bool true", "asin(2)": "number _",
	})
}

func TestTheManualListsEveryFunction(t *testing.T) {
	manual, err := os.ReadFile("../../docs/formulas.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range slices.AppendSeq(slices.Collect(maps.Keys(functions)), maps.Keys(summaries)) {
		if !strings.Contains(string(manual), "`"+name+"(") && !strings.Contains(string(manual), "`"+name+"`") {
			t.Errorf("%s is not in the manual", name)
		}
	}
}
