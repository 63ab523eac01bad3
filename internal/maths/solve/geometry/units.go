package geometry

import (
	"math/big"
	"strings"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var convertUnit = wording.Rule("convert-the-unit")

// millimetres gives each unit's size.
var millimetres = map[string]*big.Rat{
	"mm": big.NewRat(1, 1), "cm": big.NewRat(10, 1), "m": big.NewRat(1000, 1), "km": big.NewRat(1000000, 1),
	"in": big.NewRat(254, 10), "ft": big.NewRat(3048, 10), "yd": big.NewRat(9144, 10),
}

// plainly makes plain what could otherwise be algebra, as "5m x 3m" could.
var plainly = task.Respelling(
	timesSign, "${1} by ${2}", timesSign, "${1} by ${2}", // twice, since the matches in "2x3x4" overlap
	`(\d|π|pi)\$? ?m\b`, "${0}etres",
	`(\d\$? ?)in\b\.?( (?:high|tall|deep|wide|long|and|by)\b|[,.?]|$)`, "${1} inches${2}",
)

const timesSign = `([\dmsthn]) ?[x×*] ?(\d)`

func dimension(name string) int {
	return max(1, map[string]int{"area": 2, "surface": 2, "base-area": 2, "volume": 3}[name])
}

// inOneUnit converts lengths to the unit that the answer is wanted in. With mixed
// units and no such unit it fails, since a bare answer could then be right in either.
func (f *figure) inOneUnit() bool {
	common := f.unit
	for i, m := range f.measures {
		unit, power, _ := strings.Cut(m.unit, "^")
		switch {
		case unit == "", unit == "unit":
			continue
		case millimetres[unit] == nil, power != "" && int(power[0]-'0') != dimension(m.name):
			return false
		case common == "":
			common = unit
		}
		if unit == common {
			continue
		}
		v, err := algebra.Value(m.value)
		if f.unit == "" || err != nil {
			return false
		}
		for range dimension(m.name) {
			v = new(big.Rat).Mul(v, new(big.Rat).Quo(millimetres[unit], millimetres[common]))
		}
		f.measures[i].value, f.measures[i].converted = expr.Decimal(v), m.value
	}
	return true
}

func (f *figure) conversions() []task.Stage {
	var stages []task.Stage
	for _, m := range f.measures {
		if m.converted != nil {
			s := step.Change(convertUnit, m.converted, m.value)
			unit, _, _ := strings.Cut(m.unit, "^")
			power := map[int]string{2: "square ", 3: "cubic "}[dimension(m.name)]
			s.Words = map[string]string{"from": power + unit, "to": power + f.unit}
			stages = append(stages, task.AskNumber(s))
		}
	}
	return stages
}
