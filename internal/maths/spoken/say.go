// Package spoken turns written maths into the words that a teacher would say, and such words back into maths.
package spoken

import (
	"regexp"
	"strings"

	"meno/internal/maths/expr"
)

// Say puts one piece of maths, typed or in LaTeX, into English words. Numbers stay as digits, which any voice can read.
func Say(maths string, limits expr.Limits) string {
	if n, err := expr.Parse(maths, limits); err == nil && !strings.Contains(maths, `\text`) && !strings.Contains(maths, `\mathrm`) {
		return strings.Join(strings.Fields(strings.ReplaceAll(say(n), " ,", ",")), " ")
	}
	return bySymbol(maths)
}

var names = map[string]string{
	"=": "equals", "≠": "is not equal to", "<": "is less than", "≤": "is less than or equal to", ">": "is greater than", "≥": "is greater than or equal to",
	"inf": "infinity", "sin": "sine", "cos": "cosine", "tan": "tangent", "sec": "secant", "csc": "cosecant", "cot": "cotangent",
	"ln": "the natural log", "gcd": "the highest common factor", "lcm": "the lowest common multiple",
	"α": "alpha", "β": "beta", "γ": "gamma", "θ": "theta", "λ": "lambda", "μ": "mu", "π": "pi", "φ": "phi", "ω": "omega",
	// In lower case a voice says "uh".
	"a": "A", expr.Commas: ",", expr.Braces: ",", expr.Union: "union",
}

func name(symbol string) string {
	if word, ok := names[symbol]; ok {
		return word
	}
	return strings.NewReplacer("_", " sub ", "'", " prime", "^-1", " inverse", "∘", " after ").Replace(symbol)
}

// In a pattern, each % takes the next argument.
var patterns = map[expr.Kind]string{
	expr.Percent: "% percent", expr.Add: "% plus %", expr.Sub: "% minus %", expr.Div: "% divided by %", expr.Neg: "minus %",
	expr.Abs: "the absolute value of %,", expr.Factorial: "% factorial", expr.Degrees: "% degrees", expr.Index: "% sub %",
	expr.Bounded: "%, from % to %", expr.Limit: "the limit of %, as % tends to %", expr.Series: "the sum of %, as % goes from % to %",
	expr.Determinant: "the determinant of %", expr.Dots: "and so on",
}

func say(n *expr.Node) string {
	if n.Bracketed && isCompound(n) {
		return "open bracket, " + say(n.Bare()) + ", close bracket"
	}
	args := make([]string, len(n.Args))
	for i, arg := range n.Args {
		args[i] = say(arg)
	}
	if pattern, ok := patterns[n.Kind]; ok {
		for _, arg := range args {
			pattern = strings.Replace(pattern, "%", arg, 1)
		}
		return strings.TrimSuffix(pattern, ",")
	}
	switch n.Kind {
	case expr.Num:
		return n.String()
	case expr.Mixed:
		return args[0] + " and " + fraction(n.Args[1], n.Args[2])
	case expr.Frac:
		return fraction(n.Args[0], n.Args[1])
	case expr.Pow:
		return power(n.Args[0], n.Args[1])
	case expr.Root:
		return root(n.Args)
	case expr.Mul:
		return strings.Join(args, product(n))
	case expr.Relation:
		for i, sign := range n.Signs {
			args[i] += " " + name(string(sign))
		}
		return strings.Join(args, " ")
	}
	return sayOther(n, args)
}

func sayOther(n *expr.Node, args []string) string {
	switch n.Kind {
	case expr.PlusMinus:
		return strings.Join(args[:len(args)-1], "") + " plus or minus " + args[len(args)-1]
	case expr.Call, expr.Apply:
		if n.Name == "log" && len(args) == 2 {
			return "log base " + args[1] + " of " + whole(n.Args[0])
		}
		args[0] = whole(n.Args[0])
		return name(n.Name) + " of " + strings.Join(args, " and ")
	case expr.List:
		return strings.Join(args, " "+name(n.Name)+" ")
	case expr.Ratio:
		return strings.Join(args, " to ")
	case expr.Tuple:
		brackets := map[byte]string{'(': "bracket", ')': "bracket", '[': "square bracket", ']': "square bracket"}
		return "open " + brackets[n.Name[0]] + ", " + strings.Join(args, " comma ") + ", close " + brackets[n.Name[1]]
	case expr.Matrix:
		return "the matrix with rows " + strings.Join(args, "; ")
	case expr.Derivative:
		return strings.Join(append([]string{"the derivative of " + whole(n.Args[0]) + " with respect to " + args[1]}, args[2:]...), ", of order ")
	case expr.Integral:
		if len(args) == 4 {
			return "the integral from " + args[2] + " to " + args[3] + " of " + args[0] + ", d " + args[1]
		}
		return "the integral of " + args[0] + ", d " + args[1]
	}
	return name(n.Name)
}

