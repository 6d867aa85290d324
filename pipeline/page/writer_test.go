package page

import (
	"net/url"
	"os/exec"
	"strings"
	"testing"
)

var oddNames = []string{"plain-1.2", "two words", `it's "so"`, "50% #1?", "a%20b", "a+b&c", "-n", "$HOME `id`;*", "é 图"}

func TestLinksLeadToTheirFiles(t *testing.T) {
	for _, name := range oddNames {
		path := "data/" + name + ".csv"
		if u, err := url.Parse(link(path)); err != nil || u.Path != path || u.RawQuery+u.Fragment != "" {
			t.Errorf("the link to %q is %q", path, link(path))
		}
	}
}

func TestVerifyCommandSurvivesAShell(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("there is no shell")
	}
	for _, name := range oddNames {
		want := "verify\n" + name + "\n"
		if strings.HasPrefix(name, "-") {
			want = "verify\n--\n" + name + "\n"
		}
		got, err := exec.Command("sh", "-c", `refig() { printf '%s\n' "$@"; }; `+verifyCommand(name)).Output()
		if err != nil || string(got) != want {
			t.Errorf("%s gives %q, %v", verifyCommand(name), got, err)
		}
	}
}
