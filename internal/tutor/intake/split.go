package intake

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
)

// MostProblems is as many as a learner is given to pick from.
const MostProblems = 30

var (
	// label is the "1.", "(b)" or "Q3:" before a problem.
	label = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)(?:^|\s)((?:q|question |problem |exercise )(\d{1,2})[.):]?|\(?(\d{1,2}|[a-h])\)|(\d{1,2}|[a-h])\.)\s`)
	})
	boundary = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)\s*(?:\n|;|[.?] +|\b(?:and )?(?:also|then)\b,?)\s*`)
	})
)

// Split gives the separate problems in a text, or nil if code cannot tell that there are several.
func Split(text string, limits expr.Limits) []string {
	items := labelled(text, limits)
	if len(items) < 2 {
		items = unlabelled(text, limits)
	}
	if len(items) < 2 || isSystem(items, limits) {
		return nil
	}
	return items[:min(len(items), MostProblems)]
}

// Unnumbered takes the labels off a system's equations, which would be read as factors. Any other text is left alone.
func Unnumbered(text string, limits expr.Limits) string {
	if stem, items := byLabels(text); len(items) > 1 && isSystem(items, limits) {
		return strings.TrimSpace(stem + "\n" + strings.Join(items, "\n"))
	}
	return text
}

// byLabels cuts a text at labels that count up. The stem is what stands before the first.
func byLabels(text string) (stem string, items []string) {
	var marks [][]int
	var last string
	for _, m := range label().FindAllStringSubmatchIndex(text, -1) {
		name := strings.ToLower(string(label().ExpandString(nil, "$2$3$4", text, m)))
		before := strings.TrimRight(text[:m[2]], " \t")
		// In mid-line, "3." ends a sentence and "3)" may close a bracket.
		stands := before == "" || strings.HasSuffix(before, "\n") || m[8] < 0 && strings.Count(before, "(") <= strings.Count(before, ")") ||
			len(marks) > 0 && !strings.Contains(text, "\n") && !strings.ContainsAny(before[len(before)-1:], "+-*/=×÷<>") || strings.HasSuffix(before, ":")
		if stands && (last == "" || name == after(last)) {
			marks, last = append(marks, m[2:4]), name
		}
	}
	if len(marks) < 2 {
		return "", nil
	}
	items = make([]string, len(marks))
	for i, mark := range marks {
		end := len(text)
		if i+1 < len(marks) {
			end = marks[i+1][0]
		}
		items[i] = strings.Trim(text[mark[1]:end], " \t\r\n,;")
	}
	return strings.TrimSpace(text[:marks[0][0]]), items
}

// labelled gives each labelled item the words of the stem, if it needs them.
func labelled(text string, limits expr.Limits) []string {
	stem, items := byLabels(text)
	if isSystem(items, limits) || !areTasks(stem, items, limits) {
		return nil
	}
	for i, item := range items {
		if whole := strings.TrimSpace(stem + " " + item); isWorkable(whole, limits) || !isWorkable(item, limits) {
			items[i] = whole
		}
	}
	return items
}

func after(name string) string {
	if n, err := strconv.Atoi(name); err == nil {
		return strconv.Itoa(n + 1)
	}
	return string(name[0] + 1)
}

// areTasks tells problems from the options of a multiple-choice question, and from a puzzle's numbered clues.
func areTasks(stem string, items []string, limits expr.Limits) bool {
	if strings.HasSuffix(stem, "?") || slices.Contains(items, "") {
		return false
	}
	return !slices.ContainsFunc(items, func(item string) bool {
		return !asks(item) && !isWorkable(item, limits) && (stem == "" && !hasOperation(item, limits) || stem != "" && !isWorkable(stem+" "+item, limits) && (!asks(stem) || !hasOperation(item, limits)))
	})
}

// unlabelled takes lines or sentences that the engine can each work alone, and paragraphs that each ask something.
func unlabelled(text string, limits expr.Limits) []string {
	paragraphs := pieces(strings.Split(strings.ReplaceAll(text, "\r", ""), "\n\n"))
	if len(paragraphs) > 1 && !slices.ContainsFunc(paragraphs, func(p string) bool { return !isWorkable(p, limits) && !isStory(p, limits) }) {
		return paragraphs
	}
	if strings.Contains(text, `\begin`) {
		return nil
	}
	items := pieces(boundary().Split(text, MostProblems+1))
	if len(items) == 1 && !isWorkable(text, limits) {
		items = pieces(strings.SplitN(text, ", ", MostProblems+1))
	}
	if len(items) < 2 || slices.ContainsFunc(items, func(item string) bool { return !isWorkable(item, limits) }) {
		return nil
	}
	return items
}

func pieces(texts []string) []string {
	var kept []string
	for _, text := range texts {
		if text = strings.TrimSpace(text); text != "" {
			kept = append(kept, text)
		}
	}
	return kept
}

// isSystem finds equations that share several unknowns, which are one problem however they are set out.
func isSystem(items []string, limits expr.Limits) bool {
	var letters []string
	for _, item := range items {
		r := solve.Understand(item, limits)
		nodes := r.Nodes()
		if len(nodes) != 1 || !nodes[0].IsEquation() || r.For != "" || len(r.Wanted) > 0 {
			return false
		}
		if own := nodes[0].Letters(); len(own) > len(letters) {
			letters = own
		}
	}
	return len(letters) > 1 && len(items) <= len(letters)+1
}

func isWorkable(text string, limits expr.Limits) bool {
	_, err := solve.Read(text, limits)
	return err == nil
}

func isStory(text string, limits expr.Limits) bool {
	return asks(text) && Refusal(text, limits).Reason == solve.Story
}

func hasOperation(text string, limits expr.Limits) bool {
	return slices.ContainsFunc(expr.Scan(text, limits).Spans, func(s expr.Span) bool {
		return s.Err == nil && !s.Worded && !s.Node.IsNumeral() && len(s.Node.Args) > 0
	})
}

var choice = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:(?:lets|let us|i|ill|id|can we|do|try|start|with|pick|choose|want|like|to|the|number|no|problem|question|part|q) ?)*?(\d{1,2}|[a-h]|\pL{3,})(?:st|nd|rd|th)?(?: one| problem| question)?(?: please| first)?$`)
})

// Pick reads which problem a learner chose: by its number, its letter, its place or its text.
func Pick(problems []string, text string) (index int, ok bool) {
	if i := slices.Index(problems, strings.TrimSpace(text)); i >= 0 {
		return i, true
	}
	m := choice().FindStringSubmatch(strings.Join(words(text), " "))
	if m == nil {
		return 0, false
	}
	number, err := strconv.Atoi(m[1])
	switch {
	case m[1] == "last":
		number = len(problems)
	case err != nil && len(m[1]) == 1:
		number = int(m[1][0]-'a') + 1
	case err != nil:
		number = 1 + max(slices.Index(strings.Fields("first second third fourth fifth sixth seventh eighth ninth tenth"), m[1]),
			slices.Index(strings.Fields("one two three four five six seven eight nine ten"), m[1]))
	}
	return number - 1, number >= 1 && number <= len(problems)
}
