package study

import (
	"cmp"
	"context"
	"strings"

	"meno/internal/account"
	"meno/internal/library/outline"
	"meno/internal/memory"
	"meno/internal/memory/concept"
	"meno/internal/platform/db"
	"meno/internal/study/talk"
)

// hearNews moves the learning bar by what a learner says. It reports false if the message is no such news after all.
// A chat that has no document takes the one that the learner was last in.
func (t *turn) hearNews(ctx context.Context, text string) (heard bool, err error) {
	news, name := talk.ReadNews(text)
	if news == talk.NoNews || !talk.IsSectionNumber(name) && talk.IsExercise(name, t.o.Limits) {
		return false, nil
	}
	document := t.Document
	if document == "" {
		place, err := t.o.Memory.Reading(ctx, t.learner)
		if document = cmp.Or(place, &memory.Place{}).Document; err != nil {
			return false, err
		}
	}
	var book memory.Book
	if document != "" {
		if book, err = t.o.Memory.Open(ctx, t.learner, document); err != nil {
			return false, err
		}
	}
	sections := talk.FindSections(book.Entries, name, t.Section)
	if news == talk.Stuck {
		if heard, err := t.hearStuck(ctx, document, name, sections); heard || err != nil {
			return true, err
		}
	}
	switch {
	case len(sections) > 0:
		t.Document = document
		return true, t.moveBar(ctx, news, book, sections)
	case talk.IsSectionNumber(name) && document == "":
		t.say(message{text: "Which book is that in? Open it, and tell me there or tick it in its contents."})
	case talk.IsSectionNumber(name):
		t.say(message{text: "I can't find that number in this book's contents. Try the section's title, or tick it in the contents."})
	case news == talk.Stuck:
		return true, t.reply(ctx, asking{text: name, stuck: true})
	default:
		return false, nil
	}
	return true, nil
}

// hearStuck takes what a learner is stuck on as a term of the document, as what was just explained, or as one of the engine's skills.
func (t *turn) hearStuck(ctx context.Context, document, name string, sections []outline.Entry) (heard bool, err error) {
	sources, err := t.o.Memory.Sources(ctx, t.learner, document, concept.ID(name))
	skill := concept.SkillFor(name)
	switch {
	case err != nil:
		return false, err
	case len(sources) > 0 && sources[0].Sentence != "" && sources[0].Concept != t.state.Concept:
		return true, t.reply(ctx, asking{text: name, term: name, stuck: true})
	case len(sources) > 0 && sources[0].Concept == t.state.Concept,
		len(sections) == 1 && sections[0].ID == t.Section && t.state.Concept != "" && (talk.IsThis(name) || t.state.Working()):
		return true, t.confused(ctx)
	case skill != nil && len(sections) == 0:
		topic := Topic{skill.ID, skill.Name}
		t.record(ctx, topic, memory.Confused)
		t.say(message{text: "I've noted that on your map. The best way into **" + skill.Name + "** is to try an easy one.", Practise: &topic})
		return true, nil
	}
	return false, nil
}

func (t *turn) moveBar(ctx context.Context, news talk.News, book memory.Book, sections []outline.Entry) error {
	var titles []string
	for _, e := range sections {
		if titles = append(titles, "**"+e.Title+"**"); news == talk.Finished || news == talk.Intended {
			status := map[talk.News]string{talk.Finished: memory.Learned, talk.Intended: memory.Planned}[news]
			t.writes = append(t.writes, func(tx *db.Tx) error { return book.Mark(ctx, tx, e.ID, status, t.o.Now()) })
		}
	}
	switch news {
	case talk.Finished:
		t.finish(ctx, book, sections[len(sections)-1].ID, "Well done! I've ticked "+strings.Join(titles, ", ")+".")
		return nil
	case talk.Intended:
		t.say(message{text: "Good. I've put " + strings.Join(titles, ", ") + " in your plan."})
		return nil
	}
	section, title := sections[0], titles[0]
	t.Section = section.ID
	if _, err := t.enter(ctx); err != nil {
		return err
	}
	if news != talk.Stuck {
		t.askIfNew("We're in " + title + ".")
		return nil
	}
	topic := titled(section.Title)
	t.countConfusion(ctx, topic)
	t.state = talk.State{}
	if led, err := t.leadBack(ctx, topic); led || err != nil {
		return err
	}
	t.askIfNew("Let's go through " + title + " together.")
	return nil
}

// enter opens the chat's section, and has a model read it for the graph.
func (t *turn) enter(ctx context.Context) (reading, error) {
	r, err := t.read(ctx, t.learner, t.Document, t.Section)
	t.open(ctx)
	t.writes = append(t.writes, func(tx *db.Tx) error {
		return t.o.Memory.Refine(ctx, tx, account.Spender(t.caller), t.Document, r.Teaching)
	})
	return r, err
}

// open makes the chat's section the current one of its book.
func (t *turn) open(ctx context.Context) {
	t.writes = append(t.writes, func(tx *db.Tx) error { return memory.Opened(ctx, tx, t.learner, t.Document, t.Section, t.o.Now()) })
}

func (t *turn) finish(ctx context.Context, book memory.Book, section, lead string) {
	t.writes = append(t.writes, func(tx *db.Tx) error { return book.Finish(ctx, tx, section, t.o.Now()) })
	if next := book.After(section); next.ID != "" {
		lead += " Next comes **" + next.Title + "**."
	}
	t.say(message{text: lead})
}

// endPlan ticks the section if the checkpoints bear that out.
func (t *turn) endPlan(ctx context.Context) error {
	const done = "That's the whole plan done."
	if t.Section == "" || t.state.Right <= t.state.Wrong {
		t.say(message{text: done + " Well worked! Ask me anything more, or choose another section."})
		return nil
	}
	book, err := t.o.Memory.Open(ctx, t.learner, t.Document)
	t.finish(ctx, book, t.Section, done+" Well worked! I've ticked this section as learned.")
	return err
}
