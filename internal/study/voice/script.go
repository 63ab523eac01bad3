package voice

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"meno/internal/library/prose"
	"meno/internal/maths/expr"
	"meno/internal/maths/spoken"
	"meno/internal/study/talk"
)

// The first piece is short, so that it comes quickly. The rest are made while it plays.
const firstPiece, laterPieces = 160, 700

// Pieces puts a text into words for a voice, and splits it after sentences.
func Pieces(text string, limits expr.Limits) []string {
	var lines []string
	for _, block := range prose.Blocks(talk.Uncited(text)) {
		var line strings.Builder
		for _, run := range block.Runs {
			line.WriteString(say(run, limits))
		}
		said := strings.Join(strings.Fields(gap.ReplaceAllString(line.String(), "blank")), " ")
		if last, _ := utf8.DecodeLastRuneInString(said); said != "" && !unicode.IsPunct(last) {
			said += "." // a pause after a heading
		}
		lines = append(lines, said)
	}
	all := strings.Join(strings.Fields(strings.Join(lines, " ")), " ")
	if all == "" {
		return nil
	}
	pieces := prose.Pieces(all, firstPiece)
	if len(pieces) == 1 {
		return pieces
	}
	return append(pieces[:1:1], prose.Pieces(strings.Join(pieces[1:], " "), laterPieces)...)
}

var gap = regexp.MustCompile(`_{2,}`)

// say also finds maths that was typed with no dollars, if it has a sign that a voice would stumble on.
func say(run prose.Run, limits expr.Limits) string {
	if run.Kind == prose.Maths {
		return spoken.Say(run.Text, limits)
	}
	run.Text = rate.ReplaceAllStringFunc(run.Text, func(found string) string {
		m := rate.FindStringSubmatch(found)
		return m[1] + " " + units[m[2]] + "s per " + units[m[3]]
	})
	if !strings.ContainsAny(run.Text, signs) {
		return run.Text
	}
	var said strings.Builder
	from := 0
	for _, span := range expr.Scan(run.Text, limits).Spans {
		if typed := run.Text[span.Start:span.End]; span.Err == nil && span.Unit == "" && strings.ContainsAny(typed, signs) && !date.MatchString(typed) {
			said.WriteString(run.Text[from:span.Start] + spoken.Say(typed, limits))
			from = span.End
		}
	}
	return said.String() + run.Text[from:]
}

const signs = "=+^/×÷√∛²³<>≤≥±"

var (
	date  = regexp.MustCompile(`^\d+/\d+/\d+$`)
	rate  = regexp.MustCompile(`(\d|\bin) ?(k?m|k?g|N|J)/(s|h|kg)\b`)
	units = map[string]string{"m": "metre", "km": "kilometre", "g": "gram", "kg": "kilogram", "N": "newton", "J": "joule", "s": "second", "h": "hour"}
)
