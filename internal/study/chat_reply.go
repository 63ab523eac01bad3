package study

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"meno/internal/account"
	"meno/internal/library"
	"meno/internal/library/gist"
	"meno/internal/library/index"
	"meno/internal/library/prose"
	"meno/internal/memory"
	"meno/internal/platform/llm"
	"meno/internal/platform/prompt"
	"meno/internal/study/talk"
)

const (
	// At a server's usual temperature, a small model wanders from the passages.
	temperature = 0.3
	notFound    = "NOT_FOUND"
)

// retrieval is what has been found for one question. Only its pages can be cited.
type retrieval struct {
	gist.Parts
	labels map[int]string
	// passages are those that gave some teaching.
	passages []library.Passage
	// nothing is the reply if they do not say.
	nothing string
	// named are the question's concepts, and facts are how they stand to others.
	named []memory.Mention
	facts []string
}

// document is the one that the answer will come from, given the chat's own.
func (r *retrieval) document(ofChat string) string {
	if len(r.passages) > 0 {
		return r.passages[0].Document
	}
	return ofChat
}

func (r *retrieval) add(p library.Passage, teaching []gist.Piece) {
	if !slices.Contains(r.Teaching, teaching[0]) {
		r.Teaching, r.passages, r.labels[p.Page] = append(r.Teaching, teaching...), append(r.passages, p), p.Label
	}
}

// search calls the tool as the learner, within the chat's document. A chat with none looks in that of its best passage.
func (t *turn) search(ctx context.Context, query string, found *retrieval) (fresh []gist.Piece, err error) {
	const limit = 6
	document := found.document(t.Document)
	text, err := t.o.Tools(ctx, t.caller, library.SearchTool, map[string]any{"q": query, "document": document, "limit": limit})
	var results library.Results
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal([]byte(text), &results); err != nil {
		return nil, err
	}
	for _, p := range results.Passages {
		if document != "" && p.Document != document {
			continue
		}
		r, err := t.sort(ctx, p)
		if err != nil {
			return nil, err
		}
		if found.Exercises = append(found.Exercises, r.Exercises...); len(r.Teaching) == 0 || length(fresh)+length(r.Teaching) > max(t.o.Model.Room()/2, 2*library.PassageChars) {
			continue
		}
		document, fresh = p.Document, append(fresh, r.Teaching...)
		found.add(p, r.Teaching)
	}
	return fresh, nil
}

// asking is a question.
type asking struct {
	// term is set if the text only asks what that is.
	text, term string
	// stuck is set if the learner has said that they are stuck on it, and again if they did not follow the last answer on that topic.
	stuck bool
	again Topic
}

// reply answers a question from the material.
func (t *turn) reply(ctx context.Context, q asking) error {
	question, term := q.text, q.term
	found := &retrieval{labels: map[int]string{}, nothing: "I looked, and your material doesn't seem to say. Try other words, or add a document that covers it."}
	if t.Document != "" {
		spine, err := t.o.Library.Spine(ctx, t.learner, t.Document)
		if err != nil {
			return err
		}
		found.nothing = "I looked in **" + spine.Title + "**, and it doesn't seem to say. Try other words, or start a new chat to look in your other documents."
	}
	query := cmp.Or(term, question)
	if len(talk.Terms(query)) == 0 {
		query = cmp.Or(t.state.Subject, t.Title)
	}
	if _, err := t.search(ctx, query, found); err != nil {
		return err
	}
	if err := t.widen(ctx, query, found); err != nil {
		return err
	}
	t.state.Subject = prose.Line(query, longestTitle)
	m := found.quoted(query, term)
	switch {
	case term == "" && talk.IsAmong(question, found.Exercises):
		t.sentToSolve = true
		m.text = "That's one of the exercises, so the answer is yours to find."
		if len(m.Citations) > 0 {
			m.text += " Read this page again" + talk.Cite(m.Citations[0].Page) + ". Which sentence there looks useful, and why?"
		}
	case t.o.Model.Connected():
		worded, err := t.wordReply(ctx, q, found)
		if m.Note = standIn(err); err == nil {
			m = worded
		} else if errors.Is(err, errHeld) {
			m.Note = "The AI model's reply might have given an answer away, so Meno has done this by itself."
		}
	case q.again.ID != "":
		m = found.simpler(m, q.again)
	}
	if len(m.Citations) == 0 {
		t.say(m) // what was explained before is still the topic
		return nil
	}
	return t.deliver(ctx, q, m, found)
}

// simpler is the built-in second try: the concept's own definition, if the first answer was not that already.
func (r *retrieval) simpler(m message, topic Topic) message {
	if d, ok := gist.Define(r.Teaching, topic.Name); ok && !strings.Contains(m.text, d.Text) {
		m = message{text: "Let's start from what it means.\n\n" + d.Text + talk.Cite(d.Page)}
		m.cite(d.Page, r.labels)
	}
	m.text += "\n\nBy myself I can only show the document's own words. Read that page slowly, and ask me about any word that is unclear."
	return m
}

// quoted answers in the document's own words.
func (r *retrieval) quoted(query, term string) (m message) {
	const enough = 0.6
	nearest, share := gist.Nearest(r.Teaching, talk.Terms(query))
	if d, ok := gist.Define(r.Teaching, term); ok {
		m.text, nearest = d.Text, d.Piece
	} else if share >= enough {
		m.text = "This is the closest that I can find.\n\n“" + nearest.Text + "”"
	} else {
		return message{text: r.nothing}
	}
	m.text += talk.Cite(nearest.Page)
	m.cite(nearest.Page, r.labels)
	return m
}

