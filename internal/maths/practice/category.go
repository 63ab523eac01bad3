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
	{"quadratics", "Quadratics"},
	{"rational", "Rational expressions"},
	{"functions", "Functions"},
	{"complex", "Complex numbers"},
	{"logarithms", "Logarithms and exponentials"},
	{"sequences", "Sequences and series"},
	{"trigonometry", "Trigonometry"},
	{"calculus", "Calculus"},
}
