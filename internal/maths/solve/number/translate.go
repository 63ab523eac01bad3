package number

import (
	_ "embed"
	"slices"
	"sync"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/equation"
	"meno/internal/maths/solve/simplify"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	writeExpression = wording.Rule("words-as-expression")
	writeStatement  = wording.Rule("words-as-equation")
	takenInOrder    = wording.Rule("subtraction-in-word-order")

	//go:embed phrases.txt
	phrases          string
	phraseVocabulary = sync.OnceValue(func() task.Vocabulary { return task.NewVocabulary(phrases) })
)

// inWords asks for a phrase in symbols, and then works it unless only that was wanted.
func inWords(r *task.Request, _ task.Gist) *task.Task {
	all := phraseVocabulary().Gist(r)
	g := withoutInstruction(all)
	if _, agree := g.Unit(); !agree || len(g) < 2 {
		return nil
	}
	// "Find the square: (x + 3)²" names what is already written.
	if len(g) == 2 && g.Word(0) == "square" && g[1].Node != nil && g[1].Node.Kind == expr.Pow && !r.HasWord("of") {
		return nil
	}
	letter := "n"
	if letters := listOf(append(g.Nodes(), expr.Int(0))...).Letters(); len(letters) > 0 {
		if letter = letters[0]; g.Has("number") && len(letters) > 1 {
			return nil
		}
	}
	p := phrase{g: g, letter: letter}
	n, translates := p.statement(), all.Has("translate")
	// "The sum of 3 and 4" needs no more than simplifying.
	if subject, _ := r.Subject(); n == nil || !translates && (p.worded == 0 || len(g) == 4 && subject != nil && n.Kind != expr.Relation && !g.Has("between")) {
		return nil
	}
	if algebra.Fits(n, r.Limits.Digits) != nil || n.Kind == expr.Relation && !n.HasKind(expr.Var) {
		return nil
	}
	s := step.Change(writeExpression, listOf(append(g.Nodes(), expr.Letter(letter))[:max(1, len(g.Nodes()))]...), n)
	slips := []step.Slip{step.Slipped(takenInOrder, (&phrase{g: g, letter: letter, inOrder: true}).statement())}
	only := translates && !all.Has("solve")
	if n.Kind == expr.Relation {
		s.Rule = writeStatement
		return statementTask(s, slips, only)
	}
	first := expressionStage(s)
	if only || simplify.Finished(n, r.Assume) {
		return task.Staged("algebra-in-words", slips, first)
	}
	return task.Staged("algebra-in-words", slips, first, simplify.Stage(n, nil, r.Assume))
}

// withoutInstruction drops the verbs before and after the phrase, and the n of "find n".
func withoutInstruction(g task.Gist) task.Gist {
	isInstruction := func(p task.Piece) bool { return p.Word == "translate" || p.Word == "solve" || p.Word == "if" }
	if last := len(g) - 1; last > 1 && g.Word(last-1) == "solve" && g[last].Node != nil && g[last].Node.Kind == expr.Var {
		g = g[:last]
	}
	if len(g) > 2 && g.Word(0) == "solve" && g[1].Node != nil && g[1].Node.Kind == expr.Var && (g.Word(2) == "if" || g[2].Mark == ".") {
		g = g[2:]
	}
	for len(g) > 0 && isInstruction(g[0]) {
		g = g[1:]
	}
	for len(g) > 0 && isInstruction(g[len(g)-1]) {
		g = g[:len(g)-1]
	}
	return g
}

// inLetterOf lets a learner choose their own letter for "a number".
func inLetterOf(want, claim *expr.Node) *expr.Node {
	own, theirs := want.Letters(), claim.Letters()
	if len(own) != 1 || len(theirs) != 1 {
		return claim
	}
	return claim.Substitute(map[string]*expr.Node{theirs[0]: expr.Letter(own[0])})
}

func expressionStage(s step.Step) task.Stage {
	stage := task.AskValue(s)
	relate := stage.Relate
	stage.Relate = func(line, claim *expr.Node) task.Standing {
		standing := relate(line, inLetterOf(s.Result, claim))
		if standing.Fit == task.Follows && claim.IsNumeral() && !expr.Equal(claim, s.Result) && claim.Kind != expr.Frac {
			return task.Standing{Fit: task.Aside}
		}
		return standing
	}
	stage.AnyLetters = true
	return stage
}

func statementTask(s step.Step, slips []step.Slip, only bool) *task.Task {
	letters := s.Result.Letters()
	if only || len(letters) != 1 {
		return task.Staged("algebra-in-words", slips, setUp(s))
	}
	solving, ok := equation.Stage(s.Result, letters[0])
	if !ok {
		return nil
	}
	solving.AnyLetters = true
	relate := solving.Relate
	solving.Relate = func(line, claim *expr.Node) task.Standing {
		claim = inLetterOf(s.Result, claim)
		standing := relate(line, claim)
		if standing.Line == nil {
			standing.Line = claim
		}
		return standing
	}
	t := task.Staged("algebra-in-words", slips, setUp(s), solving)
	t.Kind = task.Solve
	return t
}

// setUp asks for a statement. Its solution is true, but is not that statement.
func setUp(s step.Step) task.Stage {
	stage := task.Ask(s, nil)
	stage.AnyLetters = true
	stage.Relate = func(_, claim *expr.Node) task.Standing {
		claim = inLetterOf(s.Result, claim)
		like := func(n *expr.Node) bool { return solution.Equivalent(n, claim, algebra.EitherWay) == algebra.Yes }
		isSide := func(side *expr.Node) bool { return side.HasKind(expr.Var) && algebra.Same(side, claim) == algebra.Yes }
		solved := func(n *expr.Node) bool {
			return n.Kind != expr.Relation || slices.ContainsFunc(n.Args, func(side *expr.Node) bool { return side.Kind == expr.Var }) &&
				slices.ContainsFunc(n.Args, (*expr.Node).IsNumeral)
		}
		switch truth := solution.Equivalent(s.Result, claim, algebra.EitherWay); {
		case truth == algebra.Yes && (!solved(claim) || solved(s.Result)):
			return task.Standing{Fit: task.Follows, Line: s.Result}
		case truth == algebra.Yes, slices.ContainsFunc(s.Result.Args, isSide):
			return task.Standing{Fit: task.Aside}
		case truth == algebra.No:
			return task.Standing{Fit: task.Differs, Like: like}
		default:
			return task.Standing{Fit: task.Unclear, Note: "Write both sides, with a sign between them."}
		}
	}
	return stage
}
