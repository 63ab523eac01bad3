package picture

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// scale is the stretch of numbers that one side of a picture covers.
type scale struct{ low, high, unit float64 }

// covering is a scale of round units that holds the values, with room to spare.
func covering(mostTicks float64, values ...float64) scale {
	low, high := slices.Min(values), slices.Max(values)
	unit := 1.0
	for i := 0; (high-low)/unit > mostTicks; i++ {
		unit *= []float64{2, 2.5, 2}[i%3]
	}
	return scale{(math.Floor(low/unit) - 1) * unit, (math.Ceil(high/unit) + 1) * unit, unit}
}

// at is a value's place. It is rounded, so that it says no more than the eye can see.
func (s scale) at(v float64) float64 {
	const fineness = 1000
	return math.Round((v-s.low)/(s.high-s.low)*fineness) / fineness
}

// ticks marks each unit, and numbers those that pass the test.
func (s scale) ticks(numbered func(v float64) bool) []Tick {
	var ticks []Tick
	for v := s.low; v <= s.high; v += s.unit {
		tick := Tick{At: s.at(v), Axis: v == 0}
		if numbered(v) {
			tick.Label = label(strconv.FormatFloat(v+0, 'f', -1, 64))
		}
		ticks = append(ticks, tick)
	}
	return ticks
}

// everyOther numbers alternate ticks, away from the edges.
func (s scale) everyOther(v float64) bool {
	return math.Mod(v, 2*s.unit) == 0 && v > s.low && v < s.high
}

// axis marks only zero, which leaves the picture without a scale.
func (s scale) axis() []Tick {
	return []Tick{{At: s.at(0), Axis: true}}
}

func label(typed string) string { return strings.ReplaceAll(typed, "-", "−") }
