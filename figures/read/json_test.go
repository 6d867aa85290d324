package read

import "testing"

func TestJSONShapes(t *testing.T) {
	for _, text := range []string{
		`[{"x": 1, "y": 2.5}, {"y": "4", "x": 3}]`,
		"{\"x\": 1, \"y\": 2.5}\r\n\r\n{\"x\": 3, \"y\": 4}\r\n",
		`{"x": [1, 3], "y": [2.5, 4]}`,
		`{"about": "runs", "out": {"runs": [{"x": 1, "y": 2.5}, {"x": 3, "y": 4}]}}`,
		`[["x", "y"], [1, 2.5], [3, 4]]`,
		`{"columns": ["x", "y"], "index": [0, 1], "data": [[1, 2.5], [3, 4]]}`,
	} {
		example{text, "", "x:integer[1|3] y:number[2.5|4]"}.check(t, "output", nil)
	}
}

func TestJSON(t *testing.T) {
	checkAll(t, "f.json", []example{
		{`[{"a": {"b": 1}, "c": [1, 2]}, {"d": true, "a": {"b": null}}]`, "", "a.b:integer[1|] c:text[[1, 2]|] d:bool[|true]"},
		{`[{"a": NaN, "b": "NaN \" Infinity"}, {"a": -Infinity}, {"a": 1}]`, "", `a:number[|-inf|1] b:text[NaN " Infinity||]`},
		{`[{"id": 18446744073709551615, "n": 9007199254740993}]`, "", "id:text[18446744073709551615] n:integer[9007199254740993]"},
		{`{"loss": [1, 2], "rate": 0.1}`, "", "loss:integer[1|2] rate:number[0.1|0.1]"},
		{`{"loss": 1, "fit": {"r": 2}}`, "", "loss:integer[1] fit.r:integer[2]"},
		{`{"x": {"0": 1.5, "2": null}}`, "", "index:integer[0|2] x:number[1.5|]"},
		{`[1, 2]`, "", "value:integer[1|2]"},
		{`[[1, 2], [3, 4]]`, "columns = ['a', 'b']", "a:integer[1|3] b:integer[2|4]"},
		{`{"a": [1], "b": [1, 2]}`, "", `!"b" has 2 values…columns`},
		{`{"a": [1], "b": [1, 2]}`, "columns = ['b']", "b:integer[1|2]"},
		{`{"a": [{"x": 1}], "b": [{"x": 2}]}`, "", `!several…array = "a"`},
		{`{"a": [{"x": 1}], "b": [{"x": 2}]}`, "array = 'b'", "x:integer[2]"},
		{"[\n{\"a\": 1},\n{\"b\": 0,\n\"a\": \"1o\"}]", "", `!f.json:4:…"1o"`},
		{"{\"a\": [1,\n2,\n\"x\"]}", "", `!f.json:3:…"x"`},
		{"[\n[\"a\"],\n\n[1], [2],\n[\"x\"]]", "", `!f.json:5:…"x"`},
		{`[{"a": "2,5"}, {"a": "3,5"}, {"a": 1.234}]`, "", `!"1.234"…decimal`},
		{`[{"a": "2,5"}, {"a": 1.234}]`, "decimal = ','", "a:number[2.5|1.234]"},
		{`[{"a": 1, "a": 2}]`, "", "!twice"},
		{`[{"a": 1}, 2]`, "", "!record 2"},
		{"{\"a\": 1}\n{\"a\": 2,}\n", "", "!f.json:2:…not valid JSON"},
		{"{\"a\": 1}\n{\"a\": 2\n", "", "!f.json:2:…cut short"},
		{`[{"a": 1}]`, "footer = 1", "!footer does not apply"},
	})
	example{`{"a": [1, 2]}`, "", "a:text[[1, 2]]"}.check(t, "one.jsonl", nil)
}

func FuzzJSON(f *testing.F) {
	fuzz(f, `[{"x": 1, "y": {"z": NaN}}, null]`, "{\"x\": \"\\u00e9\"}\n{\"y\": [1]}", `{"x": [1], "y": 2}`, `{"x": {"0": 1}}`, `{"columns": ["x"], "data": [[1]]}`)
}
