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
	// astray counts the words that only its wrong reasons have, and foreign those that nothing of it has.
	astray, foreign int
	topical, tried  bool
}

func (m match) weight() int {
	weight := 2*m.about + 3*m.cues + m.shared
	if m.topical {
		weight++
	}
	return weight
}

// Judge decides from the exercise's own data whether a message teaches. At most one belief changes.
func Judge(s Scene, m Message) Finding {
	m = m.Own(s.Exercise)
	matches := s.matches(m)
	if len(matches) > 0 && m.explains(matches[0], s.Code) {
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

// Touches reports whether a message has enough to do with a belief for a model to call it an explanation.
// For one with no authored data, that is told from what the belief was and is to become.
func Touches(s Scene, m Message, found Finding) bool {
	if _, authored := s.Beliefs.Holds(s.Exercise, found.Belief); authored {
		return slices.ContainsFunc(s.matches(m), func(c match) bool {
			return c.ID == found.Belief && c.about+c.cues+c.shared >= 2 && (c.about > 0 || m.keepsTo(c))
		})
	}
	const pressed = 4
	text := s.Beliefs.Find(found.Belief).Text + " " + found.Truth
	words := stems(plainWords(text))
	common := len(slices.DeleteFunc(slices.Clone(m.claims), func(w string) bool { return !slices.Contains(words, w) }))
	common += m.count(codeSpan.FindAllString(text, -1))
	return common >= 2 && (!m.presses || len(m.claims) >= pressed)
}

var codeSpan = regexp.MustCompile("`[^`]+`")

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
			default:
				c.foreign++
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
	const some, full, long = 4, 5, 9
	said := len(m.claims)
	switch {
	case said == 0 || said == 1 && c.shared == 0 || m.asks() || c.astray >= 2 && c.astray > c.shared:
		return false
	case c.about == 0:
		return said >= some && 2*c.cues+c.shared >= some || c.topical && c.cues > 0 && m.keepsTo(c)
	}
	return c.cues > 0 || said >= full && c.shared >= 2 || said >= long && c.shared > 0 ||
		said >= some && (c.about+c.shared >= 2 || m.quotes(c.Experiments)) && m.worksAnExample(c.Misconception, code)
}

func (m Message) quotes(bits []string) bool {
	return slices.ContainsFunc(bits, func(bit string) bool { return m.count([]string{"`" + bit + "`"}) > 0 })
}

// keepsTo reports whether most of what a message claims is in a misconception's own words.
func (m Message) keepsTo(c match) bool { return 2*c.foreign <= len(m.claims) }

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
func (m Message) asks() bool {
	return question.MatchString(m.Prose) && !strings.Contains(strings.ToLower(m.Prose), "you know")
}

// shown finds the misconception that an attached run tells against. An experiment can speak for itself.
// The peer's own failure has several possible causes, so the learner must say which.
func (s Scene) shown(m Message, matches []match) (match, bool) {
	if len(matches) > 0 && m.Run != nil && m.Run.Program == Peer {
		return matches[0], m.Run.Telling(s.Exercise, s.Code) && m.points(matches[0]) && !m.Pastes()
	}
	tried := slices.DeleteFunc(slices.Clone(matches), func(c match) bool { return !c.tried })
	if len(tried) == 0 {
		return match{}, false
	}
	return tried[0], tried[0].about > 0 || tried[0].topical || len(tried) == 1 && matches[0].about == 0
}

// points reports whether a message names a belief, or answers the peer's "why?" about it with little but "look".
func (m Message) points(c match) bool {
	foreign := slices.ContainsFunc(m.claims, func(w string) bool { return !showing()[w] })
	return c.about > 0 || c.topical && (!foreign || c.cues+c.shared > 0 && m.keepsTo(c))
}
