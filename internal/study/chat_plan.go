package study

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"meno/internal/account"
	"meno/internal/library/gist"
	"meno/internal/platform/llm"
	"meno/internal/platform/prompt"
	"meno/internal/quiz"
	"meno/internal/study/deck"
	"meno/internal/study/drill"
	"meno/internal/study/talk"
)

var taskNames = map[talk.Task]string{talk.Overview: "An overview", talk.Definitions: "The definitions", talk.Example: "A worked example", talk.Practice: "Practice"}

// What the model is asked for at each task.
var taskBriefs = map[talk.Task]string{
	talk.Overview:    "Give an overview of what these passages teach, in three or four sentences.",
	talk.Definitions: "List the key terms of these passages, at most five, each in bold with a one-line definition.",
	talk.Example:     "Go through one example from these passages, step by step. If they have none, give an everyday case of their main idea.",
}

// begin lays out a plan, less any task that the section gives nothing for. A review skips the example.
func (t *turn) begin(ctx context.Context, review bool) error {
	r, err := t.enter(ctx)
	if err != nil {
		return err
	}
	byModel := t.o.Model.Connected() && len(r.Teaching) > 0
	t.state = talk.State{Review: review, Subject: r.title}
	lines := []string{"Here is our plan. We'll take one task at a time, and you can ask me anything on the way.\n"}
	for _, task := range []talk.Task{talk.Overview, talk.Definitions, talk.Example, talk.Practice} {
		if task == talk.Practice || (byModel || len(t.extract(task, r)) > 0) && (task != talk.Example || !review) {
			t.state.Plan = append(t.state.Plan, task)
			lines = append(lines, fmt.Sprintf("%d. %s", len(t.state.Plan), taskNames[task]))
		}
	}
	t.say(message{text: strings.Join(lines, "\n")})
	return t.teach(ctx, false)
}

// extract is a task in the document's own words.
func (t *turn) extract(task talk.Task, r reading) []gist.Piece {
	const points, terms = 4, 6
	switch task {
	case talk.Overview:
		return gist.Summary(r.Teaching, points)
	case talk.Definitions:
		return gist.Spread(gist.Glossary(r.Teaching), terms)
	case talk.Example:
		return r.Examples[:min(1, len(r.Examples))]
	}
	return nil
}

// teach takes the task at hand, and ends it with a checkpoint.
func (t *turn) teach(ctx context.Context, again bool) error {
	if t.state.Checkpoint, t.state.Missed = "", false; !t.state.Working() {
		return t.endPlan(ctx)
	}
	r, err := t.read(ctx, t.learner, t.Document, t.Section)
	if err != nil {
		return err
	}
	task := t.state.Plan[t.state.At]
	shown := t.extract(task, r)
	m := t.quoteTask(task, shown, r, again)
	checkpoint, asks := t.checkpoint(task, shown, r)
	if task != talk.Practice && t.o.Model.Connected() {
		worded, question, err := t.wordTask(ctx, task, r, again)
		if m.Note = standIn(err); err == nil {
			m = worded
		}
		if err == nil && question != nil && checkpoint.Kind != quiz.Maths { // the engine can prove its own key
			checkpoint, asks = *question, true
		}
	}
	topic := titled(r.title)
	if task != talk.Practice {
		err = t.scaffold(ctx, &m, topic.ID)
	}
	if m.text = "## " + taskNames[task] + "\n\n" + m.text; asks && err == nil {
		err = t.setCheckpoint(ctx, &m, checkpoint)
	}
	t.explain(m, topic, false)
	return err
}

