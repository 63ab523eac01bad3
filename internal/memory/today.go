package memory

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"meno/internal/maths/practice"
	"meno/internal/memory/concept"
	"meno/internal/memory/mastery"
	"meno/internal/platform/op"
)

// Today is what a learner should look at now.
type Today struct {
	Date     string      `json:"date" doc:"On the learner's calendar."`
	TimeZone string      `json:"time_zone" doc:"Empty until set_time_zone is called, when the server's own is used."`
	Struggle *Suggestion `json:"struggle,omitempty" doc:"The weak concept that was worked on last."`
	Next     *Suggestion `json:"next,omitempty" doc:"The best thing to learn next."`
	Due      []Standing  `json:"due" doc:"Mastered concepts that are due for review, the most faded first. At most 20."`
	CardsDue int         `json:"cards_due"`
	Reading  *Place      `json:"reading,omitempty" doc:"The section that the learner was last in."`
	Mastered int         `json:"mastered" doc:"How many concepts are mastered and not due."`
	Known    []Standing  `json:"known" doc:"Each of the engine's skills that is not new."`
}

// Suggestion is a concept, with the reason for it in a sentence.
type Suggestion struct {
	Standing
	Reason string `json:"reason"`
}

func (m *Memory) getToday(ctx context.Context, caller op.Caller, _ op.None) (Today, error) {
	const mostDue = 20
	k, err := m.knowAfresh(ctx, caller.ID)
	if err != nil {
		return Today{}, err
	}
	today, latest := Today{Date: k.today.String(), TimeZone: k.zone}, k.latestFirst()
	for _, s := range latest {
		switch {
		case s.State == mastery.Weak && today.Struggle == nil:
			today.Struggle = &Suggestion{s, "Last time you struggled with " + inSentence(s.Name) + ". Revisit?"}
		case s.State == mastery.Due:
			today.Due = append(today.Due, s)
		case s.State == mastery.Mastered:
			today.Mastered++
		}
		if s.Skill && s.State != mastery.New {
			today.Known = append(today.Known, s)
		}
	}
	slices.SortStableFunc(today.Due, func(a, b Standing) int { return cmp.Compare(a.Probability, b.Probability) })
	today.Due, today.Next = today.Due[:min(len(today.Due), mostDue)], k.next(latest, today.Struggle)
	if today.Next == nil {
		if today.Next, err = m.nextInGraph(ctx, view{learner: caller.ID}, k, latest); err != nil {
			return today, err
		}
	}
	var cardsErr error
	today.CardsDue, cardsErr = m.o.CardsDue(ctx, m.o.DB, caller.ID, k.today)
	today.Reading, err = m.Reading(ctx, caller.ID)
	return today, cmp.Or(err, cardsErr)
}

func (k knowledge) latestFirst() (all []Standing) {
	for _, t := range slices.SortedFunc(maps.Values(k.traces), func(a, b traced) int { return cmp.Or(b.updatedAt.Compare(a.updatedAt), cmp.Compare(a.id, b.id)) }) {
		all = append(all, k.standing(t.id, ""))
	}
	return all
}

// next takes the first of these: what the struggle rests on, if that is shaky; the newest thing that is under way,
// or what it has opened the way to if it is mastered; any other weak concept.
func (k knowledge) next(latest []Standing, struggle *Suggestion) *Suggestion {
	if struggle != nil && struggle.Skill {
		for _, need := range practice.Find(struggle.ID).Needs {
			if s := k.standing(need, ""); s.State == mastery.Weak || s.State == mastery.Learning {
				return &Suggestion{s, struggle.Name + " builds on it, and it isn't secure yet."}
			}
		}
	}
	for _, s := range latest {
		switch {
		case s.SelfReported && s.State != mastery.Mastered && s.State != mastery.Due && (struggle == nil || s.ID != struggle.ID):
			if !k.traces[s.ID].Claimed {
				return &Suggestion{s, "You got this right with your assistant. A question or two here will show it."}
			}
			return &Suggestion{s, "You said that you've got it. A question or two will show it."}
		case s.State == mastery.Learning:
			return &Suggestion{s, "You've made a start. A few right answers in a row will master it."}
		case s.State == mastery.Mastered:
			if opened := k.openedBy(s.ID); opened != nil {
				return &Suggestion{k.standing(opened.ID, ""), "It builds on " + inSentence(s.Name) + ", which you've mastered."}
			}
		}
	}
	for _, s := range latest {
		if s.State == mastery.Weak && s.ID != struggle.ID {
			return &Suggestion{s, "You found this hard before, and it is worth another try."}
		}
	}
	return nil
}

// nextInGraph looks around the latest concepts for one that is new: behind a weak one, and ahead of or beside a mastered one.
func (m *Memory) nextInGraph(ctx context.Context, v view, k knowledge, latest []Standing) (*Suggestion, error) {
	const recent = 3
	for _, s := range latest[:min(len(latest), recent)] {
		links, err := m.links(ctx, v, []string{s.ID})
		var others []string
		for _, l := range links {
			others = append(others, l.other(s.ID))
		}
		mentions, mentionsErr := m.mentions(ctx, v, "concept", others, concept.Heads)
		if err := cmp.Or(err, mentionsErr); err != nil {
			return nil, err
		}
		slices.SortStableFunc(links, func(a, b link) int { return slices.Index(concept.Kinds, a.Kind) - slices.Index(concept.Kinds, b.Kind) })
		first := firstOf(mentions)
		for _, l := range links {
			id, behind := l.other(s.ID), l.Kind == concept.Prerequisite && l.To == s.ID
			switch next := k.standing(id, first[id].Name); {
			case next.State != mastery.New || !next.Skill && first[id].Sentence == "":
			case s.State == mastery.Weak && behind:
				return &Suggestion{next, s.Name + " builds on it, so it is worth making sure of."}, nil
			case s.State == mastery.Mastered && !behind:
				return &Suggestion{next, "It goes with " + inSentence(s.Name) + ", which you've mastered."}, nil
			}
		}
	}
	return nil, nil
}

// openedBy finds the new skill that needs this one and the fewest others that are not yet mastered. None that it needs may be weak.
func (k knowledge) openedBy(id string) (best *practice.Skill) {
	least := 0
	for _, s := range practice.Skills() {
		if k.state(s.ID) != mastery.New || !slices.Contains(s.Needs, id) || slices.ContainsFunc(s.Needs, func(need string) bool { return k.state(need) == mastery.Weak }) {
			continue
		}
		lacking := len(slices.DeleteFunc(slices.Clone(s.Needs), func(need string) bool { return k.traces[need].Earned }))
		if best == nil || lacking < least || lacking == least && s.Depth() < best.Depth() {
			best, least = s, lacking
		}
	}
	return best
}
