package expr

import (
	"strings"
	"unicode/utf8"
)

// notation prints the kinds that lie beyond arithmetic and school algebra.
func (p *printer) notation(n *Node) {
	switch n.Kind {
	case PlusMinus:
		if len(n.Args) == 2 {
			p.binary(n)
			return
		}
		p.put("±", `\pm `)
		p.operand(n.Args[0], p.loose(n.Args[0], bindsBeside))
	case List:
		p.joined(n)
	case Ratio:
		p.separated(n.Args, " : ", " : ")
	case Factorial:
		p.operand(n.Args[0], p.binding(n.Args[0]) < bindsAtom)
		p.WriteByte('!')
	case Degrees:
		p.operand(n.Args[0], p.binding(n.Args[0]) < bindsAtom)
		p.put("°", `^{\circ}`)
	case Index:
		p.node(n.Args[0])
		p.script('_', n.Args[1])
	case Apply:
		p.apply(n)
	case Matrix:
		p.matrix(n, "bmatrix")
	case Determinant:
		p.apart()
		p.put("det", "")
		p.matrix(n.Args[0], "vmatrix")
	case Dots:
		p.put("…", `\ldots `)
	default:
		p.calculus(n)
	}
}

func (p *printer) separated(items []*Node, plain, latex string) {
	for i, item := range items {
		if i > 0 {
			p.put(plain, latex)
		}
		p.node(item)
	}
}

func (p *printer) joined(n *Node) {
	switch n.Name {
	case Braces:
		if p.latex {
			p.list(`\{`, n.Args, `\}`)
			return
		}
		p.list("{", n.Args, "}")
	case Union:
		p.separated(n.Args, " ∪ ", ` \cup `)
	case Commas:
		p.separated(n.Args, ", ", `,\ `)
	default:
		p.separated(n.Args, " "+n.Name+" ", `\text{ `+n.Name+` }`)
	}
}

// isShort reports whether n needs no brackets when typed as an exponent or a subscript.
func isShort(n *Node) bool {
	return n.Kind == Num || n.Kind == Const || n.Kind == Var && !strings.Contains(n.Name, "_")
}

// script prints a subscript or a superscript.
func (p *printer) script(mark byte, n *Node) {
	p.WriteByte(mark)
	if p.latex {
		p.braces(n)
		return
	}
	p.operand(n, !isShort(n))
}

var greekCommands = map[string]string{
	"α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "ε": "varepsilon", "ζ": "zeta", "η": "eta", "θ": "theta",
	"ι": "iota", "κ": "kappa", "λ": "lambda", "μ": "mu", "ν": "nu", "ξ": "xi", "ρ": "rho", "σ": "sigma", "τ": "tau",
	"υ": "upsilon", "φ": "phi", "χ": "chi", "ψ": "psi", "ω": "omega", "Δ": "Delta", "Ω": "Omega",
}

func (p *printer) letter(name string) {
	letter, subscript, _ := strings.Cut(name, "_")
	if p.wouldSpell(letter) {
		p.WriteByte(' ')
	}
	if p.latex && len(letter) > 1 && greekCommands[letter] != "" {
		letter = `\` + greekCommands[letter] + " "
	}
	p.WriteString(letter)
	if subscript != "" {
		p.put("_"+subscript, "_{"+subscript+"}")
	}
}

// wouldSpell reports whether the letter would finish a word that is read as
// something else, as i does after p.
func (p *printer) wouldSpell(letter string) bool {
	text := p.String()
	for from := len(text) - 1; from >= 0 && len(text)-from < longestName && isASCIILetter(rune(text[from])); from-- {
		word := strings.ToLower(text[from:] + letter)
		if _, named := names()[word]; named || word == Or || word == And || word == "of" || isAnswerWord(word) {
			return true
		}
	}
	return false
}

const longestName = len("unfactorable")

// builtIn holds the functions that KaTeX has a command for.
var builtIn = set(`sin cos tan sec csc cot sinh cosh tanh coth arcsin arccos arctan ln log exp gcd min max`)

// call prints a known function, raised to the power if there is one.
func (p *printer) call(n, power *Node) {
	if p.latex && p.symbolic(n) {
		return
	}
	p.apart()
	if builtIn[n.Name] {
		p.put(n.Name, `\`+n.Name)
	} else {
		p.put(n.Name, `\operatorname{`+n.Name+`}`)
	}
	args := n.Args
	if n.Name == "log" && len(args) == 2 {
		p.script('_', args[1])
		args = args[:1]
	}
	if power != nil {
		p.script('^', power)
	}
	p.list("(", args, ")")
}

// apart keeps a typed name from running into the letter before it.
func (p *printer) apart() {
	if last, _ := utf8.DecodeLastRuneInString(p.String()); !p.latex && isWordLetter(last) {
		p.WriteByte(' ')
	}
}

// symbolic prints the functions that are typeset with a sign and not a name.
func (p *printer) symbolic(n *Node) bool {
	switch {
	case n.Name == "floor", n.Name == "ceil":
		p.list(`\l`+n.Name+" ", n.Args, `\r`+n.Name+" ")
	case n.Name == "binom" && len(n.Args) == 2:
		p.WriteString(`\binom`)
		p.braces(n.Args[0])
		p.braces(n.Args[1])
	case n.Name == "perm" && len(n.Args) == 2:
		p.WriteString("{}")
		p.script('_', n.Args[0])
		p.WriteByte('P')
		p.script('_', n.Args[1])
	default:
		return false
	}
	return true
}

func (p *printer) apply(n *Node) {
	switch letter, inverse := strings.CutSuffix(n.Name, "^-1"); {
	case strings.Contains(n.Name, "∘"):
		p.put("("+n.Name+")", "("+strings.ReplaceAll(n.Name, "∘", ` \circ `)+")")
	case n.Name == "det":
		p.apart()
		p.put("det", `\det`)
	case inverse:
		p.letter(letter)
		p.put("^-1", "^{-1}")
	default:
		letter = strings.TrimRight(n.Name, "'")
		p.letter(letter)
		p.WriteString(n.Name[len(letter):])
	}
	p.list("(", n.Args, ")")
}

func (p *printer) matrix(n *Node, environment string) {
	p.put("[[", `\begin{`+environment+`} `)
	for i, row := range n.Args {
		if i > 0 {
			p.put("], [", ` \\ `)
		}
		p.separated(row.Items(), ", ", " & ")
	}
	p.put("]]", ` \end{`+environment+`}`)
}
