package numeric

// residue is a quotient of polynomials with whole coefficients, at one point and
// modulo a prime. Each weight bounds both the degree and the bits of any coefficient.
type residue struct {
	top, bottom             uint64
	topWeight, bottomWeight float32
}

// identity is what arithmetic alone says of some differences.
type identity struct {
	zero    bool    // they vanish
	nonZero bool    // one does not
	opaque  bool    // a root or a function was taken as a new letter
	weight  float32 // of the heaviest polynomial that was taken to vanish
}

// identical finds out whether the differences vanish by the rules of fractions
// alone. That one does not is proved. That they do could be wrong only if a
// point drawn from 2^61 fell on one of a polynomial's few roots.
func (p *Program) identical(differences []Ref) identity {
	const heaviest, drawnPrimes = 1 << 32, 3
	r, primes := p.seed, usualPrimes()
	found := p.residues(primes[0], &r, differences)
	if found.weight > heaviest {
		found.zero = false
	}
	// No coefficient is a multiple of primes whose product is greater than it.
	if found.weight < float32(len(primes)*primeBits) {
		for i := 1; found.zero && i <= int(found.weight)/primeBits; i++ {
			found = p.residues(primes[i], &r, differences)
		}
		return found
	}
	for i := 0; found.zero && i < drawnPrimes; i++ {
		found = p.residues(r.prime(), &r, differences)
	}
	return found
}

// residues runs the program modulo m. It decides nothing if that divides by zero.
func (p *Program) residues(m modulus, r *random, differences []Ref) (found identity) {
	var room [usualSteps]residue
	values, salt := room[:0], r.next()
	p.spend(100 * len(p.steps))
	for _, s := range p.steps {
		if s.op == number {
			values = append(values, residue{p.numberModulo(m, s), 1, float32(p.digits(s)), 0})
			continue
		}
		a, b := &values[s.a], &values[s.b]
		if a.top == 0 && (s.op == Inv || s.op == power && s.k == 0) {
			return identity{}
		}
		v, rational := m.apply(s, a, b)
		if !rational {
			// Equal arguments give equal values, and nothing else is assumed.
			name := random(salt)
			name.absorb(uint64(s.k)<<8 | uint64(s.op)) //nolint:gosec // any bits will do for a hash
			name.absorb(m.quo(a.top, a.bottom))
			v = residue{name.next() % uint64(m), 1, 1, 0}
			found.opaque = found.opaque || s.op != letter
			found.weight = max(found.weight, 2*(a.topWeight+a.bottomWeight)+1)
		}
		values = append(values, v)
	}
	for _, d := range differences {
		found.nonZero = found.nonZero || values[d].top != 0
		found.weight = max(found.weight, values[d].topWeight)
	}
	found.zero = !found.nonZero
	return found
}

// usualSteps is room enough for most programs to run without allocating.
const usualSteps = 64

func (p *Program) numberModulo(m modulus, s step) uint64 {
	if s.k < 0 {
		return m.of(p.long[-s.k-1])
	}
	return uint64(s.k)
}

func (m modulus) apply(s step, a, b *residue) (v residue, rational bool) {
	const unbounded = 1 << 40 // keeps weights finite
	switch s.op {
	case add:
		v = residue{
			m.add(m.mul(a.top, b.bottom), m.mul(b.top, a.bottom)), m.mul(a.bottom, b.bottom),
			max(a.topWeight+b.bottomWeight, b.topWeight+a.bottomWeight) + 1, a.bottomWeight + b.bottomWeight,
		}
	case mul:
		v = residue{m.mul(a.top, b.top), m.mul(a.bottom, b.bottom), a.topWeight + b.topWeight, a.bottomWeight + b.bottomWeight}
	case power:
		k := uint64(max(s.k, 0))
		v = residue{m.pow(a.top, k), m.pow(a.bottom, k), float32(k) * a.topWeight, float32(k) * a.bottomWeight}
	case Neg:
		return residue{m.neg(a.top), a.bottom, a.topWeight, a.bottomWeight}, true
	case Inv:
		return residue{a.bottom, a.top, a.bottomWeight, a.topWeight}, true
	default:
		return v, false
	}
	v.topWeight, v.bottomWeight = min(v.topWeight, unbounded), min(v.bottomWeight, unbounded)
	return v, true
}
