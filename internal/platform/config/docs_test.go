package config

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the files that list the settings")

func TestTheManualListsTheTable(t *testing.T) {
	var list strings.Builder
	group := ""
	for _, s := range Settings() {
		if s.Group != group {
			group = s.Group
			fmt.Fprintf(&list, "\n## %s\n\n| Setting | Default | Meaning |\n|---|---|---|\n", group)
		}
		value := ""
		if s.Default != "" {
			value = "`" + s.Default + "`"
		}
		fmt.Fprintf(&list, "| `%s` | %s | %s |\n", s.Name, value, help(s))
	}
	checkTail(t, "../../../docs/configuration.md", "<!-- The rest is written from the table in internal/platform/config. -->\n", list.String())
}

func TestTheExampleFileListsTheTable(t *testing.T) {
	var list strings.Builder
	group := ""
	for _, s := range Settings() {
		if s.Group != group {
			group = s.Group
			fmt.Fprintf(&list, "\n### %s\n", group)
		}
		fmt.Fprintf(&list, "\n# %s\n#%s=%s\n", help(s), s.Name, s.Default)
	}
	checkTail(t, "../../../.env.example", "See docs/configuration.md.\n", list.String())
}

func help(s Setting) string {
	if s.Secret {
		return s.Help + " Keep it secret."
	}
	return s.Help
}

// checkTail compares what follows marker in a file with want.
func checkTail(t *testing.T, path, marker, want string) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	head, tail, _ := strings.Cut(string(text), marker)
	if *update {
		if err := os.WriteFile(path, []byte(head+marker+want), 0o600); err != nil {
			t.Fatal(err)
		}
	} else if tail != want {
		t.Errorf("%s is out of step with the table: run go test ./internal/platform/config -update", path)
	}
}
