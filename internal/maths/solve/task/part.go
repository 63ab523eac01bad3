package task

// notePart looks at the word s[i] for a request for only a part of the maths or
// of its answer: "the denominator of", "the first step", "the larger solution".
func (p *parser) notePart(s sentence, i int) {
	const (
		parts     = `term base exponent numerator denominator side step coefficient`
		choosers  = `positive negative larger smaller largest smallest greater greatest least`
		solutions = `solution root value zero`
	)
	finding := p.seeking && (len(p.Verbs) == 0 || p.Verbs[len(p.Verbs)-1] == "find")
	switch {
	case p.aside:
	case s.says(i, parts) && (finding || s.says(i+1, "of") && (s.says(i-2, "simplify") || s.says(i-3, "simplify")) && s.says(i, "numerator denominator side")):
		p.Part = !s.says(i+1, "and")
	case s.says(i-1, "the") && s.says(i+1, solutions) && !s.has("first"):
		p.Part = p.Part || s.says(i, choosers) || finding && s.says(i, "extraneous")
	}
}
