package memory

import (
	"cmp"
	"context"
	"slices"

	"meno/internal/memory/concept"
	"meno/internal/memory/mastery"
)

// Named finds the concepts that a text names, in one document or with no id in any, each with its best mention.
func (m *Memory) Named(ctx context.Context, learner, document, text string) (named []Mention, err error) {
	const mostWords = 512
	words := concept.Words(text)
	words = slices.Compact(slices.Sorted(slices.Values(words[:min(len(words), mostWords)])))
	candidates, err := m.mentions(ctx, view{learner: learner, document: document}, "head", words, concept.Heads)
	first, finder := firstOf(candidates), concept.Finder{}
	for id := range first {
		finder.Add(id)
	}
	for _, id := range finder.Find(text) {
		named = append(named, first[id])
	}
	return named, err
}

// Surroundings are what the graph adds to a search.
type Surroundings struct {
	// Passages are numbers, the most useful first. Facts are sentences such as "Nucleus is part of Cell."
	Passages []int
	Facts    []string
}

// Around follows the relations of some concepts one step, within a document.
func (m *Memory) Around(ctx context.Context, learner, document string, named []Mention) (s Surroundings, err error) {
	const mostConcepts, mostLinks = 4, 8
	var ids, others []string
	for _, c := range named {
		if c.Document == document && len(ids) < mostConcepts {
			ids, s.Passages = append(ids, c.Concept), append(s.Passages, c.Passage)
		}
	}
	v := view{learner: learner, document: document}
	links, err := m.links(ctx, v, ids)
	links = slices.DeleteFunc(links, func(l link) bool { return l.document == "" })
	// What a concept leads to explains it less than what it rests on, and a chapter has many parts.
	slices.SortStableFunc(links, func(a, b link) int { return cmp.Compare(downstream(a, ids), downstream(b, ids)) })
	links = links[:min(len(links), mostLinks)]
	for _, l := range links {
		others = append(others, l.From, l.To)
	}
	mentions, mentionsErr := m.mentions(ctx, v, "concept", others, concept.Heads)
	first := firstOf(mentions)
	for _, l := range links {
		if from, to := first[l.From], first[l.To]; from.Name != "" && to.Name != "" {
			s.Facts, s.Passages = append(s.Facts, from.Name+" "+l.Kind.Phrase()+" "+to.Name+"."), append(s.Passages, from.Passage, to.Passage, l.Passage)
		}
	}
	return s, cmp.Or(err, mentionsErr)
}

func downstream(l link, ids []string) int {
	if l.Kind != concept.Related && slices.Contains(ids, l.From) == (l.Kind == concept.Prerequisite) {
		return 1
	}
	return 0
}

// Acquaintance is how a learner stands with a concept, for a tutor who is about to speak of it.
type Acquaintance struct {
	Standing
	// Met is set once there is any evidence of it. AskedLately is set for a week after a question about it.
	Met, AskedLately bool
	Confusions       int
}

// Acquaintances reads them in the order of the mentions.
func (m *Memory) Acquaintances(ctx context.Context, learner string, mentions ...Mention) (all []Acquaintance, err error) {
	const week = 7
	if len(mentions) == 0 {
		return nil, nil
	}
	var ids []string
	for _, c := range mentions {
		ids = append(ids, c.Concept)
	}
	k, err := m.know(ctx, learner, ids...)
	for _, c := range mentions {
		t, met := k.traces[c.Concept]
		all = append(all, Acquaintance{k.standing(c.Concept, c.Name), met, k.today-t.AskedOn <= week, t.Confusions})
	}
	return all, err
}

// Foundation finds the shakiest concept that another rests on: a prerequisite, or else the whole that it is a part or a
// kind of, or for a section what its parts need. It gives the zero value if all are mastered.
func (m *Memory) Foundation(ctx context.Context, learner, document, id string) (Mention, Standing, error) {
	v := view{learner: learner, document: document}
	links, err := m.links(ctx, v, []string{id})
	var ids, parts []string
	for _, l := range links {
		switch needed := l.other(id); {
		case l.Kind == concept.Prerequisite && l.To == id, l.Kind != concept.Prerequisite && l.Kind != concept.Related && l.From == id:
			ids = append(ids, needed)
		case l.Kind == concept.PartOf:
			parts = append(parts, needed)
		}
	}
	links, partsErr := m.links(ctx, v, parts)
	for _, l := range links {
		if l.Kind == concept.Prerequisite && l.From != id && !slices.Contains(parts, l.From) {
			ids = append(ids, l.From)
		}
	}
	if err := cmp.Or(err, partsErr); err != nil || len(ids) == 0 {
		return Mention{}, Standing{}, err
	}
	k, err := m.know(ctx, learner, ids...)
	mentions, mentionsErr := m.mentions(ctx, v, "concept", ids, concept.Heads)
	first := firstOf(mentions)
	for _, state := range []mastery.State{mastery.Weak, mastery.Due, mastery.Learning, mastery.New} {
		for _, needed := range ids {
			if c := first[needed]; k.state(needed) == state && (c.Sentence != "" || concept.IsSkill(needed)) { // a mere heading is nothing to go back to
				return c, k.standing(needed, c.Name), cmp.Or(err, mentionsErr)
			}
		}
	}
	return Mention{}, Standing{}, cmp.Or(err, mentionsErr)
}

// Sources lists where a concept is taught, the best place first.
func (m *Memory) Sources(ctx context.Context, learner, document, id string) ([]Mention, error) {
	return m.mentions(ctx, view{learner: learner, document: document}, "concept", []string{id}, concept.Heads)
}
