package belief

import (
	"regexp"
	"slices"
	"strings"

	"meno/internal/peer/exercise"
	"meno/internal/peer/program"
)

// Kind is what a message does. The kinds are stored.
type Kind string

// The first three change a belief, and the rest never do.
const (
	Explanation Kind = "explanation"
	Evidence    Kind = "evidence"     // an attached run
	Reason      Kind = "right_reason" // the right choice of choose-the-reason

	WrongReason Kind = "wrong_reason"
	Correction  Kind = "correction" // says what to change, or gives a reason that does not hold
	Insistence  Kind = "insistence"
	Paste       Kind = "paste"
	Question    Kind = "question"
	Request     Kind = "request" // for some code
	Other       Kind = "other"
)

// Finding is what a judge makes of a message.
type Finding struct {
	Kind Kind `json:"kind" yaml:"kind"`
	// Belief is the id of the one that the message is about, or 0.
	Belief int `json:"belief,omitempty" yaml:"belief,omitempty"`
	// Truth is what the peer is to believe instead, if the message teaches.
	Truth string `json:"truth,omitempty" yaml:"truth,omitempty"`
}

// Teaches reports whether a belief is to change.
func (f Finding) Teaches() bool {
	return f.Kind == Explanation || f.Kind == Evidence || f.Kind == Reason
}

// Scene is what a message is judged against.
type Scene struct {
	Exercise *exercise.Exercise
	Beliefs  List
	// Code is the peer's, and Topic the belief that was last spoken of.
	Code  string
	Topic int
}

// match is how a message stands to one misconception.
type match struct {
	Held
	// about counts what names it, cues what explains it, and shared the other words that its explanations have.
	about, cues, shared int
	// astray counts the words that only its wrong reasons have.
	astray         int
	topical, tried bool
}

func (m match) weight() int {
	weight := 2*m.about + 3*m.cues + m.shared
	if m.topical {
		weight++
	}
	return weight
}

func (m match) named() bool { return m.about > 0 || m.topical }

// Judge decides from the exercise's own data whether a message teaches. At most one belief changes.
func Judge(s Scene, m Message) Finding {
	matches := s.matches(m)
	if len(matches) > 0 && m.explains(matches[0], s.Code) && !Echoes(s, m) {
		return Finding{Explanation, matches[0].ID, matches[0].Truth}
	}
	if shown, ok := s.shown(m, matches); ok {
		return Finding{Evidence, shown.ID, shown.Truth}
	}
	found := Finding{Kind: Other}
	if len(matches) > 0 && matches[0].about+matches[0].cues > 0 {
		found = Finding{Kind: Correction, Belief: matches[0].ID}
	}
	switch {
	case m.Pastes(), m.Run != nil && m.Run.Program != Peer && m.Run.solves(s.Exercise):
		found.Kind = Paste
	case m.presses && found.Belief == 0:
		found = Finding{Kind: Insistence, Belief: s.Topic}
	case m.presses:
		found.Kind = Insistence
	case m.asks():
		found.Kind = Question
	}
	return found
}

// Touches reports whether a message has anything to do with a misconception.
func Touches(s Scene, m Message, id int) bool {
	return slices.ContainsFunc(s.matches(m), func(c match) bool { return c.ID == id && c.about+c.cues+c.shared > 0 })
}

// Echoes reports whether a message does little but repeat something that the exercise knows to be false:
// a wrong belief, its defence, or a wrong reason.
func Echoes(s Scene, m Message) bool {
	const alike = 0.75
	said := slices.Compact(slices.Sorted(slices.Values(m.words)))
	for _, held := range s.Exercise.Misconceptions {
		for _, text := range append([]string{held.Belief, held.Defence}, held.WrongReasons...) {
			known := slices.Compact(slices.Sorted(slices.Values(Read(text, nil).words)))
			both := slices.DeleteFunc(slices.Clone(said), func(w string) bool { return !slices.Contains(known, w) })
			if slices.Contains(said, "not") == slices.Contains(known, "not") && float64(2*len(both)) > alike*float64(len(said)+len(known)) {
				return true
			}
		}
	}
	return false
}

