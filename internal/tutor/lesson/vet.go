package lesson

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"meno/internal/maths/solve"
)

// longestReply keeps a model to a few sentences.
const longestReply = 600

var (
	praise = regexp.MustCompile(`\b(correct(ly)?|(that|it|you|he|she|they|this)( is| are|'s|'re) (\w+ly )?(right|it|true)|well done|` +
		`(good|great|nice|excellent|awesome|amazing|fantastic) (job|work|step)|nicely done|exactly( right)?[.!,]|perfect|spot on|` +
		`you('ve)? (got|nailed|solved|did) it|bingo|bravo|brilliant|excellent[.!]|congrat)|(^|[.!] )(yes|yep|right|great|nice|awesome)[.!,]`)
	// doubt is praise that has been turned round, or that is about something still to come.
	doubt = regexp.MustCompile(`(\bnot|n't|\bnever|\balmost|\bnearly)( \w+){0,2} (correct(ly)?|right|perfect|true|exactly)\b|` +
		`\b(to|you|we|let's|us) correct\b|\b(the|a) correct\b|\b(if|whether) (that|it|you)( is| are|'s|'re) \w+|\bit's all right\b`)
	blame = regexp.MustCompile(`\b(not (quite|right|correct|true)|(isn't|is not|doesn't look) (quite )?(right|correct|true)|incorrect|` +
		`(that|it|this)( is|'s) wrong|(made|there's|there is) an? (\w+ )?(mistake|error|slip)|try again|oops)\b`)
	finale = regexp.MustCompile(`\b(you('ve| have)? (solved|finished) (it|the)|(that|this)( is|'s) (the|your) (final |right |correct )?(answer|solution)|` +
		`you('re| are) (all )?(done|finished)|problem (is )?solved|marked (this|it) (as )?(solved|mastered))\b`)
)

// Vet checks a model's wording of a move. It returns the text to show, or an
// objection, in which case the engine's own reply stands.
func (l *Lesson) Vet(move Move, reply string) (text, objection string) {
	text = strings.TrimSpace(strings.ReplaceAll(Printable(reply), "**", ""))
	questions := strings.Count(text, "?") + strings.Count(text, "？")
	switch found := l.Guard().Check(text); {
	case strings.IndexFunc(text, unicode.IsLetter) < 0 && !found.Blocked:
		return "", "empty"
	case found.Blocked:
		return "", found.Reason
	case contradicts(move.Verdict, text):
		return "", "contradicts the verdict"
	case utf8.RuneCountInString(text) > longestReply:
		return "", "too long"
	case questions > 1, questions == 1 && move.Question == "":
		return "", "too many questions"
	case questions == 0:
		return say(text, move.Question), ""
	default:
		return text, ""
	}
}

func contradicts(verdict solve.Verdict, text string) bool {
	text = strings.ReplaceAll(strings.ToLower(text), "’", "'")
	switch verdict {
	case solve.Correct:
		return blame.MatchString(text)
	case solve.Valid:
		return blame.MatchString(text) || finale.MatchString(text)
	case solve.Wrong:
		return finale.MatchString(text) || praise.MatchString(doubt.ReplaceAllString(text, "…"))
	default:
		// Nothing was marked, so "yes" or "no" could only be a mark on something said in passing.
		return finale.MatchString(text) || praise.MatchString(doubt.ReplaceAllString(text, "…")) || blame.MatchString(text) && verdict == solve.Talk
	}
}

// Printable drops what a database or a page cannot hold: control characters and broken UTF-8.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && !unicode.IsSpace(r) {
			return -1
		}
		return r
	}, strings.ToValidUTF8(text, ""))
}
