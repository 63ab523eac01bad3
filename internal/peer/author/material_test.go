package author

import (
	_ "embed"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"meno/internal/platform/pdf"
	"meno/internal/platform/pdf/pdftest"
)

//go:embed testdata/lesson.ipynb
var notebook string

func TestTextAndNotebooks(t *testing.T) {
	const cells = "# Powers at the café\nSquare a number.![]()\n\n```python\nside = 5\nprint(side ** 2)\n```"
	for _, test := range [][3]string{
		{"a.ipynb", notebook, cells},
		{"a.IPYNB", "\uFEFF" + strings.ReplaceAll(notebook, "\n", "\r\n"), cells},
		{"a.ipynb.txt", notebook, cells},
		{"a.txt", "Caf\xe9\r\n  loops\r\n", "Café\n  loops"},
		{"a.json", `{"loops": 1}`, `{"loops": 1}`},
		{"a.ipynb", notebook[:100], "error: the notebook is damaged"},
		{"a.ipynb", `{"worksheets": []}`, "error: the notebook has no cells"},
		{"a.ipynb", `{"cells": []}`, "error: it has no text"},
		{"a.txt", " \n", "error: it has no text"},
		{"a.docx", "PK\x03\x04", "error: it is not text"},
	} {
		m, err := ReadMaterial(t.Context(), nil, test[0], []byte(test[1]), 10)
		if err == nil && m.Text != test[2] || err != nil && !strings.HasPrefix("error: "+err.Error(), test[2]) {
			t.Errorf("%s gives %q, %v; want %q", test[0], m.Text, err, test[2])
		}
	}
}

func TestAPDF(t *testing.T) {
	pdfs, file := pdf.NewReader(pdftest.Cache(t)), pdftest.File(pdftest.Typed("Loops repeat."), pdftest.Typed(), pdftest.Typed("Lists hold things."))
	m, err := ReadMaterial(t.Context(), pdfs, "notes", file, 3)
	if err != nil || line(m.Text) != "Loops repeat. Lists hold things." || m.Unread != 1 {
		t.Errorf("%+v, %v", m, err)
	}
	for want, file := range map[string][]byte{"limit of 2 pages": file, "scanned pages": pdftest.File(pdftest.Typed()), "damaged": file[:40]} {
		if _, err := ReadMaterial(t.Context(), pdfs, "notes.pdf", file, 2); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestDividingLosesNothingAndFitsTheRoom(t *testing.T) {
	for _, unit := range []string{"A word or two.\n\n", "循环", "x"} {
		for _, size := range []int{3000, 3100, 20_000, 2_000_000} {
			text := strings.Repeat(unit, size/len(unit))
			r := divide(text, 3000)
			overview, _ := r.overview()
			last := r.from(len(r.parts))
			if strings.Join(r.parts, "") != text || (r.caveat() == "") != (size == 3000) || len(overview) > 3010 || len(last) > 3000 || !utf8.ValidString(overview+last) {
				t.Errorf("%d bytes of %q: %d parts, an overview of %d", size, unit, len(r.parts), len(overview))
			}
		}
	}
}

func TestLongMaterialIsSpreadOverThePlan(t *testing.T) {
	g, server := standIn(t, replies{"plan": {spoilt(t, "plan", `"part": 1`, `"part": 13`)}}, 4096)
	g.Material.Text = ""
	for _, topic := range []string{"Printing", "Loops", "Recursion"} {
		g.Material.Text += strings.Repeat(topic+" is the matter of this chapter.\n\n", 1000)
	}
	mustGenerate(t, g)
	plan, statement := server.Requests()[0].Text(), server.Requests()[1].Text()
	if !strings.Contains(plan, "Printing") || !strings.Contains(plan, "Loops") || !strings.Contains(plan, "Recursion") || len(plan) > g.Model.Room() {
		t.Errorf("the plan saw: %s", plan)
	}
	if !strings.Contains(statement, "Recursion") || strings.Contains(statement, "Printing") || len(statement) > g.Model.Room() {
		t.Errorf("the statement saw: %s", statement)
	}
	if !strings.Contains(g.Caveat(), "about 3% of it: the start of each of 13 parts") {
		t.Error(g.Caveat())
	}
}
