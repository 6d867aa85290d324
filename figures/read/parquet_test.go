package read

import (
	"runtime/metrics"
	"testing"
)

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

func TestDamagedParquetReservesLittleMemory(t *testing.T) {
	const hugeSize, most = "\xfe\xff\xff\xff\x03", 64 << 20
	allocated := func() uint64 {
		sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
		metrics.Read(sample)
		return sample[0].Value.Uint64()
	}
	for _, name := range []string{"runs.parquet", "runs-plain.parquet"} {
		content := fixture(t, name)
		for at := len("PAR1"); at < len(content)/2; at++ { // the pages, and the start of the footer
			damaged, before := []byte(content), allocated()
			copy(damaged[at:], hugeSize)
			_, _, err := Table("f", damaged, Options{}, []string{"absent"})
			if taken := allocated() - before; taken > most {
				t.Fatalf("%s, damaged at byte %d, takes %d MB and gives %v", name, at, taken>>20, err)
			}
		}
	}
}

func FuzzParquet(f *testing.F) { fuzz(f, fixture(f, "runs.parquet"), fixture(f, "runs-plain.parquet")) }
