package number

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	listFactors   = wording.Rule("list-factors")
	splitFactor   = wording.Rule("split-a-factor")
	gatherPrimes  = wording.Rule("gather-primes")
	alreadyPrime  = wording.Rule("already-prime")
	addedToMake   = wording.Rule("parts-add-up")
	multiplesSeen = wording.Rule("multiples-for-factors")
)

// largest keeps trial division quick.
const largest = 1_000_000_000

// counting reads a whole number from 1 up to largest, and gives 0 for anything else.
func counting(n *expr.Node) int64 {
	if !n.IsWhole() || !n.Val.Num().IsInt64() || n.Val.Num().Int64() > largest {
		return 0
	}
	return n.Val.Num().Int64()
}

func primesOf(n int64) []int64 {
	var primes []int64
	for p := int64(2); p*p <= n; p++ {
		for ; n%p == 0; n /= p {
			primes = append(primes, p)
		}
	}
	if n > 1 {
		primes = append(primes, n)
	}
	return primes
}

func divisorsOf(n int64) []int64 {
	var divisors []int64
	for d := int64(1); d*d <= n; d++ {
		if n%d == 0 {
			divisors = append(divisors, d, n/d)
		}
	}
	slices.Sort(divisors)
	return slices.Compact(divisors)
}

func written(numbers []int64) []*expr.Node {
	nodes := make([]*expr.Node, len(numbers))
	for i, n := range numbers {
		nodes[i] = expr.Int(n)
	}
	return nodes
}

func product(factors []*expr.Node) *expr.Node {
	n := factors[0]
	for _, factor := range factors[1:] {
		n = expr.New(expr.Mul, n, factor)
	}
	return n
}

func factors(r *task.Request, g task.Gist) *task.Task {
	const mostListed = 36
	nodes := g.Nodes()
	if len(nodes) != 1 || counting(nodes[0]) < 2 {
		return nil
	}
	n, rest := nodes[0], g.Without("find", "write", "what", "is", "of", "as", "using", "use", "for", "with", "product")
	switch {
	case rest.Is("factors #") && g.Has("of") && len(divisorsOf(counting(n))) <= mostListed:
		return task.Staged("factors", nil, factorList(n, false))
	case rest.Is("primes|prime-factors|factorise|factors* # primes|prime-factors|indices*") && len(rest) > 1 && (!g.Has("of") || !g.Has("factors")):
		return task.Staged("prime-factorisation", nil, factorising{n, g.Has("indices"), g.Has("prime-factors") && !r.Says("write")}.stage())
	default:
		return nil
	}
}

// withoutHeading leaves the list in "the factors of 12 are 1, 2, 3" and "12: 1, 2, 3".
var withoutHeading = task.Respelling(`(?i)^[a-z ]*(?:factors|multiples) of \d+ *(?:are|is|:|=)? *(\d)`, "${1}", `^ *\d+ *: *(\d+ *,)`, "${1}")

// factorList asks for the factors of n. Where they only lead to an answer, a
// lone number is more likely a try at that answer than a part of the list.
func factorList(n *expr.Node, leading bool) task.Stage {
	s := step.Change(listFactors, n, listOf(written(divisorsOf(counting(n)))...))
	stage := task.AskList(s, false)
	stage.Respell = withoutHeading
	relate := stage.Relate
	stage.Relate = func(line, claim *expr.Node) task.Standing {
		items := task.Listed(claim)
		standing := relate(line, claim)
		switch {
		case len(items) == 1 && leading && (standing.Fit == task.Part || standing.Fit == task.Aside):
			return task.Standing{Fit: task.Unclear, Note: "That is a factor of " + step.Dollars(n) + ". Send all of its factors in one list, with commas between them."}
		case standing.Fit == task.Aside && claim.IsNumeral():
			return task.Standing{Fit: task.Part, Note: "Which other factors are there?"}
		case standing.Fit == task.Part:
			standing.Note = "Which other factors are there?"
		case standing.Fit == task.Differs && len(items) > 1 && areMultiples(items, counting(n)):
			standing.Mistake = multiplesSeen
		case standing.Fit == task.Differs && claim.Kind == expr.Mul && hasValue(n.Val)(claim):
			standing.Fit = task.Aside
		}
		return standing
	}
	return stage
}

func areMultiples(items []*expr.Node, of int64) bool {
	return !slices.ContainsFunc(items, func(n *expr.Node) bool { return counting(n) == 0 || counting(n)%of != 0 })
}

