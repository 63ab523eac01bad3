package task

import (
	"math/big"
	"strings"

	"meno/internal/maths/expr"
)

// ZerosWanted is the standing of a rounded number that lacks its last zeros.
var ZerosWanted = Standing{Fit: Part, Note: "The value is right. How do you write it so that its last digit is in the place that you rounded to?"}

// ToPlaces writes the last zeros that show how a number was rounded.
func ToPlaces(v *big.Rat, places int) *expr.Node {
	if v.Sign() < 0 {
		return expr.Negate(ToPlaces(new(big.Rat).Neg(v), places))
	}
	return &expr.Node{Kind: expr.Num, Val: v, Name: v.FloatString(max(places, 0))}
}

// LacksZeros reports whether a claim has one of an answer's numbers with fewer places, as 3 is for 3.00.
func LacksZeros(claim, answer *expr.Node) bool {
	return answer.Has(func(want *expr.Node) bool {
		return want.Kind == expr.Num && claim.Has(func(n *expr.Node) bool {
			return n.Kind == expr.Num && n.Val.Cmp(want.Val) == 0 && placesShown(n) < placesShown(want)
		})
	})
}

func placesShown(n *expr.Node) int {
	_, digits, _ := strings.Cut(n.Name, ".")
	return len(digits)
}
