package solve

import (
	"embed"
	"slices"
	"strings"
)

// wording is one [named] section of the files in wording/, whose README says
// what each field is for.
type wording struct {
	name   string
	fields map[string]string
}

//go:embed wording/*.txt
var wordingFiles embed.FS

var wordings = loadWordings()

func loadWordings() map[string]*wording {
	all := map[string]*wording{}
	files, _ := wordingFiles.ReadDir("wording") // embedded files are always there
	for _, file := range files {
		text, _ := wordingFiles.ReadFile("wording/" + file.Name())
		var w *wording
		for line := range strings.Lines(string(text)) {
			line = strings.TrimSpace(line)
			if name, ok := strings.CutPrefix(line, "["); ok {
				w = &wording{name: strings.TrimSuffix(name, "]"), fields: map[string]string{}}
				all[w.name] = w
			} else if field, value, ok := strings.Cut(line, ":"); ok && !strings.HasPrefix(line, "#") {
				w.fields[field] = strings.TrimSpace(value)
			}
		}
	}
	return all
}

// worded finds a section. Calls set package variables, so a missing one stops every test.
func worded(name string) *wording {
	w, ok := wordings[name]
	if !ok {
		panic("solve: no wording for " + name)
	}
	return w
}

// Skills lists every skill that a step can name.
func Skills() []string {
	var skills []string
	for _, w := range wordings {
		if skill := w.fields["skill"]; skill != "" {
			skills = append(skills, skill)
		}
	}
	slices.Sort(skills)
	return slices.Compact(skills)
}