func isCompound(n *expr.Node) bool {
	return len(n.Args) > 0 && n.Kind != expr.Call && n.Kind != expr.Apply && n.Kind != expr.Tuple
}

// whole brackets a sum, whose end could not otherwise be heard.
func whole(n *expr.Node) string {
	if n.IsSum() && !n.Bracketed {
		return "open bracket, " + say(n) + ", close bracket"
	}
	return say(n)
}

func product(n *expr.Node) string {
	switch last := n.Args[len(n.Args)-1]; {
	case n.Style == expr.Of:
		return " of "
	case n.Style == expr.Implicit && !last.Bracketed && n.Args[0].Kind != expr.Frac && n.Args[0].Kind != expr.Pow &&
		(last.Kind == expr.Var || last.Kind == expr.Const || last.Kind == expr.Pow && last.Args[0].Kind == expr.Var):
		return " "
	}
	return " times "
}

var ordinals = map[string]string{"2": "half", "3": "third", "4": "quarter", "5": "fifth", "6": "sixth", "7": "seventh", "8": "eighth", "9": "ninth", "10": "tenth"}

func fraction(top, bottom *expr.Node) string {
	switch part := ordinals[bottom.String()]; {
	case part == "" || top.Kind != expr.Num || !top.IsWhole():
		if bottom.Kind == expr.Mul && !bottom.Bracketed {
			return whole(top) + " over open bracket, " + say(bottom) + ", close bracket"
		}
		return whole(top) + " over " + whole(bottom)
	case top.Is(1):
		return "1 " + part
	default:
		return say(top) + " " + strings.Replace(part, "half", "halve", 1) + "s"
	}
}

func power(base, exponent *expr.Node) string {
	switch {
	case exponent.Is(2):
		return whole(base) + " squared"
	case exponent.Is(3):
		return whole(base) + " cubed"
	case exponent.Kind == expr.Mul || exponent.Kind == expr.Frac:
		return whole(base) + " to the power open bracket, " + say(exponent.Bare()) + ", close bracket"
	}
	return whole(base) + " to the power " + whole(exponent)
}

func root(args []*expr.Node) string {
	of := whole(args[0])
	if args[0].Kind == expr.Mul && !args[0].Bracketed {
		of = "open bracket, " + of + ", close bracket"
	}
	switch {
	case len(args) < 2 || args[1].Is(2):
		return "the square root of " + of
	case args[1].Is(3):
		return "the cube root of " + of
	}
	return "root " + say(args[1]) + " of " + of
}

var (
	simpleFraction = regexp.MustCompile(`\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}`)
	command        = regexp.MustCompile(`\\(?:text\w*|math\w+|operatorname|left|right|displaystyle|q?quad|begin\{\w+\}|end\{\w+\}|[,;! \\])|[{}&\\]`)
	symbols        = strings.NewReplacer(`^2`, " squared ", `^{2}`, " squared ", `^3`, " cubed ", `^{3}`, " cubed ", `^\circ`, " degrees ", `^{\circ}`, " degrees ",
		"^", " to the power ", "_", " ", `\times`, " times ", `\cdot`, " times ", `\div`, " divided by ", `\pm`, " plus or minus ", `\sqrt`, " the square root of ",
		`\rightarrow`, " gives ", `\to`, " gives ", `\approx`, " is about ", `\left`, " ", `\leq`, " is at most ", `\le`, " is at most ", `\geq`, " is at least ",
		`\ge`, " is at least ", `\neq`, " is not ", `\infty`, " infinity ", `\%`, " percent ",
		"+", " plus ", "-", " minus ", "−", " minus ", "=", " equals ", "<", " is less than ", ">", " is greater than ", "/", " over ")
)

// bySymbol reads what the engine cannot, such as chemistry, one sign at a time.
func bySymbol(maths string) string {
	return strings.Join(strings.Fields(command.ReplaceAllString(symbols.Replace(simpleFraction.ReplaceAllString(maths, " $1 over $2 ")), " ")), " ")
}
