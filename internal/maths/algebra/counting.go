package algebra

import (
	"math"
	"math/big"
	"slices"
)

// call works out the functions that take fractions to fractions.
func (c *calculator) call(name string, args []*big.Rat) (*big.Rat, error) {
	switch {
	case len(args) == 0:
		return nil, ErrBeyond
	case name == "min":
		return slices.MinFunc(args, (*big.Rat).Cmp), nil
	case name == "max":
		return slices.MaxFunc(args, (*big.Rat).Cmp), nil
	case name == "gcd":
		return c.common(args, func(a, b *big.Int) *big.Int { return new(big.Int).GCD(nil, nil, a, b) })
	case name == "lcm":
		return c.common(args, LCM)
	case name == "floor" && len(args) == 1:
		return floor(args[0]), nil
	case name == "ceil" && len(args) == 1:
		v := floor(new(big.Rat).Neg(args[0]))
		return v.Neg(v), nil
	case name == "perm" && len(args) == 2:
		return c.arrangements(args[0], args[1])
	case name == "binom" && len(args) == 2:
		return c.choices(args[0], args[1])
	default:
		return nil, ErrBeyond
	}
}

func floor(v *big.Rat) *big.Rat {
	return new(big.Rat).SetInt(new(big.Int).Div(v.Num(), v.Denom()))
}

// common folds whole numbers into their common factor or multiple.
func (c *calculator) common(args []*big.Rat, join func(a, b *big.Int) *big.Int) (*big.Rat, error) {
	result := new(big.Int).Abs(args[0].Num())
	for _, v := range args {
		if !v.IsInt() {
			return nil, ErrBeyond
		}
		if words := (result.BitLen() + bitLen(v)) / 64; result.BitLen() > c.bits || !c.spend(words*words/2) {
			return nil, ErrTooBig
		}
		if result.Sign() != 0 || v.Sign() != 0 {
			result = join(result, new(big.Int).Abs(v.Num()))
		}
	}
	return new(big.Rat).SetInt(result), nil
}

// countable reports why k things cannot be taken from n, if they cannot.
func countable(n, k *big.Rat) error {
	switch {
	case !n.IsInt() || !k.IsInt():
		return ErrBeyond
	case n.Sign() < 0 || k.Sign() < 0:
		return ErrUndefined
	default:
		return nil
	}
}

// arrangements is n(n - 1)(n - 2)…, with k factors.
func (c *calculator) arrangements(n, k *big.Rat) (*big.Rat, error) {
	if err := countable(n, k); err != nil {
		return nil, err
	}
	if k.Cmp(n) > 0 {
		return new(big.Rat), nil
	}
	product, err := c.falling(n.Num(), k.Num(), c.bits)
	if err != nil {
		return nil, err
	}
	return new(big.Rat).SetInt(product), nil
}

// choices is the binomial coefficient.
func (c *calculator) choices(n, k *big.Rat) (*big.Rat, error) {
	if err := countable(n, k); err != nil {
		return nil, err
	}
	fewer := new(big.Int).Sub(n.Num(), k.Num())
	if fewer.Sign() < 0 {
		return new(big.Rat), nil
	}
	if k.Num().Cmp(fewer) < 0 {
		fewer = k.Num()
	}
	const room = 8 // for the factors that will cancel
	top, err := c.falling(n.Num(), fewer, room*c.bits)
	if err != nil {
		return nil, err
	}
	return new(big.Rat).SetInt(top.Quo(top, fallingProduct(fewer, fewer.Int64()))), nil
}

// falling sizes a product of k ≤ n factors before it is computed. It is at least (n/e)^k.
func (c *calculator) falling(n, k *big.Int, bits int) (*big.Int, error) {
	if !k.IsInt64() || k.Int64() > int64(bits) {
		return nil, ErrTooBig
	}
	least := float64(k.Int64()) * (float64(n.BitLen()-1) - math.Log2E)
	if words := int(min(least, float64(bits))) / 64; least > float64(bits) || !c.spend(words*words/2+stepWork*int(k.Int64())) {
		return nil, ErrTooBig
	}
	return fallingProduct(n, k.Int64()), nil
}

// fallingProduct multiplies by halves, which keeps most of the numbers small.
func fallingProduct(n *big.Int, k int64) *big.Int {
	switch k {
	case 0:
		return big.NewInt(1)
	case 1:
		return n
	default:
		rest := new(big.Int).Sub(n, big.NewInt(k/2))
		return new(big.Int).Mul(fallingProduct(n, k/2), fallingProduct(rest, k-k/2))
	}
}
