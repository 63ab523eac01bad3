package solve

import (
	"slices"
	"strings"

	"meno/internal/maths/expr"
)

var (
	// labels come before a number that names something or tells an age.
	labels = set(`am im i'm aged age year grade class room page chapter level question exercise`)
	// ownWork is what a learner may call theirs when they offer a value.
	ownWork = set(`answer answers result guess working work solution solutions total sum calculation calculator line step method way
		final first next last best new other own try estimate value number bad mistake`)
	reports = set(`says said say told tells wrote reckons thinks pretend`)
)

// InPassing reports whether a message only mentions its i-th piece of maths: an age, a page, a
// request for five minutes, or what somebody else says. A word that the problem uses is about the problem.
func InPassing(problem string, reading expr.Reading, i int) bool {
	s := reading.Spans[i]
	clause := s.Before
	for j, word := range s.Before {
		if afresh[word] {
			clause = s.Before[j+1:]
		}
	}
	isOwn := func(word string) bool { return len(word) > 2 && strings.Contains(strings.ToLower(problem), word) }
	if j := slices.IndexFunc(clause, func(word string) bool { return reports[word] }); j >= 0 && !hasAny(clause[:j], set(`i i'd id calculator`)) {
		return true
	}
	if s.Node == nil || !s.Node.IsNumeral() {
		return false
	}
	if j := slices.Index(clause, "my"); j >= 0 && j+1 < len(clause) && !ownWork[clause[j+1]] && !isOwn(clause[j+1]) && !isWorkWord(clause[j+1]) {
		return true
	}
	last := lastWord(clause)
	asks := hasAny(clause, set(`can could may`)) && hasAny(clause, set(`have go`)) && hasAny(clause, set(`i we`))
	return asks || labels[last] && !isOwn(last) && clause[len(clause)-1] == last
}

// isWorkWord finds the "denominator" of "my denominator is 12", and the "x" of "my x is 4".
func isWorkWord(word string) bool {
	return len(word) == 1 || asides[word] || Understand(word, expr.DefaultLimits).Strange == 0
}
