package solve

import (
	"math/big"
	"slices"
	"strings"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
)

var wrongUnit = wording.Rule("wrong-unit")

// measures lists, for each kind of quantity, how many of the smallest unit each one is.
var measures = []map[string]string{
	{"mm": "1", "cm": "10", "dm": "100", "m": "1000", "km": "1e6", "in": "25.4", "ft": "304.8", "yd": "914.4", "mi": "1609344"},
	{"mg": "1", "g": "1000", "kg": "1e6", "oz": "28349.523125", "lb": "453592.37"},
	{"ml": "1", "l": "1000"},
	{"s": "1", "min": "60", "h": "3600", "day": "86400", "week": "604800"},
	{"¢": "1", "$": "100"},
	{"p": "1", "£": "100", "lb": "100"}, // the word "pounds" is read as a weight
	{"¢": "1", "€": "100"},
}

// unit is a base unit and its power, as cm and 2.
type unit struct {
	base  string
	power int64
}

func unitOf(name string) unit {
	base, power, _ := strings.Cut(name, "^")
	return unit{base, max(1, int64(slices.Index([]string{"", "1", "2", "3"}, power)))}
}

// isKnown leaves out rates, temperatures and plain "units", which are not checked.
func (u unit) isKnown() bool {
	return slices.ContainsFunc(measures, func(sizes map[string]string) bool { return sizes[u.base] != "" })
}

// converted is a quantity in another base unit. It fails if the units measure different things.
func converted(n *expr.Node, from unit, to string) (*expr.Node, bool) {
	if from.base == to {
		return n, true
	}
	for _, sizes := range measures {
		a, hasFrom := new(big.Rat).SetString(sizes[from.base])
		b, hasTo := new(big.Rat).SetString(sizes[to])
		if !hasFrom || !hasTo {
			continue
		}
		last := n
		if n.IsEquation() {
			last = n.Args[len(n.Args)-1]
		}
		amount := expr.New(expr.Mul, last, expr.New(expr.Pow, expr.Fraction(a.Quo(a, b)), expr.Int(from.power)))
		if v, err := algebra.Value(amount); err == nil {
			amount = expr.Decimal(v)
		}
		if n.IsEquation() {
			return expr.Relate(n.Args[0], expr.Eq, amount), true
		}
		return amount, true
	}
	return n, false
}

// answerUnit is the unit that the problem's numbers share. Its power is 0 where the words do not settle it.
func (p *Problem) answerUnit() (unit, bool) {
	var own unit
	for _, s := range p.request.Reading.Spans {
		if u := unitOf(s.Unit); s.Unit != "" && (!u.isKnown() || own.base != "" && u.base != own.base) {
			return unit{}, false
		} else if s.Unit != "" {
			own.base = u.base
		}
	}
	// "Give your answer in metres" names another.
	for _, word := range p.request.Words {
		if spans := expr.Scan("1 "+word, p.request.Limits).Spans; len(word) > 2 || word != "in" && len(word) == 2 {
			if named := spans[0].Unit; named != "" && named != own.base && (named != "lb" || own.base != "£") {
				return unit{}, false
			}
		}
	}
	for term, power := range map[string]int64{"perimeter": 1, "circumference": 1, "hypotenuse": 1, "area": 2, "volume": 3} {
		if slices.Equal(p.request.Wanted, []string{term}) {
			own.power = power
		}
	}
	return own, own.base != ""
}

// inOwnUnit converts a reply's last quantity to the problem's unit, and reports whether its unit could be right.
func (p *Problem) inOwnUnit(spans []expr.Span) (fits bool) {
	if len(spans) == 0 {
		return true
	}
	s := &spans[len(spans)-1]
	given := unitOf(s.Unit)
	if s.Node == nil || s.Node.Kind == expr.List || !given.isKnown() {
		return true
	}
	own, ok := p.answerUnit()
	if !ok {
		return true
	}
	if cube, holds := map[string]string{"ml": "cm", "l": "dm"}[given.base]; holds && own.power == 3 {
		given = unit{cube, 3}
	}
	s.Node, ok = converted(s.Node, given, own.base)
	return ok && (own.power == 0 || own.power == given.power)
}

// lastUnit is the unit of a text that holds one quantity.
func lastUnit(text string, limits expr.Limits) unit {
	if spans := expr.Scan(text, limits).Spans; len(spans) == 1 {
		return unitOf(spans[0].Unit)
	}
	return unit{}
}