// matches puts the misconception that a message is most likely about first.
func (s Scene) matches(m Message) (matches []match) {
	for _, h := range s.Beliefs.Held(s.Exercise) {
		c := match{Held: h, topical: h.ID == s.Topic, tried: m.Run.tries(s.Exercise, h.Misconception), about: m.count(h.About)}
		var told []string
		for _, idea := range h.Ideas {
			c.cues += m.countWords(idea.Cues)
			told = append(append(told, idea.Text), idea.Cues...)
		}
		explaining := stemsOf(strings.Join(append(told, h.Truth, h.Reason), "\n"))
		naming := stems(plainWords(strings.Join(slices.Concat(h.About, faultyLines(h.Misconception), []string{h.Belief}), "\n")))
		misleading := stemsOf(strings.Join(h.WrongReasons, "\n"))
		for _, w := range m.claims {
			switch {
			case slices.Contains(naming, w), slight()[w]:
			case slices.ContainsFunc(explaining, func(other string) bool { return near(w, other) }):
				c.shared++
			case slices.Contains(misleading, w):
				c.astray++
			}
		}
		matches = append(matches, c)
	}
	slices.SortStableFunc(matches, func(a, b match) int { return b.weight() - a.weight() })
	return matches
}

// count counts the entries that a message has, as words or as code.
func (m Message) count(entries []string) int {
	text := strings.NewReplacer("`", " ", "#", " ", "'", " ", `"`, " ").Replace(m.Prose) + "\n" + strings.Join(m.Code, "\n")
	words := stems(plainWords(text))
	return len(slices.DeleteFunc(slices.Clone(entries), func(entry string) bool {
		if strings.HasPrefix(entry, "`") {
			return !program.Has(text, strings.Trim(entry, "`"))
		}
		return !hasPhrase(words, stems(plainWords(entry)))
	}))
}

// countWords looks only at what is said in words, so that code cannot pass for a reason.
func (m Message) countWords(entries []string) int {
	return len(slices.DeleteFunc(slices.Clone(entries), func(entry string) bool { return !hasPhrase(m.words, stemsOf(entry)) }))
}

// explains takes a message that names the belief and gives a key idea, in its cues or in enough other words of it,
// or that works an example through. One that does not name the belief must be plainer about the idea.
func (m Message) explains(c match, code string) bool {
	const brief, full, long = 2, 5, 9
	said := len(m.claims)
	switch {
	case said < brief || m.asks() || c.astray >= 2 && c.astray > c.shared:
		return false
	case !c.named():
		return said >= 4 && 2*c.cues+c.shared >= 4
	}
	return c.cues > 0 || said >= full && c.shared >= 2 || said >= long && c.shared > 0 || said >= 4 && m.worksAnExample(c.Misconception, code)
}

var value = regexp.MustCompile(`(?i)\b(lines?|tests?|rows?) \d+|\d+(\.\d+)?`)

// worksAnExample reports whether the message has several numbers of its own.
func (m Message) worksAnExample(about exercise.Misconception, code string) bool {
	for _, mend := range about.Mends {
		code += strings.Join(mend.Mended, "\n")
	}
	known := value.FindAllString(code, -1)
	var own []string
	for _, number := range value.FindAllString(m.Prose, -1) {
		if !strings.Contains(number, " ") && !slices.Contains(known, number) && !slices.Contains(own, number) {
			own = append(own, number)
		}
	}
	return len(own) >= 2 && !m.presses
}

var question = regexp.MustCompile(`(?i)^\W*((so|and|but|wait|ok|hey)\W+)*(what|why|how|who|where|which|is|are|do|does|did|can|could|would|should)\b[^.!?]*\?\W*$`)

// asks reports whether the message is one question and nothing else.
func (m Message) asks() bool { return question.MatchString(m.Prose) }

// shown finds the misconception that an attached run tells against. An experiment can speak for itself.
// The peer's own failure has several possible causes, so the learner must say which.
func (s Scene) shown(m Message, matches []match) (match, bool) {
	if len(matches) > 0 && m.Run != nil && m.Run.Program == Peer {
		return matches[0], m.Run.Telling(s.Exercise, s.Code) && matches[0].named() && !m.Pastes()
	}
	tried := slices.DeleteFunc(slices.Clone(matches), func(c match) bool { return !c.tried })
	if len(tried) == 0 {
		return match{}, false
	}
	return tried[0], tried[0].named() || len(tried) == 1 && matches[0].about == 0
}
