package exercise

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// Misconception is a wrong belief, with what it takes to play it with no model.
type Misconception struct {
	Belief, Truth, Defence, Concept string
	// About shows that a message is about it. Each is some words, or code between backticks.
	About       []string
	Ideas       []Idea
	Experiments []string
	// Reason is the right choice of choose-the-reason.
	Reason       string
	WrongReasons []string
	Mends        []Mend
	Line         int
}

// Idea is something that a good explanation says, and the words that show it.
type Idea struct {
	Text string
	Cues []string
}

// Mend is some lines of the peer's starter, and what they become.
type Mend struct {
	Faulty, Mended []string
	// at is the index of the first faulty line in the starter.
	at int
}

// Program is the peer's code while it still has the misconceptions, by index, for which holds is true.
func (e *Exercise) Program(holds func(misconception int) bool) string {
	var mends []Mend
	for i, m := range e.Misconceptions {
		if !holds(i) {
			mends = append(mends, m.Mends...)
		}
	}
	slices.SortFunc(mends, func(a, b Mend) int { return cmp.Or(b.at-a.at, len(b.Faulty)-len(a.Faulty)) })
	code := strings.Split(e.PeerStarter.Text, "\n")
	for _, mend := range mends {
		code = slices.Replace(code, mend.at, mend.at+len(mend.Faulty), mend.Mended...)
	}
	return strings.Join(code, "\n")
}

func (e *Exercise) readKnowledge(all lines, faults *Faults) {
	plain, sections := all.split(3)
	for _, s := range sections {
		fences := s.body.fences()
		if !slices.ContainsFunc(fences, func(f fence) bool { return f.language == "diff" }) && !slices.ContainsFunc(s.body.list(), partLine.MatchString) {
			plain = append(plain, s.body...) // the heading only groups a plain list
			continue
		}
		m := Misconception{Belief: s.heading, Line: s.line}
		for _, item := range s.body.items() {
			m.readPart(item, faults)
		}
		for _, f := range fences {
			if mend, ok := e.readMend(f.Code, faults); ok {
				m.Mends = append(m.Mends, mend)
			}
		}
		if lacks := m.lacks(len(fences) > 0); len(lacks) > 0 {
			faults.add(s.line, "This misconception lacks %s.", strings.Join(lacks, ", "))
		}
		e.Misconceptions = append(e.Misconceptions, m)
	}
	e.Knowledge = plain.list()
	e.checkApart(faults)
}

var partLine = regexp.MustCompile(`(?i)^\**(concept|defen[cs]e|truth|about|key idea|experiment|reason|wrong reason)\**:\**\s*(\S.*)$`)

var cuesLabel = regexp.MustCompile(`(?i)\**\bcues?\**:\**`)

func (m *Misconception) readPart(item line, faults *Faults) {
	part := partLine.FindStringSubmatch(item.text)
	if part == nil {
		faults.add(item.number, "Each item of a misconception starts with Truth:, About:, Key idea:, Reason:, Wrong reason:, Defence:, Experiment: or Concept:.")
		return
	}
	switch text := part[2]; strings.ToLower(part[1]) {
	case "concept":
		m.Concept = text
	case "truth":
		m.Truth = text
	case "about":
		m.About = append(m.About, commaList(text)...)
	case "experiment":
		for _, code := range commaList(text) {
			m.Experiments = append(m.Experiments, strings.Trim(code, "`"))
		}
	case "key idea":
		halves := append(cuesLabel.Split(text, 2), "")
		m.Ideas = append(m.Ideas, Idea{strings.TrimSpace(halves[0]), commaList(halves[1])})
	case "reason":
		m.Reason = text
	case "wrong reason":
		m.WrongReasons = append(m.WrongReasons, text)
	default:
		m.Defence = text
	}
}

var listEntry = regexp.MustCompile("(?:`[^`]*`|[^,])+")

