package number

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/equation"
	"meno/internal/maths/solve/simplify"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	variationFormula = wording.Rule("variation-formula")
	findConstant     = wording.Rule("constant-of-variation")
	variationLaw     = wording.Rule("variation-equation")
	variationSwapped = wording.Rule("direct-and-inverse-swapped")

	variationVocabulary = sync.OnceValue(func() task.Vocabulary {
		return task.NewVocabulary(`
			varies: varies | vary | is proportional | proportional
			directly: directly | jointly | is directly | is jointly
			inversely: inversely | is inversely | indirectly
			square: square of
			cube: cube of
			fourth: fourth power of
			square-root: square root of
			cube-root: cube root of
			constant: constant of variation | constant of proportionality | constant
			law: equation | formula | expression | relationship | in terms of
			find: find | what is | what's | write | calculate | work out | determine | solve | express
			is: is | equals
			as with to of and if when then that an for relates relating describes describing variable quantity value suppose connecting between in form`)
	})
)

// varying is "y varies directly as x, and y = 12 when x = 3", with what is asked after it.
type varying struct {
	subject     string
	top, bottom []*expr.Node
	known, then map[string]*expr.Node
}

func variation(r *task.Request, _ task.Gist) *task.Task {
	if !r.Mentions("variation") {
		return nil
	}
	g := withoutFormNotes(variationVocabulary().Gist(r))
	v := varying{known: map[string]*expr.Node{}, then: map[string]*expr.Node{}}
	from := slices.IndexFunc(g, func(p task.Piece) bool { return p.Word == "varies" || p.Word == "directly" || p.Word == "inversely" })
	if from < 1 || letterOf(g[from-1]) == "" {
		return nil
	}
	v.subject = letterOf(g[from-1])
	rest := v.readValues(v.readLaw(g[from:]))
	rest = slices.Concat(g[:from-1], rest)
	if len(v.top)+len(v.bottom) == 0 || slices.ContainsFunc(rest, func(p task.Piece) bool {
		return letterOf(p) == "" && !slices.Contains([]string{"find", "law", "constant", "is"}, p.Word)
	}) {
		return nil
	}
	return v.task(rest)
}

// withoutFormNotes drops "convert all fractions into decimals", which any exact answer may ignore.
func withoutFormNotes(g task.Gist) task.Gist {
	return g.Without("convert", "all", "fractions", "into", "decimals")
}

func letterOf(p task.Piece) string {
	if p.Node != nil && p.Node.Kind == expr.Var {
		return p.Node.Name
	}
	if p.Word == "a" {
		return p.Word
	}
	return ""
}

func (v *varying) readLaw(g task.Gist) task.Gist {
	side, power := &v.top, ""
	for i, p := range g {
		switch n := p.Node; {
		case p.Word == "varies", p.Word == "directly":
			if p.Word == "directly" {
				side = &v.top
			}
		case p.Word == "inversely":
			side = &v.bottom
		case slices.Contains([]string{"square", "cube", "fourth", "square-root", "cube-root"}, p.Word):
			power = p.Word
		case letterOf(p) != "" && g.Word(i+1) != "is" && (p.Mark == "" || p.Mark == ","):
			*side, power = append(*side, raised(expr.Letter(letterOf(p)), power)), ""
		case n != nil && (n.Kind == expr.Pow || n.Kind == expr.Root) && n.Args[0].Kind == expr.Var && n.Args[1].IsWhole():
			*side = append(*side, n)
		default:
			return g[i:]
		}
	}
	return nil
}

func raised(n *expr.Node, power string) *expr.Node {
	name, isRoot := strings.CutSuffix(power, "-root")
	degree := expr.Int(map[string]int64{"square": 2, "cube": 3, "fourth": 4}[name])
	switch {
	case power == "":
		return n
	case isRoot:
		return expr.New(expr.Root, n, degree)
	default:
		return expr.New(expr.Pow, n, degree)
	}
}

