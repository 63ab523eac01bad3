package numeric

import (
	"math/big"

	"meno/internal/maths/algebra/numeric/ball"
)

// Sign gives the sign of a result that uses no letter.
func (p *Program) Sign(r Ref) (int, error) {
	if s := p.steps[r]; s.op == number {
		return min(p.digits(s), 1), nil
	}
	q := p.part(r)
	var room [usualSteps]estimate
	switch e := q.estimates(room[:0], nil)[len(q.steps)-1]; {
	case e.missing():
		return 0, ErrUndefined
	case e.clear() && e.mid < 0:
		return -1, nil
	case e.clear():
		return 1, nil
	}
	v, err := p.Value(r, 0)
	if err != nil {
		return 0, err
	}
	return v.Sign(), nil
}

// Value gives a result that uses no letter, right to so many bits.
func (p *Program) Value(r Ref, bits int) (*big.Float, error) {
	q := p.part(r)
	last := Ref(len(q.steps) - 1) //nolint:gosec // no longer than p
	values, err := q.settle(nil, bits, last)
	switch {
	case err != nil:
		return nil, err
	case values[last].Mid() == nil:
		return nil, ErrUndefined
	default:
		return values[last].Mid(), nil
	}
}

// Within reports whether a program without letters stays between 2^-bits and 2^bits,
// as far as one rough run can tell.
func (p *Program) Within(bits int) bool {
	const rough ball.Precision = margin
	r := p.run(nil, rough)
	return !r.tooBig && r.farthest <= bits
}
