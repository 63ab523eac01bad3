package study

import (
	"cmp"
	"context"

	"meno/internal/library/outline"
	"meno/internal/memory"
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
	switch section := talk.FindSection(book.Entries, name, t.Section); {
	case news == talk.Stuck && t.isExplaining(section, name):
		return true, t.confused(ctx)
	case section.ID != "":
		t.Document = document
		return true, t.moveBar(ctx, news, book, section)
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

// isExplaining reports whether what a learner has called a section is what the tutor last explained.
func (t *turn) isExplaining(section outline.Entry, name string) bool {
	return section.ID != "" && section.ID == t.Section && t.state.Concept != "" &&
		(talk.IsThis(name) || t.state.Working() || t.state.Concept == titled(section.Title).ID)
}

func (t *turn) moveBar(ctx context.Context, news talk.News, book memory.Book, section outline.Entry) error {
	title := "**" + section.Title + "**"
	switch news {
	case talk.Finished:
		t.finish(ctx, book, section.ID, "Well done! I've ticked "+title+".")
		return nil
	case talk.Intended:
		t.writes = append(t.writes, func(tx *db.Tx) error { return book.Mark(ctx, tx, section.ID, memory.Planned, t.o.Now()) })
		t.say(message{text: "Good. " + title + " is in your plan."})
		return nil
	}
	t.Section = section.ID
	t.open(ctx)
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