// readValues sorts values into those before the question and those in it, and leaves the other words.
func (v *varying) readValues(g task.Gist) task.Gist {
	var rest task.Gist
	for i := 0; i < len(g); i++ {
		letter, value := "", g[i].Node
		switch {
		case value != nil && value.IsEquation() && len(value.Args) == 2 && value.Args[0].Kind == expr.Var:
			letter, value = value.Args[0].Name, value.Args[1]
		case letterOf(g[i]) != "" && g[i+1:min(i+3, len(g))].Is("is|= #"):
			letter, value = letterOf(g[i]), g[i+2].Node
			i += 2
		}
		if strings.EqualFold(letter, v.subject) {
			v.subject = letter
		}
		values := v.known
		if len(v.known) > len(v.top)+len(v.bottom) {
			values = v.then
		}
		if letter == "" || !task.IsConstant(value) || values[letter] != nil {
			rest = append(rest, g[i])
		} else {
			values[letter] = value
		}
	}
	return rest
}

func lawOf(k *expr.Node, top, bottom []*expr.Node) *expr.Node {
	for i, n := range top {
		if i == 0 && k.Is(1) {
			k = n
		} else {
			k = expr.Beside(k, n)
		}
	}
	if len(bottom) == 0 {
		return k
	}
	return expr.New(expr.Frac, k, lawOf(bottom[0], bottom[1:], nil))
}

func (v *varying) task(asked task.Gist) *task.Task {
	y, k, shape := expr.Letter(v.subject), expr.Letter("k"), lawOf(expr.Int(1), v.top, v.bottom)
	letters := expr.New(expr.List, y, shape).Letters()
	if !slices.Equal(letters, slices.Sorted(maps.Keys(v.known))) || v.known["k"] != nil {
		return nil
	}
	ratio := expr.New(expr.Frac, y, shape).Substitute(v.known)
	if sign, sure := algebra.Sign(ratio); !sure || sign == 0 {
		return nil
	}
	constant := normal.Simplify(ratio, algebra.Positive)
	formula, law := expr.Relate(y, expr.Eq, lawOf(k, v.top, v.bottom)), expr.Relate(y, expr.Eq, lawOf(constant, v.top, v.bottom))
	find := step.Change(findConstant, formula, expr.Relate(k, expr.Eq, constant))
	find.Working = func() string { return step.Dollars(formula.Substitute(v.known)) }
	stages := []task.Stage{task.Formula(variationFormula, listOf(lettersAsNodes(letters)...), formula), allowingEquations(task.AskNumber(find), find.Result)}
	stages[0].Respell = task.FormulaInWords("k" + strings.Join(letters, ""))
	slips := []step.Slip{step.Slipped(variationSwapped, lawOf(k, v.bottom, v.top))}
	if asked.Has("constant") && len(v.then) == 0 && !asked.Has("law") {
		return task.Staged("variation", slips, stages...)
	}
	stages = append(stages, lawStage(step.Change(variationLaw, find.Result, law)))
	if len(v.then) == 0 {
		return task.Staged("variation", slips, stages...)
	}
	last, ok := v.answer(law)
	if !ok || asked.Has("constant") {
		return nil
	}
	return task.Staged("variation", slips, append(stages, last)...)
}

func lettersAsNodes(letters []string) []*expr.Node {
	var nodes []*expr.Node
	for _, letter := range letters {
		nodes = append(nodes, expr.Letter(letter))
	}
	return nodes
}

// lawStage takes the equation, or its right side alone.
func lawStage(s step.Step) task.Stage {
	stage := setUp(s)
	relate := stage.Relate
	stage.AnyLetters, stage.Relate = false, func(line, claim *expr.Node) task.Standing {
		if claim.Kind != expr.Relation {
			claim = expr.Relate(s.Result.Args[0], expr.Eq, claim)
		}
		return relate(line, claim)
	}
	return stage
}

func (v *varying) answer(law *expr.Node) (task.Stage, bool) {
	filled := law.Substitute(v.then)
	switch left := filled.Letters(); {
	case len(left) != 1 || len(v.then) != len(v.known)-1:
		return task.Stage{}, false
	case left[0] == v.subject:
		stage := simplify.Stage(law.Args[1], v.then, algebra.EitherWay)
		stage.Label = law.Args[0]
		return stage, algebra.IsReal(filled.Args[1]) == algebra.Yes
	default:
		return equation.Stage(filled, left[0])
	}
}
