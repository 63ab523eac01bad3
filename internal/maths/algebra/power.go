package algebra

import "math/big"

// power sizes the result before computing it, so 9^9^9^9 is refused at once.
func (c *calculator) power(base, exponent *big.Rat) (*big.Rat, error) {
	if base.Sign() == 0 {
		if exponent.Sign() <= 0 {
			return nil, ErrUndefined
		}
		return base, nil
	}
	base, err := c.root(base, exponent.Denom())
	if err != nil {
		return nil, err
	}
	times := new(big.Int).Abs(exponent.Num())
	growth := bitLen(base) - 1
	if growth == 0 { // 1 or -1
		times.SetUint64(uint64(times.Bit(0)))
	}
	if times.BitLen() > 31 || int64(growth)*times.Int64() > int64(c.bits) {
		return nil, ErrTooBig
	}
	if words := growth * int(times.Int64()) / 64; !c.spend(words * words / 16) {
		return nil, ErrTooBig
	}
	top := new(big.Int).Exp(base.Num(), times, nil)
	bottom := new(big.Int).Exp(base.Denom(), times, nil)
	if exponent.Sign() < 0 {
		top, bottom = bottom, top
	}
	return new(big.Rat).SetFrac(top, bottom), nil
}

// root gives a real root that is rational, and ErrBeyond for any other.
func (c *calculator) root(v *big.Rat, index *big.Int) (*big.Rat, error) {
	if index.BitLen() == 1 {
		return v, nil
	}
	if v.Sign() < 0 && index.Bit(0) == 0 {
		return nil, ErrBeyond
	}
	if words := bitLen(v) / 64; !c.spend(words * words) {
		return nil, ErrTooBig
	}
	top, ok := wholeRoot(new(big.Int).Abs(v.Num()), index)
	if !ok {
		return nil, ErrBeyond
	}
	bottom, ok := wholeRoot(v.Denom(), index)
	if !ok {
		return nil, ErrBeyond
	}
	if v.Sign() < 0 {
		top.Neg(top)
	}
	return new(big.Rat).SetFrac(top, bottom), nil
}

// wholeRoot finds the root of n ≥ 0, and reports whether it is exact.
func wholeRoot(n, index *big.Int) (*big.Int, bool) {
	if n.BitLen() <= 1 {
		return new(big.Int).Set(n), true
	}
	if !index.IsInt64() || index.Int64() > int64(n.BitLen()) {
		return nil, false
	}
	r := floorRoot(n, uint(index.Uint64()))
	return r, new(big.Int).Exp(r, index, nil).Cmp(n) == 0
}

// floorRoot is Newton's method from above. It starts from the root of n's
// leading half, because from a rough guess a high index converges slowly.
func floorRoot(n *big.Int, k uint) *big.Int {
	bits := (uint(n.BitLen()) + k - 1) / k
	if bits <= 1 {
		return big.NewInt(int64(min(n.BitLen(), 1)))
	}
	x := floorRoot(new(big.Int).Rsh(n, bits/2*k), k)
	x.Lsh(x.Add(x, big.NewInt(1)), bits/2)
	index, less := new(big.Int).SetUint64(uint64(k)), new(big.Int).SetUint64(uint64(k-1))
	for {
		next := new(big.Int).Exp(x, less, nil)
		next.Quo(n, next).Add(next, new(big.Int).Mul(less, x)).Quo(next, index)
		if next.Cmp(x) >= 0 {
			return x
		}
		x = next
	}
}

// LCM is the least common multiple of two positive numbers.
func LCM(a, b *big.Int) *big.Int {
	m := new(big.Int).GCD(nil, nil, a, b)
	return m.Mul(m.Quo(a, m), b)
}
