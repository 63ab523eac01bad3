package recap

import (
	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
	"meno/internal/tutor/key"
)

// Mark judges an answer to a transfer problem. The key's answer is empty for a problem
// that the engine works. Only Correct and Wrong are marks: Valid is working that is not finished.
func Mark(problem, answer, given string, limits expr.Limits) solve.Verdict {
	if answer == "" {
		p, err := solve.Read(problem, limits)
		if err != nil {
			return solve.Unknown
		}
		return p.Check(given)
	}
	verdict := solve.Unreadable
	for i, got := range key.Offered(problem, given, limits) {
		if each := markValue(answer, got, limits); i == 0 || each == solve.Correct {
			verdict = each
		}
	}
	return verdict
}

// markValue judges one reading of what was offered.
func markValue(answer string, got *expr.Node, limits expr.Limits) solve.Verdict {
	switch want := key.Value(answer, limits); {
	case want == nil:
		return solve.Unknown
	case isNumber(want) && !isNumber(got) && got.Kind != expr.List, len(got.Items()) < len(want.Items()):
		return solve.Valid
	case key.Matches(want, got):
		return solve.Correct
	}
	if verdict, err := solve.Compare(answer, got.String(), limits); err == nil {
		return verdict
	}
	return solve.Unknown
}

// isNumber finds 4, 4% and x = 4.
func isNumber(n *expr.Node) bool {
	if n.IsEquation() && n.Args[0].Kind == expr.Var || n.Kind == expr.Percent || n.Kind == expr.Degrees {
		n = n.Args[len(n.Args)-1]
	}
	return n.IsNumeral()
}

// Confidence is how sure Meno is that a problem was understood, from 0 to 1: the quiz's
// share alone, or with a transfer problem that has been marked.
func Confidence(quizShare float64, transfer solve.Verdict) float64 {
	const quizWeight, transferWeight = 0.6, 0.4
	switch transfer {
	case solve.Correct:
		return quizWeight*quizShare + transferWeight
	case solve.Wrong:
		return quizWeight * quizShare
	default:
		return quizShare
	}
}
