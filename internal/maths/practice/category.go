package practice

import (
	"slices"
)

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

// These are the categories of problems beyond the engine, which no skill generates.
var (
	Stories   = Category{"word-problems", "Word problems"}
	Arguments = Category{"reasoning", "Proofs and reasoning"}
	Other     = Category{"other", "Other maths"}
)

// AllCategories lists every category that a problem can have.
func AllCategories() []Category {
	return slices.Concat(Categories, []Category{Stories, Arguments, Other})
}

// CategoryName is what a learner sees for a category's id.
func CategoryName(id string) string {
	for _, c := range AllCategories() {
		if c.ID == id {
			return c.Name
		}
	}
	return id
}
