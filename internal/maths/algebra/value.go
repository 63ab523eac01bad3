// Package algebra says what maths means: its exact value, whether two
// expressions are the same, and which numbers make a relation true. It uses no
// floating point, and says Unknown where it cannot prove.
package algebra

import (
	"errors"
	"math/big"

	"meno/internal/maths/expr"
)

// Why a value, a polynomial or a set of solutions could not be had.
var (
	ErrUndefined = errors.New("it has no value")
	ErrTooBig    = errors.New("it is too big to work out")
	ErrBeyond    = errors.New("it is beyond exact arithmetic")
)

// MaxDigits is the most that an owner can raise the limit on digits to.
const MaxDigits = 50000

// Value works out an expression that has no variables.
func Value(n *expr.Node) (*big.Rat, error) {
	return sized(MaxDigits).value(n)
}

// Fits reports ErrTooBig if any number in n, or on the way to its value, would
// have more digits than given, and ErrUndefined if any divides by zero.
func Fits(n *expr.Node, digits int) error {
	_, err := sized(digits).value(n)
	if errors.Is(err, ErrBeyond) {
		return nil
	}
	return err
}

// calculator does exact arithmetic on numbers of at most so many digits.
type calculator struct {
	digits int
	bits   int // of the least number that has too many digits
	at     map[string]*big.Rat
}

func sized(digits int) calculator {
	const bitsPerMillionDigits = 3321929
	digits = min(digits, MaxDigits)
	return calculator{digits: digits, bits: int(int64(digits)*bitsPerMillionDigits/1e6) + 1}
}

func (c calculator) tooBig(v *big.Rat) bool {
	if bits := bitLen(v); bits < c.bits-1 || bits > c.bits {
		return bits > c.bits
	}
	least := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(c.digits)), nil)
	return v.Num().CmpAbs(least) >= 0 || v.Denom().Cmp(least) >= 0
}

func (c calculator) value(n *expr.Node) (*big.Rat, error) {
	if n.Kind == expr.Num {
		return n.Val, nil
	}
	if v := c.at[n.Name]; n.Kind == expr.Var && v != nil {
		return v, nil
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
	v, err := c.apply(n.Kind, args)
	if err == nil && c.tooBig(v) {
		return nil, ErrTooBig
	}
	return v, err
}

func (c calculator) apply(kind expr.Kind, args []*big.Rat) (*big.Rat, error) {
	v := new(big.Rat)
	switch kind {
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
		return root(args[0], args[1].Num())
	default:
		return nil, ErrBeyond
	}
}

func isZero(v *big.Rat) bool {
	return v != nil && v.Sign() == 0
}

func bitLen(v *big.Rat) int {
	return max(v.Num().BitLen(), v.Denom().BitLen())
}
