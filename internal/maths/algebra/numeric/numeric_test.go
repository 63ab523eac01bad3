package numeric

import (
	"math"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"meno/internal/maths/mathstest"
)

func TestEstimatesHoldThePreciseValue(t *testing.T) {
	mathstest.Check(t, func(t *rapid.T) {
		var p Program
		p.Reset()
		refs := []Ref{p.Letter("x"), p.Pi(), p.Int(rapid.Int64Range(1, 1000).Draw(t, "number"))}
		pick := func() Ref { return refs[len(refs)-1-rapid.IntRange(0, len(refs)-1).Draw(t, "back")] }
		for range 8 {
			switch op := Op(rapid.IntRange(int(add), int(Atan)).Draw(t, "op")); op {
			case add, mul:
				refs = append(refs, p.emit(op, pick(), pick(), 0))
			case power, root:
				a := pick()
				refs = append(refs, p.emit(op, a, a, rapid.Int64Range(2, 9).Draw(t, "k")))
			default:
				refs = append(refs, p.Apply(op, pick()))
			}
		}
		at := point{{float64(rapid.IntRange(-99, 99).Draw(t, "sevenths")), 7}}
		precise := p.run(at, 512)
		if precise.doubt > -400 {
			return
		}
		for i, e := range p.estimates(nil, at)[:len(precise.values)] {
			v := precise.values[i].Mid()
			if e.missing() && v != nil || e.exists() && v == nil {
				t.Fatalf("step %d is %v roughly and %v precisely", i, e, v)
			}
			if e.exists() {
				if gap, _ := new(big.Float).Sub(v, big.NewFloat(e.mid)).Float64(); math.Abs(gap) > e.slack+1e-100 {
					t.Fatalf("step %d is %v roughly, which is out by %g", i, e, gap)
				}
			}
		}
	})
}

func TestIsPrime(t *testing.T) {
	const foolsBasesUpTo23 = 3825123056546413051
	r, candidates := random(1), []modulus{foolsBasesUpTo23}
	for range 500 {
		candidates = append(candidates, modulus(r.next()>>2|1))
	}
	for _, m := range candidates {
		if want := new(big.Int).SetUint64(uint64(m)).ProbablyPrime(0); m.isPrime() != want {
			t.Errorf("%d: want %t", m, want)
		}
	}
}

func TestAMultipleOfTheUsualPrimesIsNotZero(t *testing.T) {
	product := big.NewInt(1)
	for i, m := range usualPrimes() {
		var p Program
		p.Reset()
		product.Mul(product, new(big.Int).SetUint64(uint64(m)))
		if found := p.Compare(Pair{Re: p.Whole(product)}, Pair{}, 0); found != Differ {
			t.Errorf("the first %d primes: got finding %d", i+1, found)
		}
	}
}