// deliver gives an answer that cites a page. That finds the chat its document, and its section unless a plan is under way.
func (t *turn) deliver(ctx context.Context, q asking, m message, found *retrieval) error {
	p := found.passages[slices.IndexFunc(found.passages, func(p library.Passage) bool { return p.Page == m.Citations[0].Page })]
	section, err := t.o.Library.SectionOf(ctx, t.learner, p)
	if err != nil {
		return err
	}
	first, free := t.Section == "", !t.state.Working() && !t.state.Asked
	if t.Document = p.Document; free && section.ID != t.Section {
		t.Section, t.state.Plan, t.state.At = section.ID, nil, 0
		t.open(ctx)
	}
	topic := cmp.Or(q.again, found.about(section.Title))
	switch {
	case q.stuck:
		t.countConfusion(ctx, topic)
		if led, err := t.leadBack(ctx, topic); led || err != nil {
			return err
		}
	case q.again.ID == "":
		err = t.noteQuestion(ctx, topic)
	}
	if err == nil && q.term == "" {
		err = t.scaffold(ctx, &m, topic.ID)
	}
	if t.explain(m, topic, true); first && free && q.term == "" && t.Section != "" {
		t.askIfNew("That comes from **" + section.Title + "**, which we can go through together.")
	}
	return err
}

var errHeld = errors.New("the reply was held back")

func (t *turn) wordReply(ctx context.Context, q asking, found *retrieval) (message, error) {
	const maxTokens, recent, guarded = 450, 6, 40
	level, err := account.LevelOf(ctx, t.o.DB, t.learner)
	earlier, memoryErr := t.recollect(ctx, found)
	if err := cmp.Or(err, memoryErr); err != nil {
		return message{}, err
	}
	request := llm.Request{For: account.Spender(t.caller), Purpose: "study", MaxTokens: maxTokens, Temperature: new(temperature), Tools: []llm.Tool{t.searchTool(found)}}
	if len(earlier.lines) > 0 {
		request.Tools = append(request.Tools, t.memoryTool(earlier))
	}
	var said []string
	for i, m := range t.messages {
		// Neither a disclosure nor an exercise that went to Solve is sent.
		left := len(t.messages) - i
		if m.Care || len(m.Exercises) > 0 || left > 1 && m.role == roleLearner && len(t.messages[i+1].Exercises) > 0 {
			continue
		}
		if m.role == roleLearner && left <= guarded {
			said = append(said, m.text)
		}
		if left > 1 && left <= recent+1 {
			request.Messages = append(request.Messages, llm.Message{Role: map[string]llm.Role{roleLearner: llm.User, roleTutor: llm.Assistant}[m.role], Text: m.text})
		}
	}
	asked := t.o.Prompts.Fill("doc_qa_system", prompt.Values{
		"question": q.text, "passages": gist.Quote(found.Teaching), "manner": level.Manner(),
		"memory": gist.Inert(strings.Join(earlier.lines, "\n")), "facts": gist.Inert(strings.Join(found.facts, "\n")),
		"define": prompt.Flag(q.term != ""), "stuck": prompt.Flag(q.stuck || q.again.ID != ""),
	})
	reply, err := t.o.Model.Complete(ctx, asked.In(request))
	if err != nil {
		return message{}, err
	}
	if strings.Contains(reply.Text, notFound) {
		return message{text: found.nothing}, nil
	}
	m, grounded := t.ground(reply.Text, reply.Model, found.Teaching, found.labels)
	switch {
	case !grounded:
		return m, llm.ErrBadReply
	case talk.Leaks(talk.Uncited(m.text), talk.Bringing(said, earlier.said, t.o.Limits), gist.Quote(found.Teaching), t.o.Limits):
		return m, errHeld
	}
	return m, nil
}

func (t *turn) searchTool(found *retrieval) llm.Tool {
	return llm.Tool{
		Name: library.SearchTool, Description: "Searches the learner's material, and gives passages with their pages.",
		Schema: map[string]any{"type": "object", "required": []string{"q"}, "properties": map[string]any{"q": map[string]any{"type": "string", "description": "A few key words."}}},
		Run: func(ctx context.Context, arguments json.RawMessage) (string, error) {
			var in struct{ Q string }
			if err := json.Unmarshal(arguments, &in); err != nil {
				return "", errors.New("q must be a text")
			}
			pieces, err := t.search(ctx, in.Q, found)
			return gist.Quote(pieces), err
		},
	}
}

// ground keeps only the citations of pages that the model was shown. A reply left with none gets the page that bears it
// out, and if there is no such page it is not shown.
func (t *turn) ground(reply, model string, shown []gist.Piece, labels map[int]string) (m message, grounded bool) {
	var pages []int
	for _, p := range shown {
		pages = append(pages, p.Page)
	}
	m = message{text: talk.Vet(prose.Clean(reply), pages), model: cmp.Or(model, t.o.Model.Model())}
	if page := support(m.text, shown); len(talk.Cited(m.text)) == 0 && page > 0 {
		m.text += talk.Cite(page)
	}
	for _, page := range talk.Cited(m.text) {
		m.cite(page, labels)
	}
	return m, len(m.Citations) > 0 && len(index.Terms(talk.Uncited(m.text))) > 0
}
