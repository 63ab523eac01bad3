package photo

import (
	"slices"
	"strings"
	"time"

	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
	"meno/internal/safety"
)

const (
	// sureFrom is the confidence under which a photo is read again.
	sureFrom = 0.8
	// evenOdds is what a first reading with no confidence is worth, when a second has one.
	evenOdds = 0.5
)

// How an attempt ends, and who read. They are stored.
const (
	read      = "read"
	blank     = "blank"
	failed    = "failed"
	noModel   = "no_model"
	worrying  = "concern"
	fromModel = "model"
	fromPDF   = "pdf"
)

// reading is one attempt to read a photo.
type reading struct {
	second                 bool
	outcome, source, model string
	text, note             string
	confidence             *float64
	took                   time.Duration
	// concern is known only until the reading is stored.
	concern safety.Concern
}

func (r reading) sure() bool {
	return r.outcome == read && r.confidence != nil && *r.confidence >= sureFrom
}

// doubtful reports whether a first reading is worth a second look.
func (r reading) doubtful() bool { return r.outcome == read && r.source == fromModel && !r.sure() }

// supersedes reports whether a second reading is other maths than the first, and more to be trusted.
func (r reading) supersedes(first reading, limits expr.Limits) bool {
	if r.outcome != read || SameMaths(r.text, first.text, limits) || !isLegible(r.text, limits) && isLegible(first.text, limits) {
		return false
	}
	switch {
	case r.confidence == nil:
		// Some models never give one. The second look was shown the first, so it disagrees on purpose.
		return first.confidence == nil
	case first.confidence == nil:
		return *r.confidence > evenOdds
	default:
		return *r.confidence > *first.confidence
	}
}

func isLegible(text string, limits expr.Limits) bool {
	spans := expr.Scan(text, limits).Spans
	return len(spans) > 0 && !strings.Contains(text, "[?]") && !slices.ContainsFunc(spans, func(s expr.Span) bool { return s.Err != nil })
}

// SameMaths reports whether two texts set the same maths with the same instruction, however they are spelled
// and spaced. Equal values are not enough: 1 + 12 is not the problem 11 + 2.
func SameMaths(a, b string, limits expr.Limits) bool {
	x, y := solve.Understand(a, limits), solve.Understand(b, limits)
	sameSpan := func(s, t expr.Span) bool {
		if s.Node == nil || t.Node == nil {
			return sameWords(a[s.Start:s.End], b[t.Start:t.End])
		}
		return expr.Equal(s.Node, t.Node) && s.Lead == t.Lead && s.Unit == t.Unit
	}
	if !slices.EqualFunc(expr.Scan(a, limits).Spans, expr.Scan(b, limits).Spans, sameSpan) {
		return false
	}
	// Where the engine can work both, an instruction matters only if it changes what is wanted.
	p, errP := solve.Read(a, limits)
	q, errQ := solve.Read(b, limits)
	if errP == nil && errQ == nil {
		return expr.Equal(p.Answer(), q.Answer())
	}
	return slices.Equal(x.Verbs, y.Verbs) && slices.Equal(x.Terms, y.Terms)
}

func sameWords(a, b string) bool { return slices.Equal(strings.Fields(a), strings.Fields(b)) }
