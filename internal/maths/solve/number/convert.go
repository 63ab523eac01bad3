package number

import (
	"math/big"
	"regexp"
	"slices"
	"strings"
	"sync"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/simplify"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

// form is a way of writing a number.
type form struct {
	skill string
	holds func(n *expr.Node) bool
	// step takes a positive numeral that is not in the form a step nearer to it.
	step func(n *expr.Node, v *big.Rat) step.Step
}

var (
	toDecimal  = form{"fractions-and-decimals", func(n *expr.Node) bool { return n.Kind == expr.Num }, decimalStep}
	toPercent  = form{"percent-conversions", isPlainPercent, percentStep}
	toFraction = form{"fractions-and-decimals", isLowest, fractionStep}
	toIntegers = form{"fractions-and-decimals", func(n *expr.Node) bool { return n.Kind == expr.Frac && n.IsNumeral() }, fractionStep}
	toMixed    = form{"improper-fractions", isMixed, mixedStep}
)

// blockInBrackets finds 0.1(6), which is a product except where a recurring decimal is wanted.
var blockInBrackets = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(\d\.\d*)\((\d+)\)`) })

const formNames = "fraction|improper|mixed|decimal|percent|integers"

func conversion(r *task.Request, g task.Gist) *task.Task {
	rest := g.Without("find", "write", "what", "is", "of", "simplify", "round", "and", "or", "form")
	rest = withRecurring(withRatioOfIntegers(rest), r.Limits)
	nodes, target := rest.Nodes(), targetOf(rest)
	if len(nodes) != 1 || !rest.Is(formNames+"|as|to|from|for|equivalent|product|add|subtract|multiply|#|%*") {
		return nil
	}
	v, err := algebra.Value(nodes[0])
	to, known := map[string]form{
		"fraction": toFraction, "improper": toFraction, "integers": toIntegers, "mixed": toMixed, "decimal": toDecimal, "percent": toPercent,
	}[target]
	if err != nil || !known || target == "decimal" && recurring(v) == nil {
		return nil
	}
	if target == "improper" {
		to.skill = toMixed.skill
	}
	if nodes[0].Kind == expr.Percent {
		to.skill = toPercent.skill
	}
	if size, _ := nodes[0].WithoutMinus(); target == "fraction" && size.IsWhole() {
		to = toIntegers
	}
	return task.Staged(to.skill, nil, to.stage(nodes[0]))
}

// targetOf names the form that is asked for. It is empty if several are.
func targetOf(g task.Gist) string {
	if g.Is(formNames + " equivalent|for to? #|%") {
		return g[0].Word
	}
	target := ""
	for i, p := range g {
		switch before := g.Word(i - 1); {
		case !g[i : i+1].Is(formNames):
		case target != "" && target != p.Word && (before == "as" || before == "to" || before == target):
			return ""
		case before == "as" || before == "to":
			target = p.Word
		}
	}
	return target
}

// withRatioOfIntegers takes the "two" of "as a ratio of two integers" for a word.
func withRatioOfIntegers(g task.Gist) task.Gist {
	for i := 1; i < len(g); i++ {
		if g.Word(i-1) == "ratio" && g[i].Node != nil && g[i].Span.Worded && g[i].Node.Is(2) {
			return slices.Concat(g[:i-1], task.Gist{{Word: "integers"}}, g[i+1:])
		}
	}
	return g
}

// withRecurring joins "0.3" and "recurring", where that can only mean one thing.
func withRecurring(g task.Gist, limits expr.Limits) task.Gist {
	for i, p := range g {
		if p.Node == nil || !p.Node.IsDecimal() || g.Word(i+1) != "recurring" {
			continue
		}
		typed := p.Node.Name
		if _, digits, _ := strings.Cut(typed, "."); len(digits) == 1 {
			typed += digits + digits
		}
		if n, err := expr.Parse(strings.TrimSuffix(typed, "...")+"...", limits); err == nil && n.Kind == expr.Num && recurs(n) {
			g = g.Without("recurring")
			g[i].Node = n
			return g
		}
	}
	return g
}

func (f form) stage(start *expr.Node) task.Stage {
	want, _ := algebra.Value(start)
	finished := func(line *expr.Node) bool {
		size, _ := line.WithoutMinus()
		return f.holds(size)
	}
	stage := task.Stage{Start: start, Finished: finished, Next: func(line *expr.Node) (step.Step, bool) {
		size, _ := line.WithoutMinus()
		v, err := algebra.Value(size)
		if err != nil || !size.IsNumeral() && size.Kind != expr.Percent && (size.Kind != expr.Frac || valuesOf(size.Args...) == nil) || v.Sign() < 0 {
			return simplify.Next(line, algebra.EitherWay)
		}
		return f.step(size, v).Inside(line, size), true
	}}
	if _, ends := want.FloatPrec(); !ends && !start.IsDecimal() {
		stage.Respell = func(text string) string { return blockInBrackets().ReplaceAllString(text, `$1\overline{$2}`) }
	}
	if finished(asPercent(want)) {
		stage.Relate = percentRelation(want)
	}
	return stage
}

// percentRelation takes "25" for 25%, since the question has already said what is wanted.
func percentRelation(want *big.Rat) func(_, claim *expr.Node) task.Standing {
	return func(_, claim *expr.Node) task.Standing {
		if claim.IsEquation() && (algebra.Holds(claim) == algebra.Yes || len(claim.Args) == 2 && hasValue(times(want, whole(100)))(claim.Args[0])) {
			claim = claim.Args[len(claim.Args)-1]
		}
		switch inHundredths := hasValue(times(want, whole(100)))(claim) && !claim.HasKind(expr.Percent); {
		case hasValue(want)(claim):
			return task.Standing{Fit: task.Follows, Line: claim}
		case inHundredths && claim.IsNumeral():
			return task.Standing{Fit: task.Follows, Line: expr.New(expr.Percent, claim)}
		case inHundredths:
			return task.Standing{Fit: task.Aside}
		default:
			return task.Standing{Fit: task.Differs, Like: func(faulty *expr.Node) bool { return algebra.Same(faulty, claim) == algebra.Yes }}
		}
	}
}

func isPlainPercent(n *expr.Node) bool {
	if n.Kind != expr.Percent {
		return false
	}
	size, _ := n.Args[0].WithoutMinus()
	return size.Kind == expr.Num || isMixed(size) || isLowest(size)
}

func isLowest(n *expr.Node) bool {
	if n.Kind != expr.Frac {
		return n.IsWhole()
	}
	v, err := algebra.Value(n)
	return err == nil && expr.Equal(n, expr.Fraction(v)) && v.Sign() > 0
}

func isMixed(n *expr.Node) bool {
	v, err := algebra.Value(n)
	return err == nil && v.Sign() >= 0 && expr.Equal(n, asMixed(v))
}

func asMixed(v *big.Rat) *expr.Node {
	wholes, rest := new(big.Int).QuoRem(v.Num(), v.Denom(), new(big.Int))
	if wholes.Sign() == 0 || rest.Sign() == 0 {
		return expr.Fraction(v)
	}
	return expr.New(expr.Mixed, expr.Whole(wholes), expr.Whole(rest), expr.Whole(v.Denom()))
}

// recurring writes v as a decimal, with dots if it goes on. It is nil if too many digits recur to show.
func recurring(v *big.Rat) *expr.Node {
	const longestBlock = 6
	places, ends := v.FloatPrec()
	if ends {
		return expr.Decimal(v)
	}
	for block := 1; block <= longestBlock; block++ {
		shown := places + max(2*block, 3)
		digits := task.ToPlaces(cutAt(expr.Fraction(v), shown), shown).String()
		if n, err := expr.Parse(digits+"...", expr.DefaultLimits); err == nil && hasValue(v)(n) {
			return n
		}
	}
	return nil
}
