package step

import (
	"embed"
	"strings"
)

// Rule is how one step or one mistake is worded: a [named] section of a file in
// a package's wording/ folder. ../README.md says what each field is for.
type Rule struct {
	Name   string
	fields map[string]string
}

// Field is the text after "name:", or empty.
func (r *Rule) Field(name string) string { return r.fields[name] }

// Wording is one package's rules.
type Wording map[string]*Rule

//go:embed wording
var files embed.FS

var wording = Load(files)

// loaded is only added to while packages are being initialised.
var loaded []*Rule

// Load reads the wording/ folder that a package embeds.
func Load(files embed.FS) Wording {
	all := Wording{}
	entries, _ := files.ReadDir("wording") // embedded files are always there
	for _, entry := range entries {
		text, _ := files.ReadFile("wording/" + entry.Name())
		var rule *Rule
		for line := range strings.Lines(string(text)) {
			line = strings.TrimSpace(line)
			if name, ok := strings.CutPrefix(line, "["); ok {
				rule = &Rule{Name: strings.TrimSuffix(name, "]"), fields: map[string]string{}}
				all[rule.Name], loaded = rule, append(loaded, rule)
			} else if field, value, ok := strings.Cut(line, ":"); ok && !strings.HasPrefix(line, "#") {
				rule.fields[field] = strings.TrimSpace(value)
			}
		}
	}
	return all
}

// Rule finds a section. Calls set package variables, so a missing one stops every test.
func (w Wording) Rule(name string) *Rule {
	rule, ok := w[name]
	if !ok {
		panic("step: no wording for " + name)
	}
	return rule
}

// Rules lists the steps and mistakes of every topic.
func Rules() []*Rule { return loaded }
