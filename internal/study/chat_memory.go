package study

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"meno/internal/library"
	"meno/internal/library/gist"
	"meno/internal/memory"
	"meno/internal/memory/concept"
	"meno/internal/memory/mastery"
	"meno/internal/platform/db"
	"meno/internal/platform/llm"
	"meno/internal/quiz"
	"meno/internal/study/talk"
)

func (t *turn) topic() Topic { return Topic{t.state.Concept, t.state.ConceptName} }

// explain says something that the learner can then answer with "Got it" or "Still confused".
func (t *turn) explain(m message, topic Topic, aside bool) {
	if t.state.Concept, t.state.ConceptName, t.state.Aside = topic.ID, topic.Name, aside; topic.ID != "" {
		m.Concept = &topic
	}
	t.say(m)
}

// record adds evidence when the turn is stored, by when the chat has found its document.
func (t *turn) record(ctx context.Context, topic Topic, outcome string) {
	if topic.ID == "" {
		return
	}
	t.writes = append(t.writes, func(tx *db.Tx) error {
		return memory.Record(ctx, tx, memory.Evidence{
			Learner: t.learner, Kind: memory.Talk, SourceID: t.ID, Skill: topic.ID, Name: topic.Name, Document: t.Document, Outcome: outcome, At: t.o.Now(),
		})
	})
}

func (t *turn) countConfusion(ctx context.Context, topic Topic) {
	t.record(ctx, topic, memory.Confused)
	t.writes = append(t.writes, func(tx *db.Tx) error { return memory.Puzzled(ctx, tx, t.learner, t.Document, t.Section, t.o.Now()) })
}

// noteQuestion ties a question to its concept. It is a follow-up if the learner has asked about that lately.
func (t *turn) noteQuestion(ctx context.Context, topic Topic) error {
	if topic.ID == "" {
		return nil
	}
	known, err := t.acquaintance(ctx, t.learner, topic)
	t.record(ctx, topic, map[bool]string{false: memory.Asked, true: memory.Returned}[known.AskedLately])
	return err
}

func (t *turn) confused(ctx context.Context) error {
	t.countConfusion(ctx, t.topic())
	switch led, err := t.leadBack(ctx, t.topic()); {
	case led || err != nil:
		return err
	case t.state.Working() && !t.state.Aside:
		return t.teach(ctx, true)
	}
	return t.reply(ctx, asking{text: cmp.Or(t.state.Subject, t.state.ConceptName), again: t.topic()})
}

// leadBack turns to what a concept rests on, if this is not the learner's first confusion over it.
func (t *turn) leadBack(ctx context.Context, from Topic) (led bool, err error) {
	known, err := t.acquaintance(ctx, t.learner, from)
	if err != nil || known.Confusions+1 < manyConfusions {
		return false, err
	}
	source, standing, err := t.o.Memory.Foundation(ctx, t.learner, t.Document, from.ID)
	if err != nil || standing.ID == "" {
		return false, err
	}
	why := map[mastery.State]string{
		mastery.Weak: "which you have found hard too", mastery.Due: "which is due for a review", mastery.Learning: "which isn't secure yet", mastery.New: "which we haven't checked yet",
	}[standing.State]
	topic := Topic{standing.ID, standing.Name}
	m := message{text: "Let's take a step back. **" + from.Name + "** builds on **" + topic.Name + "**, " + why + ".", Practise: &topic}
	if source.Sentence != "" {
		m.text += "\n\n" + source.Sentence + talk.Cite(source.Page())
		err = t.citePassage(ctx, &m, source.Passage)
	}
	t.state.Subject = topic.Name
	t.explain(m, topic, true)
	return true, err
}

func (t *turn) citePassage(ctx context.Context, m *message, number int) error {
	passages, err := t.o.Library.Passages(ctx, t.learner, t.Document, number, number)
	for _, p := range passages {
		m.cite(p.Page, map[int]string{p.Page: p.Label})
	}
	return err
}

