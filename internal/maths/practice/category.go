package practice

// Category is a shelf of skills.
type Category struct{ ID, Name string }

// Categories are in the order that school meets them.
var Categories = []Category{
	{"arithmetic", "Arithmetic"},
	{"fractions", "Fractions, decimals and percents"},
	{"number", "Number and ratio"},
	{"geometry", "Shapes and measures"},
	{"expressions", "Expressions and polynomials"},
	{"equations", "Equations"},
	{"inequalities", "Inequalities"},
	{"lines", "Lines and graphs"},
	{"systems", "Systems and matrices"},
	{"exponents", "Exponents and radicals"},
	{"factoring", "Factoring"},
	{"quadratics", "Quadratics and conics"},
	{"rational", "Rational expressions"},
	{"functions", "Functions"},
	{"complex", "Complex numbers"},
	{"logarithms", "Logarithms and exponentials"},
	{"sequences", "Sequences and series"},
	{"trigonometry", "Trigonometry"},
	{"calculus", "Calculus"},
}

// Stories is the category of word problems, which no skill generates.
var Stories = Category{"word-problems", "Word problems"}

// CategoryName is what a learner sees for a category's id.
func CategoryName(id string) string {
	for _, c := range append([]Category{Stories}, Categories...) {
		if c.ID == id {
			return c.Name
		}
	}
	return id
}
