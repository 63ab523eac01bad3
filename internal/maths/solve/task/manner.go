package task

import (
	"slices"
	"strings"

	"meno/internal/maths/algebra"
)

// Rounding is how an answer is to be rounded.
type Rounding struct {
	// Digits counts places after the point, and is negative for tens and above.
	Digits int
	// Significant is set when Digits counts significant figures instead.
	Significant bool
}

// InWords has no numerals in it, since one could be taken for the answer.
func (to Rounding) InWords() string {
	nearest := map[int]string{-3: "thousand", -2: "hundred", -1: "ten", 0: "whole number", 1: "tenth", 2: "hundredth", 3: "thousandth"}
	if place, ok := nearest[to.Digits]; ok && !to.Significant {
		return "to the nearest " + place
	}
	return "as the problem asks"
}

var places = map[string]int{
	"million": -6, "thousand": -3, "hundred": -2, "ten": -1,
	"whole": 0, "integer": 0, "one": 0, "unit": 0, "dollar": 0, "pound": 0, "degree": 0,
	"tenth": 1, "hundredth": 2, "cent": 2, "penny": 2, "thousandth": 3, "millionth": 6,
}

// withoutRounding notes "nearest tenth", "2 decimal places" or "3 s.f.", and leaves the rest of the sentence.
func (r *Request) withoutRounding(s sentence) sentence {
	for i := range s {
		if rounding, length := roundingAt(s[i:]); length > 0 {
			r.Rounding = &rounding
			return slices.Concat(s[:i], s[i+length:])
		}
	}
	return s
}

func roundingAt(s sentence) (rounding Rounding, length int) {
	word := func(i int) string {
		if i >= len(s) {
			return ""
		}
		return strings.TrimSuffix(s[i].word, "s")
	}
	if word(0) == "nearest" && len(s) > 1 {
		digits, ok := places[word(1)]
		if span := s[1].span; span != nil && span.Node != nil {
			digits, ok = placeOf(s[1])
		}
		if finer := places[word(2)]; finer > 0 && digits < 0 { // "ten-thousandth"
			return Rounding{Digits: finer - digits}, 3
		}
		if !ok {
			return Rounding{}, 0
		}
		if word(1) == "whole" && word(2) == "number" {
			return Rounding{}, 3
		}
		return Rounding{Digits: digits}, 2
	}
	if digits, ok := places[word(0)]; ok && s[0].span == nil && word(1) == "place" { // "to the tenths place"
		return Rounding{Digits: digits}, 2
	}
	const mostDigits = 30
	span := s[0].span
	if span == nil || span.Node == nil || !span.Node.IsWhole() || len(span.Node.Name) > 2 || span.Node.Val.Num().Int64() > mostDigits {
		return Rounding{}, 0
	}
	digits := int(span.Node.Val.Num().Int64())
	switch {
	case word(1) == "significant", word(1) == "sig":
		return Rounding{digits, true}, min(3, len(s))
	case word(1) == "sf":
		return Rounding{digits, true}, 2
	case len(s) > 3 && s[1].word == "s" && word(3) == "f":
		return Rounding{digits, true}, 4
	case word(2) == "place", word(1) == "decimal" && (word(2) == "digit" || word(2) == "point"):
		return Rounding{Digits: digits}, 3
	case word(1) == "d" && word(3) == "p":
		return Rounding{Digits: digits}, 4
	case word(1) == "dp", word(1) == "place", word(1) == "decimal" && s[1].word != "decimal":
		return Rounding{Digits: digits}, 2
	default:
		return Rounding{}, 0
	}
}

// placeOf reads the 100 or the 0.01 of "to the nearest 100".
func placeOf(t token) (int, bool) {
	v, err := algebra.Value(t.span.Node)
	if err != nil {
		return 0, false
	}
	top, bottom := v.Num().String(), v.Denom().String()
	return len(bottom) - len(top), strings.TrimRight(top, "0") == "1" && strings.TrimRight(bottom, "0") == "1"
}

// assumption follows what the problem says about its letters.
func assumption(words []string) algebra.Assume {
	has := func(wanted ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(wanted, word) })
	}
	switch about := has("assume", "assuming", "variables", "variable", "letters"); {
	case about && (has("nonnegative") || has("positive", "non") && !has("exponents", "exponent") || has("greater") && has("than")):
		return algebra.Positive
	case has("absolute") && has("signs", "sign", "bars", "necessary", "needed"), about && has("any") && has("real"):
		return algebra.AnyReal
	default:
		return algebra.EitherWay
	}
}
