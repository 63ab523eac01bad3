package mind

import (
	"regexp"
	"slices"
	"strings"

	"meno/internal/peer/program"
)

// wall keeps the conversation, the learner's code and the reference from the writers. The writers' requests are built
// without them; but a directive is written by a model that has read the conversation, so it is searched too.
type wall struct {
	// code and talk are what must not pass, and known what the writers are given anyway.
	code, talk []string
	known      string
}

func (p *play) wall() wall {
	w := wall{
		code:  slices.Concat(strings.Split(p.LearnerCode+"\n"+p.Exercise.Reference.Text+"\n"+p.message.Prose, "\n"), p.message.Code),
		talk:  []string{p.message.Prose},
		known: p.task() + "\n" + p.Code + "\n" + p.out.Code + "\n" + listed(p.Beliefs) + listed(p.out.Beliefs),
	}
	if run := p.message.Run; run != nil {
		w.code = append(w.code, strings.Split(run.Code, "\n")...)
	}
	for _, line := range p.History {
		w.talk = append(w.talk, line.Text)
	}
	return w
}

func (w wall) objection(directive string) string {
	switch {
	case w.quotesCode(directive):
		return "it quotes a program"
	case w.quotesTalk(directive):
		return "it quotes the conversation"
	}
	return ""
}

func squeezed(text string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(text, "'", `"`)), "")
}

// quotesCode finds up to four tokens in a row of a line, if they are long enough to tell and read as code.
func (w wall) quotesCode(text string) bool {
	const length, shortest = 4, 6
	text, known := squeezed(text), squeezed(w.known)
	for _, line := range w.code {
		tokens := program.Tokens(line)
		for at := range tokens {
			var joined strings.Builder
			for n, token := range tokens[at:min(at+length, len(tokens))] {
				joined.WriteString(squeezed(token))
				run := joined.String()
				isCode := strings.Contains(token, "_") || n >= 2 && strings.ContainsAny(run, "=([*/%+") && !strings.Contains(run, "`")
				if isCode && len(run) >= shortest && strings.Contains(text, run) && !strings.Contains(known, run) {
					return true
				}
			}
		}
	}
	return false
}

var wordPattern = regexp.MustCompile(`[\pL\pN]+`)

func words(text string) []string { return wordPattern.FindAllString(strings.ToLower(text), -1) }

// quotesTalk finds six words in a row of a message, or the whole of a shorter one.
func (w wall) quotesTalk(text string) bool {
	const longest, shortest = 6, 3
	spaced := func(words []string) string { return " " + strings.Join(words, " ") + " " }
	text, known := spaced(words(text)), spaced(words(w.known))
	for _, message := range w.talk {
		said := words(message)
		for at, n := 0, min(len(said), longest); n >= shortest && at+n <= len(said); at++ {
			if run := spaced(said[at : at+n]); strings.Contains(text, run) && !strings.Contains(known, run) {
				return true
			}
		}
	}
	return false
}