func (t *turn) gotIt(ctx context.Context) error {
	known, err := t.acquaintance(ctx, t.learner, t.topic())
	if known.State == mastery.Mastered || known.State == mastery.Due {
		t.say(message{text: "Good! You have mastered **" + t.state.ConceptName + "** already."})
		return err
	}
	t.record(ctx, t.topic(), memory.GotIt)
	t.state.Claimed = true
	t.say(message{text: "Good! **" + t.state.ConceptName + "** now shows as self-reported on your map. Shall I check it with one question?"})
	return err
}

func (t *turn) check(ctx context.Context) error {
	e, err := t.questionsOn(ctx, t.learner, t.Document, t.state.Concept, 1)
	if err != nil || len(e.drafts) == 0 {
		t.say(message{text: "I found nothing to ask about that by myself. A lesson on this section comes with a quiz."})
		return err
	}
	m := message{text: "Here is one on what we've just seen."}
	t.state.Asked = false
	err = t.setCheckpoint(ctx, &m, e.drafts[0])
	t.say(m)
	return err
}

func (t *turn) setCheckpoint(ctx context.Context, m *message, d quiz.Draft) error {
	q, err := t.newQuiz(t.learner, t.ID, t.Document, "", []quiz.Draft{d})
	q.Place, m.Quiz, t.state.Checkpoint, t.state.Checked = inChat, q.ID, q.ID, append(t.state.Checked, d.Topic)
	t.writes = append(t.writes, func(tx *db.Tx) error { return quiz.Insert(ctx, tx, q) })
	return err
}

// scaffold puts first a line on each concept that a message uses and the learner has not met: it has no evidence, and is
// defined neither in the message nor in a section that they have learned. The skipped one is what the message is about.
func (t *turn) scaffold(ctx context.Context, m *message, skipped string) error {
	const most, longest = 2, 240
	if t.Document == "" || len(m.Citations) == 0 {
		return nil
	}
	named, err := t.o.Memory.Named(ctx, t.learner, t.Document, talk.Uncited(m.text))
	named = slices.DeleteFunc(named, func(c memory.Mention) bool {
		return c.Concept == skipped || c.Sentence == "" || len(c.Sentence) > longest || strings.Contains(m.text, c.Sentence) ||
			strings.Contains(strings.ToLower(m.text), "**"+strings.ToLower(c.Name)+"**")
	})
	if err != nil || len(named) == 0 {
		return err
	}
	known, err := t.o.Memory.Acquaintances(ctx, t.learner, named...)
	if !slices.ContainsFunc(known, func(a memory.Acquaintance) bool { return !a.Met }) {
		return err
	}
	covered, coveredErr := t.o.Memory.Covered(ctx, t.learner, t.Document)
	var lines []string
	for i, c := range named {
		if !known[i].Met && !slices.Contains(covered, c.Section) && len(lines) < most {
			lines, err = append(lines, "- "+c.Sentence+talk.Cite(c.Page())), cmp.Or(err, t.citePassage(ctx, m, c.Passage))
			t.record(ctx, Topic{c.Concept, c.Name}, memory.Shown)
		}
	}
	if len(lines) > 0 {
		m.text = "First, in case it is new to you:\n\n" + strings.Join(lines, "\n") + "\n\n" + m.text
	}
	return cmp.Or(err, coveredErr)
}

// widen adds to a search the passages that the graph leads to from the question's concepts.
func (t *turn) widen(ctx context.Context, query string, found *retrieval) (err error) {
	const mostPassages = 3
	if found.named, err = t.o.Memory.Named(ctx, t.learner, found.document(t.Document), query); err != nil || len(found.named) == 0 {
		return err
	}
	document := cmp.Or(found.document(t.Document), found.named[0].Document)
	around, err := t.o.Memory.Around(ctx, t.learner, document, found.named)
	found.facts = around.Facts
	enough, room := len(found.passages)+mostPassages, length(found.Teaching)+max(t.o.Model.Room()/4, library.PassageChars)
	for _, number := range around.Passages {
		if err != nil || len(found.passages) == enough || slices.ContainsFunc(found.passages, func(p library.Passage) bool { return p.Number == number }) {
			continue
		}
		var passages []library.Passage
		passages, err = t.o.Library.Passages(ctx, t.learner, document, number, number)
		r, sortErr := t.sort(ctx, passages...)
		if err = cmp.Or(err, sortErr); len(r.Teaching) > 0 && length(found.Teaching)+length(r.Teaching) <= room {
			found.add(passages[0], r.Teaching)
		}
	}
	return err
}

