package geometry

import (
	"cmp"
	"slices"
	"strings"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/task"
)

// figure is what a problem says about its shape.
type figure struct {
	shape    string
	measures []measure
	wanted   string
	// pi is the value to use for π, and unit the one that the answer is wanted in.
	pi   *expr.Node
	unit string
}

// measure is a number with what it measures. A bare number is a "side".
type measure struct {
	name  string
	value *expr.Node
	unit  string
	// converted is the number as it was given, if that was in another unit than the answer's.
	converted *expr.Node
}

var (
	shapes = strings.Fields(`square rectangle triangle right-triangle equilateral parallelogram trapezium circle semicircle
		cube cuboid prism triangular-prism cylinder cone sphere pyramid square-pyramid`)
	quantities = strings.Fields("area perimeter volume surface")
	lengths    = strings.Fields("length width height depth base side other radius diameter slant hypotenuse leg diagonal base-area angle other-angle")
	adjectives = map[string]string{"long": "length", "wide": "width", "high": "height", "deep": "depth", "across": "diameter", "each": "side"}
	letters    = map[string]string{
		"l": "length", "w": "width", "h": "height", "b": "base", "s": "side", "r": "radius", "d": "diameter", "c": "hypotenuse",
		"A": "area", "P": "perimeter", "C": "perimeter", "V": "volume",
	}
)

// readFigure gives nil unless every word is known, and just one thing is asked for.
func readFigure(r *task.Request) *figure {
	f := &figure{}
	g := f.withoutPi(vocabulary().Gist(r.Respelled(plainly)))
	g = slices.DeleteFunc(g, func(p task.Piece) bool { return p.Node != nil && p.Span.Worded && isCount(g, p) })
	var asked []string
	name, unused := "", false
	for i, p := range g {
		switch word := nameOf(g, i); {
		case slices.Contains(shapes, word):
			if !f.takeShape(g, i) {
				return nil
			}
		case slices.Contains(quantities, word), slices.Contains(lengths, word):
			if unused {
				asked = append(asked, name)
			}
			name, unused = word, true
		case p.Node != nil:
			m, own := measureAt(g, i)
			if !own && name != "" && (unused || !slices.Contains(quantities, name)) && (g.Word(i-1) != "a" || !unused) && !isAsked(g, i, name) {
				m.name, unused = name, false
			}
			unused = unused && (name != "angle" || m.name != name)
			f.measures = append(f.measures, m)
		case millimetres[word] != nil:
			f.unit = word
		case word == "find" && !unused:
			name = ""
		case !slices.Contains([]string{"find", "a", "by", "exact", "×"}, word) && adjectives[word] == "":
			return nil
		}
	}
	if unused {
		asked = append(asked, name)
	}
	if !f.settle(asked) || !f.inOneUnit() {
		return nil
	}
	return f
}

// isCount finds the "two" of "two angles" and the "one" of "one leg".
func isCount(g task.Gist, p task.Piece) bool {
	i := slices.Index(g, p)
	return (p.Node.Is(1) || p.Node.Is(2)) && p.Span.Unit == "" && slices.Contains([]string{"angle", "leg", "side", "base"}, g.Word(i+1)) && g[i+1].Mark == ""
}

// isAsked finds the area of "area of 5 by 3 rectangle", which the number does not measure.
func isAsked(g task.Gist, i int, name string) bool {
	return (slices.Contains(quantities, name) || name == "diagonal") && (g.Word(i+1) == "by" || g.Word(i-1) == "by" || g.Word(i+1) == "square" && g[i+1].Mark == "")
}

// nameOf is a piece's word, or what a lone letter stands for.
func nameOf(g task.Gist, i int) string {
	switch n := g[i].Node; {
	case n != nil && n.Kind == expr.Var:
		return letterName(g, n.Name)
	case g[i].Word == "a" && g.Word(i-1) == "find" && i == len(g)-1:
		return letterName(g, "a")
	default:
		return g[i].Word
	}
}

