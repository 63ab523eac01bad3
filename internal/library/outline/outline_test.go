package outline_test

import (
	"fmt"
	"testing"

	"meno/internal/library/outline"
)

func TestTheBestOutlineIsTaken(t *testing.T) {
	headed := []outline.Page{{Text: "# One\n\nText."}, {Text: "Text.\n\n## Part\n\nText."}, {Text: "# Two\n\nText."}}
	for _, c := range []struct {
		bookmarks []outline.Entry
		pages     []outline.Page
		want      string
	}{
		{[]outline.Entry{{Title: "A", Page: 1}, {Title: "B", Depth: 5, Page: 3}, {Title: "Lost", Page: 9}}, headed, "[{ A 0 1 3} { B 1 3 3}] bookmarks"},
		{[]outline.Entry{{Title: "Page 1", Page: 1}, {Title: "Page 2", Page: 2}}, headed, "[{ One 0 1 2} { Part 1 2 2} { Two 0 3 3}] headings"},
		{nil, []outline.Page{{Text: "# Tides\n\n### An author\n\n## Abstract\n\nText."}}, "[{ Tides 0 1 1} { Abstract 1 1 1}] headings"},
		{nil, make([]outline.Page, 9), "[{ Pages 1 to 8 0 1 8} { Page 9 0 9 9}] pages"},
	} {
		entries, source := outline.Find(c.bookmarks, c.pages)
		if got := fmt.Sprint(entries, " ", source); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

func TestAnswersAreToldFromChemistry(t *testing.T) {
	for title, want := range map[string]bool{
		"Answers": true, "Appendix B: Solutions": true, "Solutions to odd-numbered exercises": true, "Lösungen zu den Aufgaben": true,
		"Solutions": false, "11 Solutions and Colloids": false, "Solutions to linear equations": false,
	} {
		if outline.IsAnswers(title) != want {
			t.Errorf("%q: want %t", title, want)
		}
	}
}

func TestPrintedNumbersAreFoundAmongOthers(t *testing.T) {
	if got := fmt.Sprintf("%q", outline.Labels([][]string{{"2026"}, {"1"}, {"7", "2"}, nil, {"4"}, {"5"}})); got != `["" "1" "2" "3" "4" "5"]` {
		t.Errorf("got %s", got)
	}
}