// about picks the concept that a question is tied to: the most particular that it names, or else its section's.
func (r *retrieval) about(sectionTitle string) Topic {
	if len(r.named) == 0 {
		return titled(sectionTitle)
	}
	c := slices.MaxFunc(r.named, func(a, b memory.Mention) int {
		return cmp.Or(cmp.Compare(b.Role, a.Role), len(concept.Key(a.Concept))-len(concept.Key(b.Concept)))
	})
	return Topic{c.Concept, c.Name}
}

// remember logs a turn under its section. Neither a disclosure nor an exercise that went to Solve is kept, since the log reaches prompts.
func (t *turn) remember(ctx context.Context, tx *db.Tx) error {
	added := t.messages[t.version:]
	if t.Document == "" || slices.ContainsFunc(added, func(m message) bool { return m.Care }) || t.sentToSolve {
		return nil
	}
	var events []memory.Event
	for i, m := range added {
		if events = append(events, memory.Event{Role: m.role, Text: m.text, At: t.o.Now()}); i == 0 && t.note != "" {
			events = append(events, memory.Event{Role: memory.Note, Text: t.note, At: t.o.Now()})
		}
	}
	return memory.Remember(ctx, tx, t.learner, t.ID, memory.Subtopic{Document: t.Document, Section: t.Section}, events)
}

// recollection is what a model is told of earlier talk on a subtopic.
type recollection struct {
	memory.Subtopic
	lines []string
	// said is the learner's own words in all that the model has been shown, for the guard.
	said []string
}

func (t *turn) recollect(ctx context.Context, found *retrieval) (r *recollection, err error) {
	r = &recollection{Subtopic: memory.Subtopic{Document: found.document(t.Document), Section: t.Section}}
	if len(found.passages) > 0 && (t.Section == "" || !t.state.Working() && !t.state.Asked) { // the answer will move the chat there
		section, err := t.o.Library.SectionOf(ctx, t.learner, found.passages[0])
		if r.Section = section.ID; err != nil {
			return nil, err
		}
	}
	room := t.o.Model.Room()
	r.lines, err = t.o.Memory.Summary(ctx, t.learner, r.Subtopic, max(room/8, min(room/2, room-length(found.Teaching))))
	for _, line := range r.lines {
		if said, ok := strings.CutPrefix(line, "Learner: "); ok {
			r.said = append(r.said, said)
		}
	}
	return r, err
}

// tagged sets lines apart as data, or gives nothing for none.
func tagged(tag string, lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	return "<" + tag + ">\n" + gist.Inert(strings.Join(lines, "\n")) + "\n</" + tag + ">\n"
}

// memoryTool takes no arguments from the model, so it can reach no other subtopic.
func (t *turn) memoryTool(r *recollection) llm.Tool {
	return llm.Tool{
		Name: memory.FullTool, Description: "Gives all that you and this learner have said about this section before, word for word.",
		Schema: map[string]any{"type": "object", "properties": map[string]any{}},
		Run: func(ctx context.Context, _ json.RawMessage) (string, error) {
			text, err := t.o.Tools(ctx, t.caller, memory.FullTool, map[string]any{"document": r.Document, "section": r.Section, "max_chars": t.o.Model.Room() / 2})
			var log memory.Log
			if err := cmp.Or(err, json.Unmarshal([]byte(text), &log)); err != nil {
				return "", err
			}
			var lines []string
			for _, e := range log.Events {
				if lines = append(lines, e.Role+": "+e.Text); e.Role == memory.ByLearner {
					r.said = append(r.said, e.Text)
				}
			}
			return tagged("memory", lines), nil
		},
	}
}
