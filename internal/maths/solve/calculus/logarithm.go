package calculus

import (
	"regexp"
	"slices"
	"sync"

	"meno/internal/maths/expr"
	"meno/internal/maths/solve/task"
)

var logWithNoBase = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:natural )?log([\s(|{\\^x])`) })

// withNaturalLogs reads a learner's log as ln, as many calculus books write it,
// unless the problem itself has a log.
func withNaturalLogs(r *task.Request, t *task.Task) *task.Task {
	isLog := func(n *expr.Node) bool { return n.Kind == expr.Call && n.Name == "log" }
	if t == nil || slices.ContainsFunc(r.Nodes(), func(n *expr.Node) bool { return n.Has(isLog) }) {
		return t
	}
	for i := range t.Stages {
		if t.Stages[i].Respell == nil {
			t.Stages[i].Respell = func(text string) string { return logWithNoBase().ReplaceAllString(text, "ln$1") }
		}
	}
	return t
}
