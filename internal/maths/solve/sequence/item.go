package sequence

import (
	"slices"
	"strings"

	"meno/internal/maths/expr"
	"meno/internal/maths/solve/task"
)

// item is a piece of a problem, with "the 5th term" or "the first 3 terms" as one word and its count.
type item struct {
	task.Piece
	word  string
	count int
}

// plainly evens out the ways of typing a position: "10th", "$10^{th}$", "$n$th" and "an =".
var plainly = task.Respelling(
	`\$?\b(\d+|n)\$?(?:\^\{?(?:\\text\{)?|-)?(?:st|nd|rd|th)\b\}*\$?`, "${1}th",
	`(\d)th\b`, "${1} th",
	`\b([atu])n ?=`, "${1}_n=",
	`\b([atuS])(\d+)\b`, "${1}_{${2}}",
	`\+-`, "-",
	`\(example:[^)]*\)`, "",
)

var ordinals = strings.Fields(`first second third fourth fifth sixth seventh eighth ninth tenth
	eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth`)

func ordinal(word string) int {
	if i := slices.Index(strings.Fields("thirtieth fortieth fiftieth sixtieth seventieth eightieth ninetieth hundredth"), word); i >= 0 {
		return 10 * (i + 3)
	}
	return slices.Index(ordinals, word) + 1
}

func itemsOf(g task.Gist) []item {
	var items []item
	for i := 0; i < len(g); {
		next, length := itemAt(g[i:])
		items, i = append(items, next), i+length
	}
	return items
}

func itemAt(g task.Gist) (it item, length int) {
	it = item{Piece: g[0], word: g[0].Word}
	starts := func(shape string) bool {
		length = len(strings.Fields(shape))
		return length <= len(g) && g[:length].Is(shape)
	}
	counted := func(word string, n *expr.Node, more int) (item, int) {
		count, ok := position(n)
		if !ok || count+more == 0 {
			word = "unknown"
		}
		return item{task.Piece{Mark: it.Mark}, word, count + more}, length
	}
	switch n := it.Node; {
	case starts("# th term"):
		return counted("term", n, 0)
	case starts("# th sum"):
		return counted("partial", n, 0)
	case starts("first # term"):
		return counted("first", g[1].Node, 0)
	case starts("first # counting|odd|even"):
		length--
		return counted("first", g[1].Node, 0)
	case starts("first ~ term"): // "the first n terms"
		return item{Piece: task.Piece{Mark: it.Mark}, word: "given"}, length
	case starts("next # term"):
		return counted("next", g[1].Node, 0)
	case starts("next term"), starts("term next"), starts("next"):
		return counted("next", number(1), 0)
	case ordinal(it.word) > 0 && starts(it.word+" term"):
		return counted("term", number(ordinal(it.word)), 0)
	case ordinal(g.Word(1)) > 0 && starts("# "+g.Word(1)+" term") && it.Span.Worded:
		return counted("term", n, ordinal(g[1].Word))
	case starts("# term") && n.Kind == expr.Frac && it.Span.Worded: // "twenty-fifth" reads as a fraction
		if n.Args[0].Is(1) {
			return counted("term", n.Args[1], 0)
		}
		return counted("term", expr.New(expr.Add, n.Args...), 0)
	case starts("# term") && g[1].Mark == "":
		return counted("first", n, 0)
	case n != nil && expr.Equal(n, expr.Infinity):
		it.word, it.Node = "infinity", nil
	case it.word == "term":
		it.word = "of"
	}
	return it, 1
}

// termOf reads a_5, a_(n - 1) or a(n) as a letter and a position.
func termOf(n *expr.Node) (letter string, place *expr.Node, ok bool) {
	switch {
	case n.Kind == expr.Index:
		return n.Args[0].Name, n.Args[1], true
	case n.Kind == expr.Apply && len(n.Args) == 1 && len(n.Name) == 1:
		return n.Name, n.Args[0], true
	case n.Kind == expr.Mul && n.Style == expr.Implicit && n.Args[0].Kind == expr.Var && n.Args[1].Bracketed && n.Args[1].IsWhole():
		return n.Args[0].Name, n.Args[1], true
	case n.Kind == expr.Var:
		letter, subscript, found := strings.Cut(n.Name, "_")
		if !found {
			return "", nil, false
		}
		place, err := expr.Parse(subscript, expr.DefaultLimits)
		return letter, place, err == nil
	default:
		return "", nil, false
	}
}
