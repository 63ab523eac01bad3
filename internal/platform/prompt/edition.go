package prompt

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"text/template"
)

// An edition is the book under one set of overrides. It never changes, so a request is written from one wording.
type edition struct {
	overrides map[string]string
	parsed    func() (parsed, error)
}

type parsed struct {
	templates *template.Template
	hashes    map[string]string
}

// edit takes overrides that have passed [Book.check].
func (b *Book) edit(overrides map[string]string) *edition {
	return &edition{overrides, sync.OnceValues(func() (parsed, error) { return b.parse(overrides) })}
}

func (b *Book) parse(overrides map[string]string) (parsed, error) {
	p := parsed{template.New("").Option("missingkey=error").Funcs(template.FuncMap{"json": quote, "section": Section, "tag": tag}), map[string]string{}}
	wording := func(name string) string { return cmp.Or(overrides[name], b.files[name].text) }
	for name, f := range b.files {
		c, err := b.check(f, wording(name))
		if err == nil {
			_, err = p.templates.AddParseTree(name, c.tree)
		}
		if err == nil {
			_, err = p.templates.New(materialOf(name)).Parse(f.Material)
		}
		if err != nil {
			return p, fmt.Errorf("parse the prompt %s: %w", name, err)
		}
		whole := []string{wording(name)}
		for _, fragment := range c.includes {
			whole = append(whole, wording(fragment))
		}
		p.hashes[name] = hash(strings.Join(whole, ""))
	}
	return p, nil
}

func materialOf(name string) string { return name + " material" }

func quote(text string) string {
	quoted, _ := json.Marshal(text) // a string always can be
	return string(quoted)
}

// Section is a piece of material under a heading. An empty one is left out.
func Section(heading, text string) string {
	if text = strings.TrimSpace(text); text == "" {
		return ""
	}
	return "## " + heading + "\n" + text + "\n\n"
}

// tag is a piece of material inside a tag that it cannot close. An empty one is left out.
func tag(name, text string) string {
	if text == "" {
		return ""
	}
	return "<" + name + ">\n" + strings.ReplaceAll(text, "</", "< /") + "\n</" + name + ">\n"
}
