package photo

import (
	"slices"
	"strings"

	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
)

// mostPieces bounds the search. One problem and its working are no longer than this.
const mostPieces = 12

var (
	pieceEnd  = pattern(`\n+|[.?;] +|, so | *(?:→|⇒|=>) *`)
	lastEqual = pattern(`^([^=]*\S) *= *([-\d./ ]+?)(\$?)\.?$`)
	asksIfSo  = pattern(`(?i)\b(is|true|check|show|prove|why|explain)\b`)
)

// withoutAnswer cuts off a solution that follows a problem. The model may have added it, unasked or because
// the picture told it to. If it really is on the page, it is no part of the problem either.
func withoutAnswer(text string, limits expr.Limits) string {
	return withoutAnswerSections(withoutWorking(text, limits))
}

// withoutWorking cuts off lines that the engine finds to be a problem's solution.
func withoutWorking(text string, limits expr.Limits) string {
	pieces, ends := pieceEnd().Split(text, -1), pieceEnd().FindAllStringIndex(text, -1)
	if len(pieces) > mostPieces {
		return text
	}
	for i, end := range ends {
		problem := text[:end[0]]
		if text[end[0]] == '?' {
			problem += "?"
		}
		if solves(pieces[i+1:], problem, limits) {
			return problem
		}
	}
	m := lastEqual().FindStringSubmatch(text)
	if m != nil && !asksIfSo().MatchString(text) && !hasLetters(text, limits) && solves(m[2:3], m[1]+m[3], limits) {
		return m[1] + m[3]
	}
	return text
}

func hasLetters(text string, limits expr.Limits) bool {
	return slices.ContainsFunc(expr.Scan(text, limits).Spans, func(s expr.Span) bool { return s.Node != nil && len(s.Node.Letters()) > 0 })
}

// solves reports whether lines are sound working that ends in a problem's answer, and ask nothing more.
func solves(lines []string, text string, limits expr.Limits) bool {
	problem, err := solve.Read(text, limits)
	if err != nil {
		return false
	}
	var verdict solve.Verdict
	for _, line := range lines {
		if slices.ContainsFunc(solve.Understand(line, limits).Words, saysMore) {
			return false
		}
		if len(expr.Scan(line, limits).Spans) == 0 {
			continue
		}
		if verdict = problem.Check(line); verdict != solve.Valid && verdict != solve.Correct {
			return false
		}
	}
	return verdict == solve.Correct
}

func saysMore(word string) bool {
	return !slices.Contains(strings.Fields("the final answer answers ans solution solutions result is are so then therefore or and"), word)
}
