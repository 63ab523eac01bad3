package prompt

import (
	"strings"
	"testing"
	"testing/fstest"
)

const about = "---\ntitle: T\ndescription: D\ntoolset: study\n"

func folderOf(files map[string]string) Folder {
	all := fstest.MapFS{}
	for name, text := range files {
		all["prompts/"+name+".md"] = &fstest.MapFile{Data: []byte(text)}
	}
	return Folder{Files: all}
}

func sampleBook(t testing.TB) *Book {
	t.Helper()
	b, err := New(folderOf(map[string]string{
		"lesson": about + "arguments: [{name: topic, description: D}, {name: age, description: D, fills: manner}]\nmaterial: 'On {{json .topic}}'\n" +
			"---\nTeach.\n{{template \"rules\" .}}\n{{.manner}}\n",
		"rules": about + "fragment: true\n---\nBe kind.\n",
		"notes": about + "fragment: true\narguments: [{name: said, description: D}]\n---\n{{.said}} was said.\n",
	}))
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestABrokenTextIsRefusedWithItsLine(t *testing.T) {
	b := sampleBook(t)
	for _, c := range []struct{ name, text, want string }{
		{"lesson", " \n ", "Line 1: the text is empty"},
		{"lesson", "{{/* nothing */}}{{if .topic}}Teach.{{end}}", "Line 1: the text is empty"},
		{"lesson", "a\nb\n" + strings.Repeat("é", mostChars) + "\nc", "Line 3: the text passes its limit"},
		{"lesson", "a\n\x00", "Line 2: there is a null"},
		{"lesson", "a\n{{.topic\nb\nc", "Line 2: a {{ has no }}"},
		{"lesson", "a\n{{if .topic}}", "Line 2: an {{if}} has no {{end}}"},
		{"lesson", "a\n\n{{end}}", "Line 3: unexpected {{end}}"},
		{"lesson", "a\n{{.age}}", "Line 2: .age is not an argument; use .manner, .topic."},
		{"lesson", "a\n{{topic}}", "Line 2: topic is not an argument"},
		{"lesson", "a\n{{.topic.title}}", "Line 2: .topic.title is not"},
		{"lesson", "a{{if .topic}}b{{else if .manner}}\nc{{else}}\n{{.id}}{{end}}", "Line 3: .id is not"},
		{"lesson", "a\n{{if and .topic (not .id)}}b{{end}}", "Line 2: .id is not"},
		{"lesson", "a\n{{if eq .topic 3}}b{{end}}", "Line 2: 3 is not"},
		{"lesson", "a\n{{if eq .topic}}b{{end}}", "Line 2: write a condition"},
		{"lesson", "a\n{{range 1000000000}}b{{end}}", "Line 2: a prompt cannot loop"},
		{"lesson", "a\n{{printf \"%999999d\" 1}}", "Line 2: a prompt can use only"},
		{"lesson", "a\n{{.topic | json | json}}", "Line 2: a prompt can use only"},
		{"lesson", "a\n{{$x := .topic}}", "Line 2: a prompt can use only"},
		{"lesson", "a" + strings.Repeat("{{.topic}}\n", 9), "Line 4: .topic is written out more than 3 times"},
		{"lesson", "a\n{{define \"rules\"}}b{{end}}", "Line 2: a prompt cannot define"},
		{"lesson", "a\n{{template \"lesson\" .}}", "Line 2: lesson cannot include itself"},
		{"lesson", "a{{if .topic}}\n{{template \"laws\" .}}{{end}}", `Line 2: there is no fragment named "laws"`},
		{"lesson", "{{template \"rules\"}}\n{{template \"rules\"}}", "Line 2: rules is included twice"},
		{"lesson", "a\n{{template \"notes\" .}}", "Line 2: notes needs arguments"},
		{"lesson", "a\n{{template \"rules\" .topic}}", "Line 2: write it as"},
		{"rules", "a\n{{template \"rules\" .}}", "Line 2: rules cannot include itself"},
		{"rules", "a\n{{template \"lesson\" .}}", "Line 2: there is no fragment"},
		{"notes", "a\n{{template \"rules\" .}}", "Line 2: a fragment cannot include another"},
	} {
		if err := b.accepts(c.name, c.text); err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%.60q: got %v, want %s", c.text, err, c.want)
		}
	}
}

func TestTheHashFollowsTheWordingAndNotTheValues(t *testing.T) {
	b := sampleBook(t)
	fill := func(topic string) Request { return b.Fill("lesson", Values{"topic": topic, "manner": ""}) }
	builtIn := fill(`"ice"`)
	if builtIn.Instructions != "Teach.\nBe kind." || builtIn.Material != `On "\"ice\""` {
		t.Errorf("got %+v", builtIn)
	}
	b.current.Store(b.edit(map[string]string{"rules": "Be brief."}))
	if got := fill("ice"); got.Instructions != "Teach.\nBe brief." || got.Hash == builtIn.Hash {
		t.Errorf("with a fragment overridden, got %+v", got)
	}
	b.current.Store(b.edit(map[string]string{"lesson": `Teach {{if eq .topic "ice"}}coldly{{else}}{{.topic}}{{end}}.`}))
	if ice, fire := fill("ice"), fill("{{fire}}"); ice.Instructions != "Teach coldly." || fire.Instructions != "Teach {{fire}}." || ice.Hash != fire.Hash || ice.Hash == builtIn.Hash {
		t.Errorf("got %+v and %+v", ice, fire)
	}
	if _, err := b.fill("lesson", Values{"topic": "ice"}); err == nil {
		t.Error("the code may leave out a value that another override would use")
	}
}

func TestABadFileIsRefused(t *testing.T) {
	one := func(text string) Folder { return folderOf(map[string]string{"a": text}) }
	for want, folders := range map[string][]Folder{
		"front matter":      {one("Teach.")},
		"needs a title":     {one("---\ntoolset: study\n---\nTeach.")},
		"requird":           {one(about + "arguments: [{name: a, description: D, requird: true}]\n---\nTeach.")},
		"two prompts":       {one(about + "---\nTeach."), one(about + "---\nMark.")},
		"prompt b, but no ": {{Files: fstest.MapFS{}, Shapes: map[string]Shape{"b": nil}}},
	} {
		if _, err := New(folders...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// Fill panics on an error, so no text that is accepted may cause one.
func FuzzWhatIsAcceptedCanBeFilledIn(f *testing.F) {
	for _, seed := range []string{
		`a {{.topic}} {{"{{"}}`, `a{{if or (not .topic) (ne .manner "b")}}c{{else if (.topic)}}d{{end}}`, `{{- template "rules" -}}`, `{{define "text"}}a{{end}}`,
	} {
		f.Add(seed)
	}
	b := sampleBook(f)
	f.Fuzz(func(t *testing.T, text string) {
		if b.accepts("lesson", text) != nil {
			return
		}
		b.current.Store(b.edit(map[string]string{"lesson": text}))
		for _, value := range []string{"", "b"} {
			if got, err := b.fill("lesson", Values{"topic": value, "manner": value}); err != nil || got.Instructions == "" {
				t.Errorf("%q gave %+v, %v", text, got, err)
			}
		}
	})
}
