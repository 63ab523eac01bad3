// Package algebra says what maths means: its value, its sign, and whether two
// expressions are the same. It is exact where it can be, works to many digits
// with bounds on the error elsewhere, and says Unknown rather than guess.
package algebra

import (
	"errors"
	"math/big"

	"meno/internal/maths/algebra/numeric"
	"meno/internal/maths/expr"
)

// Why a value, a polynomial or a set of solutions could not be had.
var (
	ErrUndefined = numeric.ErrUndefined
	ErrTooBig    = numeric.ErrTooBig
	ErrBeyond    = errors.New("it is beyond exact arithmetic")
)

// MaxDigits is the most that an owner can raise the limit on digits to.
const MaxDigits = 50000

// Value works out an expression that has no variables, by exact arithmetic on
// fractions. An irrational root, π, i or a function such as sin gives ErrBeyond.
func Value(n *expr.Node) (*big.Rat, error) {
	return sized(MaxDigits).value(n)
}

// calculator does exact arithmetic on numbers of at most so many digits.
type calculator struct {
	digits int
	bits   int // of the least number that has too many digits
	spent  int // work, in units of about a nanosecond
}

func sized(digits int) *calculator {
	const bitsPerMillionDigits = 3321929
	digits = min(digits, MaxDigits)
	return &calculator{digits: digits, bits: int(int64(digits)*bitsPerMillionDigits/1e6) + 1}
}

// stepWork is the cost of one operation on small numbers.
const stepWork = 600

// spend counts work that is about to be done, and reports whether it may be.
func (c *calculator) spend(work int) bool {
	const budget = 40e6
	c.spent += min(work, budget+1)
	c.spent = min(c.spent, budget+1)
	return c.spent <= budget
}

// arithmeticWork is mostly that of putting a fraction in lowest terms.
func arithmeticWork(kind expr.Kind, args []*big.Rat) int {
	const bitsPerWord = 64
	words, whole := 0, kind != expr.Div && kind != expr.Frac
	for _, v := range args {
		words, whole = words+bitLen(v)/bitsPerWord, whole && v.IsInt()
	}
	if words = min(words, 1<<14); whole {
		return words * words / 16
	}
	return words * (words + 200)
}

func (c *calculator) tooBig(v *big.Rat) bool {
	if bits := bitLen(v); bits < c.bits-1 || bits > c.bits {
		return bits > c.bits
	}
	least := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(c.digits)), nil)
	return v.Num().CmpAbs(least) >= 0 || v.Denom().Cmp(least) >= 0
}

func (c *calculator) value(n *expr.Node) (*big.Rat, error) {
	if n.Kind == expr.Num {
		return n.Val, nil
	}
	if !c.spend(stepWork) {
		return nil, ErrTooBig
	}
	if n.Kind == expr.Series || n.Kind == expr.Determinant {
		// One that cannot be written out still has its parts sized below.
		if written, err := c.unfold(n); err == nil {
			return c.value(written)
		} else if !errors.Is(err, ErrBeyond) {
			return nil, err
		}
	}
	// A part that is beyond arithmetic does not excuse the others from being sized.
	args, beyond := make([]*big.Rat, 0, 3), false
	for _, arg := range n.Args {
		v, err := c.value(arg)
		if err != nil && !errors.Is(err, ErrBeyond) {
			return nil, err
		}
		args, beyond = append(args, v), beyond || err != nil
	}
	if (n.Kind == expr.Div || n.Kind == expr.Frac || n.Kind == expr.Mixed) && isZero(args[len(args)-1]) {
		return nil, ErrUndefined
	}
	if beyond {
		return nil, ErrBeyond
	}
	if !c.spend(arithmeticWork(n.Kind, args)) {
		return nil, ErrTooBig
	}
	v, err := c.apply(n, args)
	if err == nil && c.tooBig(v) {
		return nil, ErrTooBig
	}
	return v, err
}

func (c *calculator) apply(n *expr.Node, args []*big.Rat) (*big.Rat, error) {
	v := new(big.Rat)
	switch n.Kind {
	case expr.Mixed:
		return v.Add(args[0], v.Quo(args[1], args[2])), nil
	case expr.Percent:
		return v.Quo(args[0], big.NewRat(100, 1)), nil
	case expr.Neg:
		return v.Neg(args[0]), nil
	case expr.Abs:
		return v.Abs(args[0]), nil
	case expr.Add:
		return v.Add(args[0], args[1]), nil
	case expr.Sub:
		return v.Sub(args[0], args[1]), nil
	case expr.Mul:
		return v.Mul(args[0], args[1]), nil
	case expr.Div, expr.Frac:
		return v.Quo(args[0], args[1]), nil
	case expr.Pow:
		return c.power(args[0], args[1])
	case expr.Root:
		if args[1].Sign() <= 0 || !args[1].IsInt() {
			return nil, ErrUndefined
		}
		return c.root(args[0], args[1].Num())
	case expr.Factorial:
		return c.arrangements(args[0], args[0])
	case expr.Call:
		return c.call(n.Name, args)
	default:
		return nil, ErrBeyond
	}
}

func isZero(v *big.Rat) bool {
	return v != nil && v.Sign() == 0
}

func bitLen(v *big.Rat) int {
	if v.IsInt() {
		return max(v.Num().BitLen(), 1)
	}
	return max(v.Num().BitLen(), v.Denom().BitLen())
}