// commaList splits at the commas that are not in code.
func commaList(text string) (entries []string) {
	for _, entry := range listEntry.FindAllString(strings.TrimSuffix(text, "."), -1) {
		if entry = strings.TrimSpace(entry); strings.Trim(entry, "` ") != "" {
			entries = append(entries, entry)
		}
	}
	return entries
}

func (m *Misconception) lacks(hasFence bool) (parts []string) {
	for _, need := range []struct {
		met  bool
		name string
	}{
		{m.Belief != "", "a belief in its heading"},
		{hasFence, "a diff fence with its faulty and mended code"},
		{m.Truth != "", "a Truth"},
		{len(m.About) > 0, "an About"},
		{len(m.Ideas) > 0, "a Key idea"},
		{m.Reason != "", "a Reason"},
		{len(m.WrongReasons) >= 2, "two Wrong reasons"},
	} {
		if !need.met {
			parts = append(parts, need.name)
		}
	}
	return parts
}

// readMend finds where a diff applies, and keeps of it only the lines that change.
func (e *Exercise) readMend(diff Code, faults *Faults) (mend Mend, ok bool) {
	for i, text := range printedLines(diff.Text) {
		if text == "" && len(mend.Faulty)+len(mend.Mended) == 0 { // empty lines at either end are not context
			continue
		}
		text = cmp.Or(text, " ")
		sign, code := text[0], strings.TrimRight(text[1:], " \t")
		if !strings.ContainsRune("-+ ", rune(sign)) {
			faults.add(diff.Line+1+i, "A line of a diff starts with -, + or a space.")
			return mend, false
		}
		if sign != '+' {
			mend.Faulty = append(mend.Faulty, code)
		}
		if sign != '-' {
			mend.Mended = append(mend.Mended, code)
		}
	}
	var places []int
	starter := printedLines(e.PeerStarter.Text)
	for at := 0; at+len(mend.Faulty) <= len(starter); at++ {
		if slices.Equal(starter[at:at+len(mend.Faulty)], mend.Faulty) {
			places = append(places, at)
		}
	}
	switch {
	case slices.Equal(mend.Faulty, mend.Mended):
		faults.add(diff.Line, "This diff changes nothing.")
	case len(places) == 0:
		faults.add(diff.Line, "This diff's faulty lines are not in Agent Input. They must be whole lines, with the same indent.")
	case len(places) > 1:
		faults.add(diff.Line, "This diff fits Agent Input in %d places. Add a line of context, which starts with a space.", len(places))
	default:
		mend.at = places[0]
		return mend.withoutContext(), true
	}
	return mend, false
}

func (m Mend) withoutContext() Mend {
	both := func() bool { return len(m.Faulty) > 0 && len(m.Mended) > 0 }
	for both() && m.Faulty[0] == m.Mended[0] {
		m = Mend{m.Faulty[1:], m.Mended[1:], m.at + 1}
	}
	for both() && m.Faulty[len(m.Faulty)-1] == m.Mended[len(m.Mended)-1] {
		m = Mend{m.Faulty[:len(m.Faulty)-1], m.Mended[:len(m.Mended)-1], m.at}
	}
	return m
}

// checkApart makes sure that the misconceptions can be told apart, and mended in any order.
func (e *Exercise) checkApart(faults *Faults) {
	var earlier []Mend
	beliefs := slices.Clone(e.Knowledge)
	for _, m := range e.Misconceptions {
		if slices.Contains(beliefs, m.Belief) {
			faults.add(m.Line, "The peer has this belief already. State each only once.")
		}
		beliefs = append(beliefs, m.Belief)
		for _, a := range m.Mends {
			if slices.ContainsFunc(earlier, func(b Mend) bool { return a.at < b.at+len(b.Faulty) && b.at < a.at+len(a.Faulty) }) {
				faults.add(m.Line, "This misconception changes a line that an earlier diff changes too. Split that line of Agent Input in two.")
			}
			earlier = append(earlier, a)
		}
	}
}
