package geometry

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

// formula is a section of formulas.txt.
type formula struct {
	what, how, quantity, skill string
	shapes                     []string
	equations                  []*expr.Node
	slots                      []slot
	rule                       *step.Rule
	faults                     []step.Slip
}

// slot is a letter, with the measures that it may stand for.
type slot struct {
	letter string
	names  []string
}

//go:embed formulas.txt
var table string

var formulas = sync.OnceValue(func() []*formula {
	var all []*formula
	for line := range strings.Lines(table) {
		line = strings.TrimSpace(line)
		if what, ok := strings.CutPrefix(line, "["); ok {
			all = append(all, &formula{what: strings.TrimSuffix(what, "]")})
		} else if field, value, ok := strings.Cut(line, ": "); ok && line[0] != '#' {
			all[len(all)-1].set(field, value)
		}
	}
	return all
})

func (f *formula) set(field, value string) {
	maths := func() []*expr.Node {
		var nodes []*expr.Node
		for text := range strings.SplitSeq(value, "|") {
			nodes = append(nodes, task.Maths(text).AsProducts())
		}
		return nodes
	}
	switch {
	case field == "shapes":
		f.shapes = strings.Fields(value)
	case field == "quantity":
		f.quantity = value
	case field == "formula":
		if f.equations = maths(); f.quantity != "" {
			f.slots = []slot{{f.equations[0].Args[0].Name, []string{f.quantity}}}
		}
	case field == "step":
		f.rule = wording.Rule(value)
		f.skill = f.rule.Field("skill")
	case field == "how":
		f.how = value
	case len(field) == 1:
		f.slots = append(f.slots, slot{field, strings.Fields(value)})
	default:
		for _, faulty := range maths() {
			f.faults = append(f.faults, step.Slipped(wording.Rule(field), faulty))
		}
	}
}

// fit gives each of the figure's measures, and the one that is wanted, a letter of the formula.
func (f *formula) fit(fig *figure) *working {
	measures := append(slices.Clone(fig.measures), measure{name: fig.wanted})
	if !slices.Contains(f.shapes, fig.shape) || len(measures) != len(f.slots) {
		return nil
	}
	w := &working{formula: f, figure: fig, given: map[string]*expr.Node{}}
	if !slices.ContainsFunc(f.slots, func(s slot) bool { return slices.Contains(s.names, "diameter") }) {
		for i, m := range measures {
			if m.name == "diameter" {
				measures[i].name, w.diameter = "radius", m.value
			}
		}
	}
	if !w.assign(f.slots, measures) || !w.isPossible() {
		return nil
	}
	if w.diameter != nil {
		w.given["r"] = halved(w.diameter)
	}
	return w
}

func halved(n *expr.Node) *expr.Node {
	half := expr.New(expr.Frac, n, expr.Int(2))
	if v, err := algebra.Value(half); err == nil {
		return expr.Decimal(v)
	}
	return normal.Simplify(half, algebra.Positive)
}

func (w *working) assign(slots []slot, measures []measure) bool {
	if len(slots) == 0 {
		return true
	}
	for _, name := range slots[0].names {
		i := slices.IndexFunc(measures, func(m measure) bool { return m.name == name })
		if i < 0 || !w.assign(slots[1:], slices.Delete(slices.Clone(measures), i, i+1)) {
			continue
		}
		if measures[i].value == nil {
			w.unknown = slots[0].letter
		} else {
			w.given[slots[0].letter] = measures[i].value
		}
		return true
	}
	return false
}

// isPossible refuses a triangle whose sides could not meet.
func (w *working) isPossible() bool {
	if w.quantity != "perimeter" || !slices.Contains(w.shapes, "triangle") {
		return true
	}
	sides := map[string]*expr.Node{}
	sides[w.unknown], _ = solvedFor(w.equations[0].Substitute(w.given), w.unknown)
	return !slices.ContainsFunc([]string{"2a < P", "2b < P", "2c < P"}, func(condition string) bool {
		return algebra.Holds(task.Maths(condition).Substitute(w.given).Substitute(sides)) != algebra.Yes
	})
}
