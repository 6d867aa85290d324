package read

import "testing"

func TestParquet(t *testing.T) {
	const want = "arm:text[a||a] n:integer[-1||3] u:integer[4294967295|0|] small:integer[1||2] id:text[18446744073709551615|1|] " +
		"x:number[0.1||inf] half:number[0.5|-2|65504] ok:bool[true||false] day:time[2026-03-04||1960-01-01] " +
		"at:time[2026-03-04T10:30:01Z||1969-12-31] price:number[-1.1||1234.56] fit.a:number[1.5||]"
	for _, name := range []string{"runs.parquet", "runs-plain.parquet"} {
		content := fixture(t, name)
		example{content, "", want}.check(t, name, []string{"absent"})
		checkAll(t, name, []example{
			{content, "", `!"tags" holds lists…columns`},
			{content, "columns = ['n', 'arm']\nmissing = ['a', '3']", "n:integer[-1||] arm:text[||]"},
			{content[:len(content)-9], "", "!cut short"},
		})
	}
}

func FuzzParquet(f *testing.F) { fuzz(f, fixture(f, "runs.parquet"), fixture(f, "runs-plain.parquet")) }