// factorising writes a number as a product of primes.
type factorising struct {
	n *expr.Node
	// inPowers is set when repeated primes must be gathered, and distinct when naming each once will do.
	inPowers, distinct bool
}

func (f factorising) stage() task.Stage {
	if len(primesOf(counting(f.n))) == 1 {
		return task.Ask(step.Change(alreadyPrime, f.n, f.n), func(claim *expr.Node) algebra.Truth {
			if expr.Equal(claim, expr.Prime) {
				return algebra.Yes
			}
			return algebra.Same(claim, f.n)
		})
	}
	return task.Stage{Start: f.n, Next: f.next, Relate: f.relate, Finished: func(line *expr.Node) bool {
		_, more := f.next(line)
		return !more && !slices.ContainsFunc(line.Factors(), func(n *expr.Node) bool { return counting(baseOf(n)) < 2 })
	}}
}

func baseOf(factor *expr.Node) *expr.Node {
	if factor.Kind == expr.Pow {
		return factor.Args[0]
	}
	return factor
}

func (f factorising) next(line *expr.Node) (step.Step, bool) {
	parts := line.Factors()
	for i, part := range parts {
		primes := primesOf(counting(baseOf(part)))
		if len(primes) < 2 {
			continue
		}
		rest := expr.Int(counting(baseOf(part)) / primes[0])
		pair := expr.New(expr.Mul, expr.Int(primes[0]), rest)
		if part.Kind == expr.Pow {
			pair = pair.With(part.With(pair.Args[0], part.Args[1]), part.With(rest, part.Args[1]))
		}
		s := step.Change(splitFactor, part, pair)
		s.Put = func(n *expr.Node) *expr.Node { return product(slices.Concat(parts[:i], n.Factors(), parts[i+1:])) }
		s.Accepts = func(n *expr.Node) bool {
			return counting(n) > 1 && counting(n) < counting(part) && counting(part)%counting(n) == 0
		}
		return s, true
	}
	if powers := inPowers(primesOf(counting(f.n))); f.inPowers && len(parts) > len(powers) {
		return step.Change(gatherPrimes, line, product(powers)), true
	}
	return step.Step{}, false
}

func inPowers(primes []int64) []*expr.Node {
	var powers []*expr.Node
	for len(primes) > 0 {
		count := 1
		for count < len(primes) && primes[count] == primes[0] {
			count++
		}
		power := expr.Int(primes[0])
		if count > 1 {
			power = expr.New(expr.Pow, power, expr.Int(int64(count)))
		}
		powers, primes = append(powers, power), primes[count:]
	}
	return powers
}

// relate takes the whole product, or a split of any one factor, as a product or as a list.
func (f factorising) relate(line, claim *expr.Node) task.Standing {
	if claim.IsEquation() && algebra.Holds(claim) == algebra.Yes {
		claim = slices.MaxFunc(claim.Args, func(a, b *expr.Node) int { return a.Size() - b.Size() })
	}
	primes := primesOf(counting(f.n))
	parts := task.Listed(claim)
	if once := written(slices.Compact(slices.Clone(primes))); f.distinct && len(parts) == len(once) && task.IsAmong(parts, once) {
		return task.Standing{Fit: task.Follows, Line: product(inPowers(primes))}
	}
	if len(parts) == 0 {
		return task.Standing{}
	}
	parts = slices.DeleteFunc(product(parts).Factors(), func(n *expr.Node) bool { return n.Is(1) })
	if len(parts) == 0 || slices.ContainsFunc(parts, func(n *expr.Node) bool {
		return counting(baseOf(n)) == 0 || n.Kind == expr.Pow && counting(n.Args[1]) == 0
	}) {
		if hasValue(f.n.Val)(claim) {
			return task.Standing{Fit: task.Differs, Mistake: addedToMake}
		}
		return task.Standing{Fit: task.Differs}
	}
	if hasValue(f.n.Val)(product(parts)) {
		if claim.Has(func(n *expr.Node) bool { return n.Is(1) }) && !claim.HasKind(expr.Pow) {
			return task.Standing{Fit: task.Aside}
		}
		return task.Standing{Fit: task.Follows, Line: product(parts)}
	}
	own := line.Factors()
	if i := slices.IndexFunc(own, func(n *expr.Node) bool { return algebra.Same(n, product(parts)) == algebra.Yes }); i >= 0 && len(parts) > 1 {
		return task.Standing{Fit: task.Follows, Line: product(slices.Concat(own[:i], parts, own[i+1:]))}
	}
	return task.Standing{Fit: task.Differs}
}
