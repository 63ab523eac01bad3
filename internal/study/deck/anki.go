package deck

import (
	"fmt"
	"html"
	"strings"

	"meno/internal/library/gist"
	"meno/internal/library/prose"
)

// Anki writes a deck as text for Anki's File, Import: https://docs.ankiweb.net/importing/text-files.html
func Anki(title string, deck []gist.Card) []byte {
	file := fmt.Appendf(nil, "#separator:Tab\n#html:true\n#deck:%s\n", strings.Join(strings.Fields(title), " "))
	for _, card := range deck {
		file = fmt.Appendf(file, "%s\t%s\n", field(card.Front), field(card.Back))
	}
	return file
}

// As entities, signs start no formula in a spreadsheet, and nothing is a comment or a sound to Anki.
var forAnki = strings.NewReplacer("\n", "<br>", "\t", " ", "=", "&#61;", "+", "&#43;", "@", "&#64;", "[sound:", "&#91;sound:")

func field(text string) string {
	var out strings.Builder
	for _, run := range prose.Runs(text) {
		escaped := html.EscapeString(run.Text)
		if run.Kind == prose.Maths {
			escaped = `\(` + escaped + `\)`
		}
		out.WriteString(forAnki.Replace(escaped))
	}
	written := out.String()
	if strings.HasPrefix(written, "#") || strings.HasPrefix(written, "-") {
		return fmt.Sprintf("&#%d;%s", written[0], written[1:])
	}
	return written
}
