package sequence

import (
	"slices"
	"strconv"

	"meno/internal/maths/expr"
	"meno/internal/maths/solve/task"
)

// question is what a problem says about a sequence, and what it asks.
type question struct {
	limits expr.Limits
	// stated is "arithmetic" or "geometric" where the problem says so, and gap the common difference or ratio.
	stated   string
	gap      *expr.Node
	positive bool
	// known holds terms by position. listed is set when they were written out, as a list or, if added, as a sum.
	known         map[int]*expr.Node
	listed, added bool
	// last is the final term, and count the number of terms.
	last  *expr.Node
	count int
	// endless is set for a sum that ends in dots, or is said to be infinite.
	endless bool

	// rule gives the term at place. named is set when the problem calls it a sequence's.
	rule, place *expr.Node
	named       bool
	letter      string
	sigma       *expr.Node

	wanted item
}

func readQuestion(r *task.Request) *question {
	q := &question{limits: r.Limits, known: map[int]*expr.Node{}, letter: "a", named: r.Mentions("sequence")}
	r = r.Respelled(plainly)
	items := itemsOf(vocabulary().Gist(r))
	var asked []item
	var list task.Gist
	var run []string
	asking := true
	for i := 0; i < len(items); i++ {
		it := items[i]
		asking = asking || it.Mark == "." || it.word == "find"
		switch it.word {
		case "find", "of", "expansion", "recursive":
			if it.word == "recursive" && asking {
				return nil
			}
		case "given":
			asking = false
		case "arithmetic", "geometric":
			if !q.takeKind(it.word) {
				return nil
			}
		case "counting", "odd", "even", "from":
			run = append(run, it.word)
		case "infinity":
			q.endless = true
		case "positive":
			q.positive = true
		case "term", "difference", "ratio", "nth", "formula", "last", "first", "next", "sum", "partial", "count":
			switch value := valueAfter(items, i); {
			case value != nil && value.IsEquation():
			case value != nil && q.takeValue(it, value):
				i++
			case asking || it.word == "first" && len(asked) > 0:
				asked = append(asked, it)
			}
		case "":
			if !q.takeMaths(it, &list, &asked) {
				return nil
			}
		default:
			return nil
		}
	}
	if len(run) > 0 && !q.takeRun(run, list.Nodes()) || len(run) == 0 && len(list) > 0 && !q.takeList(list.List(r)) || !q.settle(asked) {
		return nil
	}
	return q
}

// valueAfter finds the 3 of "the first term is 3", but not of "the 10th term: 3, 7, 11".
func valueAfter(items []item, i int) *expr.Node {
	j := i + 1
	for j < len(items) && slices.Contains([]string{"of", "arithmetic", "geometric"}, items[j].word) {
		j++
	}
	// "The 3rd term of an arithmetic sequence is 11": the value is brought next to its name.
	if j < len(items) && items[j].Node != nil && items[j].Node.IsNumeral() && items[j].Mark == "" && (j+1 == len(items) || items[j+1].Node == nil) {
		items[i+1], items[j] = items[j], items[i+1]
	}
	if i+1 == len(items) || items[i+1].Node == nil || items[i+1].Mark != "" {
		return nil
	}
	n := items[i+1].Node
	switch {
	case slices.Contains([]string{"first", "next", "sum", "partial", "count"}, items[i].word):
		return nil
	case task.IsConstant(n) && i+2 < len(items) && items[i+2].Node != nil && items[i+2].Node.IsNumeral() && items[i+2].Mark != ".":
		return nil
	default:
		return n
	}
}

// settle finds the one thing that is asked for.
func (q *question) settle(asked []item) bool {
	saysSum := slices.ContainsFunc(asked, func(it item) bool { return it.word == "sum" })
	summed := saysSum || q.added || q.sigma != nil
	for i, it := range asked {
		switch {
		case it.word == "first" && summed:
			asked[i].word = "partial"
		case it.word == "formula":
			asked[i].word = "nth"
		}
	}
	asked = slices.DeleteFunc(asked, func(it item) bool { return it.word == "sum" || it.word == "nth" && q.rule != nil })
	asked = slices.CompactFunc(asked, func(a, b item) bool { return a.word == b.word && a.count == b.count })
	switch {
	case len(asked) == 0 && summed:
		q.wanted = item{word: "sum"}
	case len(asked) == 1 && (!saysSum && q.sigma == nil || asked[0].word == "partial"):
		q.wanted = asked[0]
	default:
		return false
	}
	return true
}

// name is a_5.
func (q *question) name(i int) *expr.Node { return expr.Letter(q.letter + "_" + strconv.Itoa(i)) }
