package manifest

import (
	"strings"
	"testing"
)

func TestWithoutFolders(t *testing.T) {
	for _, text := range []string{"/home/ann/x.csv", `["/home/ann/bin/python" "x"]`, `"--in=/home/ann/My Data/x"`, "C:/Users/ann/x.csv", `["C:\\Users\\ann\\x.exe"]`, `'C:\Users\ann\x'`} {
		got := WithoutFolders(text)
		if strings.Contains(got, "ann") || got == WithoutFolders(got) || got == WithoutFolders(strings.Replace(text, "ann", "bob", 1)) {
			t.Errorf("%s becomes %s", text, got)
		}
	}
	for _, text := range []string{"data/runs/*.csv", "../x/y.csv", `"a / b / c"`, `"val/loss"`, `"one\ntwo\n"`} {
		if got := WithoutFolders(text); got != text {
			t.Errorf("%s becomes %s", text, got)
		}
	}
}
