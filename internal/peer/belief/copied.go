package belief

import (
	"slices"
	"strings"

	"meno/internal/library/prose"
	"meno/internal/peer/exercise"
)

// Own leaves out of a message the sentences that were copied from the page, or that the exercise knows to be false:
// a wrong belief, its defence, or a wrong reason. Neither is the learner's explanation.
func (m Message) Own(e *exercise.Exercise) Message {
	texts := slices.Concat([]string{e.Summary, e.Description, e.Task}, e.Milestones, e.Goals, e.Knowledge)
	for _, wrong := range e.Misconceptions {
		texts = append(append(texts, wrong.Belief, wrong.Defence), wrong.WrongReasons...)
	}
	var known [][]string
	for _, text := range texts {
		for _, sentence := range append(sentencesOf(text), text) {
			known = append(known, wordSet(sentence))
		}
	}
	copied := func(text string) bool {
		said := wordSet(text)
		return slices.ContainsFunc(known, func(other []string) bool { return alike(said, other) })
	}
	m.words, m.claims = nil, nil
	if !copied(m.Prose) {
		m.readProse(strings.Join(slices.DeleteFunc(sentencesOf(m.Prose), copied), "\n"))
	}
	return m
}

func sentencesOf(text string) []string {
	return prose.Sentences(strings.Join(strings.Fields(text), " "))
}

// wordSet leaves code in, since a copy from the page has lost the backticks that would mark it.
func wordSet(text string) []string {
	return slices.Compact(slices.Sorted(slices.Values(stems(plainWords(text)))))
}

// alike asks for most words in common, and for both or neither to deny something.
func alike(a, b []string) bool {
	const most = 0.75
	both := slices.DeleteFunc(slices.Clone(a), func(w string) bool { return !slices.Contains(b, w) })
	return slices.Contains(a, "not") == slices.Contains(b, "not") && float64(2*len(both)) > most*float64(len(a)+len(b))
}