func (t *turn) quoteTask(task talk.Task, shown []gist.Piece, r reading, again bool) message {
	const exercises = 3
	var m message
	switch {
	case task == talk.Practice:
		m.text = "Now it's your turn."
		for _, e := range gist.Spread(r.Exercises, exercises) {
			if talk.IsExercise(e.Text, t.o.Limits) {
				m.Exercises = append(m.Exercises, e.Text)
			} else {
				shown = append(shown, e)
			}
		}
		if len(r.Exercises) > 0 {
			m.text += " Here are some of the exercises" + talk.Cite(r.Exercises[0].Page) + "."
			m.Citations = []Citation{{r.Exercises[0].Page, r.labels[r.Exercises[0].Page]}}
		}
	case len(shown) == 0:
		m.text = "I found nothing to quote for this task. Read the pages beside us, and then go on."
	case again:
		m.text = "By myself I can only show the document's own words. Read them slowly, with the page open, and ask me about any word that is unclear."
	}
	for _, p := range shown {
		if task == talk.Example {
			m.text += "\n\n" + strings.TrimLeft(p.Text, "# ") + talk.Cite(p.Page)
		} else {
			m.text += "\n\n- " + p.Text + talk.Cite(p.Page)
		}
		m.cite(p.Page, r.labels)
	}
	m.text = strings.TrimSpace(m.text)
	return m
}

func (m *message) cite(page int, labels map[int]string) {
	if citation := (Citation{page, labels[page]}); !slices.Contains(m.Citations, citation) {
		m.Citations = append(m.Citations, citation)
	}
}

// checkpoint asks about what was just shown, if it can. It never sets one of the book's own exercises, since its mark would give the answer.
func (t *turn) checkpoint(task talk.Task, shown []gist.Piece, r reading) (quiz.Draft, bool) {
	const cards = 40
	random := newRandom()
	if task == talk.Example || task == talk.Practice {
		var problems []string
		for _, e := range r.Exercises {
			problems = append(problems, e.Text)
		}
		if task == talk.Practice {
			slices.Reverse(problems)
		}
		if d, ok := drill.Like(problems, t.o.Limits, random); ok {
			return d, true
		}
	}
	form := map[talk.Task]deck.Form{talk.Overview: deck.TrueFalse, talk.Definitions: deck.Choice}[task]
	if form == "" || t.state.Review {
		form = deck.FillIn
	}
	drafts := slices.DeleteFunc(deck.Questions(gist.Cards(r.Teaching, cards), form, cards, t.o.Limits, random), func(d quiz.Draft) bool { return d.Kind == quiz.Prose })
	fitness := func(d quiz.Draft) (score int) {
		if !slices.Contains(t.state.Checked, d.Topic) {
			score++
		}
		if support(d.Why, shown) > 0 {
			score += 2
		}
		return score
	}
	if len(drafts) == 0 {
		return quiz.Draft{}, false
	}
	return slices.MaxFunc(drafts, func(a, b quiz.Draft) int { return fitness(a) - fitness(b) }), true
}

type modelTask struct {
	Teaching   string        `json:"teaching"`
	Checkpoint modelQuestion `json:"checkpoint"`
}

// wordTask is one model call. The learner's messages are no part of it, so it cannot be steered to an exercise.
func (t *turn) wordTask(ctx context.Context, task talk.Task, r reading, again bool) (m message, question *quiz.Draft, err error) {
	const maxTokens, room = 700, 8000
	level, err := account.LevelOf(ctx, t.o.DB, t.learner)
	if err != nil {
		return m, nil, err
	}
	shown, brief := fit(r.Teaching, min(room, t.o.Model.Room())), taskBriefs[task]
	if task == talk.Example && len(r.Examples) > 0 {
		shown = r.Examples[:1]
	}
	if t.state.Review {
		brief += " The learner is reviewing this, so be brief."
	}
	if again {
		brief += " The learner did not follow it the first time, so use simpler words and a comparison."
	}
	asked := t.o.Prompts.Fill("study_task", prompt.Values{"passages": gist.Quote(shown), "task": brief, "manner": level.Manner()})
	written, reply, err := llm.Structured[modelTask](ctx, t.o.Model, asked.In(llm.Request{
		For: account.Spender(t.caller), Purpose: "study", MaxTokens: maxTokens, Temperature: new(temperature),
	}))
	if err != nil {
		return m, nil, err
	}
	m, grounded := t.ground(written.Teaching, reply.Model, shown, r.labels)
	if !grounded {
		return m, nil, llm.ErrBadReply
	}
	if d, err := written.Checkpoint.draft("", shown, t.o.Limits); err == nil && d.Kind != quiz.Prose {
		d.Model, question = m.model, &d
	}
	return m, question, nil
}