func letterName(g task.Gist, letter string) string {
	if (letter == "a" || letter == "b") && (g.Has("hypotenuse") || g.Has("right-triangle") && !g.Has("area")) {
		return "leg"
	}
	if g.Has("angle") {
		return "other-angle"
	}
	if letter == "a" && g.Has("trapezium") {
		return "base"
	}
	return letters[letter]
}

func (f *figure) takeShape(g task.Gist, i int) bool {
	switch word := g[i].Word; {
	case word == "square" && millimetres[g.Word(i+1)] != nil: // "in square cm"
	case f.shape == "", f.shape == word, f.shape == "triangle" && word == "right-triangle":
		f.shape = word
	default:
		return f.shape == "right-triangle" && word == "triangle"
	}
	return true
}

// measureAt reports whether the number says for itself what it measures, as "r = 5" and "5 cm long" do.
func measureAt(g task.Gist, i int) (m measure, own bool) {
	m = measure{name: "side", value: g[i].Node, unit: g[i].Span.Unit}
	if n := m.value; n.IsEquation() && len(n.Args) == 2 && n.Args[0].Kind == expr.Var {
		m.name, m.value = letterName(g, n.Args[0].Name), n.Args[1]
		return m, !slices.Contains(lengths, g.Word(i-1)) && !slices.Contains(quantities, g.Word(i-1))
	}
	if m.value.Kind == expr.Degrees {
		m.name, m.value = "angle", m.value.Args[0]
		return m, true
	}
	if name := adjectives[g.Word(i+1)]; name != "" && (name != "length" || !slices.Contains(lengths, g.Word(i-1))) {
		m.name = name
		return m, true
	}
	return m, false
}

// withoutPi notes "π = 3.14", "take π as 22/7" and "use 3.14 for π", and drops "in terms of π".
func (f *figure) withoutPi(g task.Gist) task.Gist {
	isValue := func(n *expr.Node) bool {
		v, ok := algebra.Float(n)
		return ok && v >= 3 && v < 3.15 && !n.Has(isPi)
	}
	var rest task.Gist
	for i := 0; i < len(g); i++ {
		n, last := g[i].Node, len(rest)-1
		switch {
		case n != nil && n.Kind == expr.Relation && isPi(n.Args[0]) && isValue(n.Args[1]):
			f.pi = n.Args[1]
		case (n == nil || !isPi(n)) && g[i].Word != "pi":
			rest = append(rest, g[i])
		case g.Word(i-1) == "exact":
		case i+1 < len(g) && g[i+1].Node != nil && isValue(g[i+1].Node):
			i++
			f.pi = g[i].Node
		case last >= 0 && rest[last].Node != nil && isValue(rest[last].Node):
			f.pi, rest = rest[last].Node, rest[:last]
		default:
			rest = append(rest, g[i])
		}
	}
	return rest
}

// settle fixes what is wanted, and the shape where the other words imply it.
func (f *figure) settle(asked []string) bool {
	if asked = slices.Compact(asked); len(asked) > 1 { // "the length of the hypotenuse"
		asked = slices.DeleteFunc(asked, func(name string) bool { return name == "length" })
	}
	if len(asked) > 1 { // "the length of side c"
		asked = slices.DeleteFunc(asked, func(name string) bool { return name == "side" })
	}
	if len(asked) != 1 {
		return false
	}
	f.wanted = asked[0]
	has := func(name string) bool {
		return f.wanted == name || slices.ContainsFunc(f.measures, func(m measure) bool { return m.name == name })
	}
	switch {
	case has("hypotenuse") && (f.shape == "" || f.shape == "triangle"):
		f.shape = "right-triangle"
	case f.shape == "" && len(f.measures) == 1 && !has("volume") && !has("surface") && (has("radius") || has("diameter")):
		f.shape = "circle"
	}
	return !slices.ContainsFunc(f.measures, func(m measure) bool {
		sign, sure := algebra.Sign(m.value)
		return !task.IsConstant(m.value) || m.value.HasKind(expr.Percent) || !sure || sign <= 0
	})
}

// values lists the numbers as the problem gives them.
func (f *figure) values() []*expr.Node {
	var values []*expr.Node
	for _, m := range f.measures {
		values = append(values, cmp.Or(m.converted, m.value))
	}
	return values
}
