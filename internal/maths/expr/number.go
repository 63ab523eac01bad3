package expr

import (
	"math/big"
	"strconv"
	"sync"
)

// Int writes a whole number.
func Int(i int64) *Node {
	if i < 0 {
		return Fraction(new(big.Rat).SetInt64(i))
	}
	return &Node{Kind: Num, Val: wholeValue(i), Name: strconv.FormatInt(i, 10)}
}

// smallValues are shared by every node that holds one of them.
var smallValues = sync.OnceValue(func() *[128]big.Rat {
	var values [128]big.Rat
	for i := range values {
		values[i].SetInt64(int64(i))
	}
	return &values
})

func wholeValue(i int64) *big.Rat {
	if values := smallValues(); i < int64(len(values)) {
		return &values[i]
	}
	return new(big.Rat).SetInt64(i)
}

// Whole writes a whole number of any size.
func Whole(i *big.Int) *Node {
	return Fraction(new(big.Rat).SetInt(i))
}

// Fraction writes r as a whole number or a fraction in lowest terms.
func Fraction(r *big.Rat) *Node {
	switch {
	case r.Sign() < 0:
		return New(Neg, Fraction(new(big.Rat).Neg(r)))
	case r.IsInt():
		return &Node{Kind: Num, Val: r, Name: r.Num().String()}
	default:
		return New(Frac, Whole(r.Num()), Whole(r.Denom()))
	}
}

// Decimal writes r as a decimal if its digits end, and as a fraction otherwise.
func Decimal(r *big.Rat) *Node {
	places, ends := r.FloatPrec()
	switch {
	case !ends:
		return Fraction(r)
	case r.Sign() < 0:
		return New(Neg, Decimal(new(big.Rat).Neg(r)))
	default:
		return &Node{Kind: Num, Val: r, Name: r.FloatString(places)}
	}
}

// IsWhole reports whether n is a whole number with no sign.
func (n *Node) IsWhole() bool {
	return n.Kind == Num && n.Val.IsInt()
}

// IsDecimal reports whether n is a number with digits after the point, not all zero.
func (n *Node) IsDecimal() bool {
	return n.Kind == Num && !n.Val.IsInt()
}

// Is reports whether n is the whole number i, written as a plain number.
func (n *Node) Is(i int64) bool {
	return n.IsWhole() && n.Val.Num().IsInt64() && n.Val.Num().Int64() == i
}

// Signed returns the value of a plain number that may have one minus sign.
func (n *Node) Signed() (*big.Rat, bool) {
	switch {
	case n.Kind == Num:
		return n.Val, true
	case n.Kind == Neg && n.Args[0].Kind == Num:
		return new(big.Rat).Neg(n.Args[0].Val), true
	default:
		return nil, false
	}
}

// Parts returns the numerator and denominator, as written, of a whole number
// or a fraction of whole numbers. A minus sign in front goes to the numerator.
func (n *Node) Parts() (num, den *big.Int, ok bool) {
	if v, ok := n.Signed(); ok {
		return v.Num(), big.NewInt(1), v.IsInt()
	}
	negative := n.Kind == Neg
	if negative {
		n = n.Args[0]
	}
	if n.Kind != Frac {
		return nil, nil, false
	}
	top, ok1 := n.Args[0].Signed()
	bottom, ok2 := n.Args[1].Signed()
	if !ok1 || !ok2 || !top.IsInt() || !bottom.IsInt() {
		return nil, nil, false
	}
	if negative {
		return new(big.Int).Neg(top.Num()), bottom.Num(), true
	}
	return top.Num(), bottom.Num(), true
}

// IsNumeral reports whether n is one number as people write them, with nothing
// to calculate: 7, -0.5, 6/8, 1 1/4 or 15%.
func (n *Node) IsNumeral() bool {
	if _, _, ok := n.Parts(); ok {
		return true
	}
	if n.Kind == Neg {
		n = n.Args[0]
	}
	return n.Kind == Num || n.Kind == Mixed || n.Kind == Percent && n.Args[0].Kind == Num
}
