package task

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"meno/internal/maths/expr"
)

// Is reports whether the whole gist has any of the shapes. A shape lists a word
// for each piece, or "#" for a constant, "%" for a percent, ":" for a ratio and
// "~" for any maths. "a|b" is either; a last "?" is maybe, and "*" any number.
func (g Gist) Is(shapes ...string) bool {
	return slices.ContainsFunc(shapes, func(shape string) bool { return g.fits(strings.Fields(shape)) })
}

func (g Gist) fits(shape []string) bool {
	if len(shape) == 0 {
		return len(g) == 0
	}
	choices := strings.TrimRight(shape[0], "?*")
	if choices != shape[0] && g.fits(shape[1:]) {
		return true
	}
	if len(g) == 0 || !slices.ContainsFunc(strings.Split(choices, "|"), g[0].is) {
		return false
	}
	if strings.HasSuffix(shape[0], "*") {
		return g[1:].fits(shape)
	}
	return g[1:].fits(shape[1:])
}

func (p Piece) is(what string) bool {
	switch {
	case p.Node == nil: // a stray "#" or "%" in the text is no maths
		return p.Word == what && !slices.Contains([]string{"#", "%", ":", "~"}, what)
	case p.Node.Kind == expr.Percent:
		return what == "%" || what == "~"
	case p.Node.Kind == expr.Ratio:
		return what == ":" || what == "~"
	default:
		return what == "~" || what == "#" && IsConstant(p.Node)
	}
}

// IsConstant reports whether n is one number, or a calculation that gives one.
func IsConstant(n *expr.Node) bool {
	others := []expr.Kind{expr.Var, expr.Words, expr.Relation, expr.Tuple, expr.PlusMinus, expr.List, expr.Ratio, expr.Matrix, expr.Dots}
	return !n.Has(func(m *expr.Node) bool { return slices.Contains(others, m.Kind) || expr.Equal(m, expr.Infinity) })
}

// Has reports whether any of the words is used.
func (g Gist) Has(words ...string) bool {
	return slices.ContainsFunc(g, func(p Piece) bool { return slices.Contains(words, p.Word) })
}

// Without drops the words.
func (g Gist) Without(words ...string) Gist {
	return slices.DeleteFunc(slices.Clone(g), func(p Piece) bool { return slices.Contains(words, p.Word) })
}

// Word is the word at i, and is empty for maths and beyond either end.
func (g Gist) Word(i int) string {
	if i < 0 || i >= len(g) {
		return ""
	}
	return g[i].Word
}

// Nodes lists the maths in order.
func (g Gist) Nodes() []*expr.Node {
	var nodes []*expr.Node
	for _, p := range g {
		if p.Node != nil {
			nodes = append(nodes, p.Node)
		}
	}
	return nodes
}

// Unit is the unit that all of the maths has, if any has one. It fails for mixed units.
func (g Gist) Unit() (unit string, ok bool) {
	for _, p := range g {
		switch {
		case p.Span == nil || p.Span.Unit == "":
		case unit != "" && p.Span.Unit != unit:
			return "", false
		default:
			unit = p.Span.Unit
		}
	}
	return unit, true
}

var thousands = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\D*\d{1,3}(,\d{3})+(\.\d+)?$`) })

// List reads the maths as a list of numbers, in which "4,6" is two of them and
// "1,200, 950" is too. It is nil where a comma could be taken either way.
func (g Gist) List(r *Request) []*expr.Node {
	g = slices.DeleteFunc(slices.Clone(g), func(p Piece) bool { return p.Node == nil })
	if len(g) == 1 && (g[0].Node.Kind == expr.List || g[0].Node.Kind == expr.Tuple) {
		g[0].Node = expr.Join(expr.Braces, g[0].Node.Args...)
	}
	spaced, bare := false, len(g) == 1
	for i := 1; i < len(g); i++ {
		if from, to := g[i-1].Span.End, g[i].Span.Start; from <= to && to <= len(r.Text) {
			gap := strings.ReplaceAll(r.Text[from:to], "$", "")
			spaced, bare = spaced || strings.Contains(gap, ", "), bare || gap == ","
		}
	}
	var list []*expr.Node
	for _, p := range g {
		typed := r.Text[p.Span.Start:p.Span.End]
		grouped := thousands().MatchString(typed)
		switch {
		case p.Node.Kind == expr.List:
			list = append(list, p.Node.Args...)
		case p.Span.Worded || !strings.Contains(typed, ","), grouped && (spaced && !bare || strings.Contains(typed, ",0")):
			list = append(list, p.Node)
		case spaced, grouped && !bare:
			return nil
		default:
			for item := range strings.SplitSeq(typed, ",") {
				n, err := expr.Parse(item, r.Limits)
				if err != nil {
					return nil
				}
				list = append(list, n)
			}
		}
	}
	return list
}
