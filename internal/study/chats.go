package study

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"time"

	"meno/internal/library"
	"meno/internal/library/prose"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
	"meno/internal/quiz"
	"meno/internal/study/talk"
)

// ChatRow is a chat as a list shows it.
type ChatRow struct {
	ID        string    `json:"id"`
	Title     string    `json:"title"`
	Document  string    `json:"document,omitempty" doc:"Absent until a question has found one."`
	Section   string    `json:"section,omitempty"`
	UpdatedAt time.Time `json:"updated_at"`
}

// Chat is a study chat.
type Chat struct {
	ChatRow
	Plan     []PlanStep    `json:"plan"`
	Messages []ChatMessage `json:"messages"`
	Offers   []string      `json:"offers" doc:"Replies to show as buttons."`
}

// PlanStep is a task of a chat's plan.
type PlanStep struct {
	Task   string `json:"task" enum:"overview,definitions,example,practice"`
	Status string `json:"status" enum:"done,current,ahead"`
}

// Citation is a page that bears something out.
type Citation struct {
	Page  int    `json:"page" doc:"Counted from the file's first page, or 0 for none."`
	Label string `json:"label,omitempty" doc:"The number printed on it."`
}

// ChatMessage is one message of a chat.
type ChatMessage struct {
	Role       string         `json:"role" enum:"learner,tutor"`
	Text       string         `json:"text" doc:"The tutor's is light Markdown with $LaTeX$, and citations such as [p. 12]."`
	Blocks     []prose.Block  `json:"blocks"`
	Source     string         `json:"source,omitempty" enum:"built_in,model"`
	Note       string         `json:"note,omitempty" doc:"Why it is built in though a model is connected."`
	Care       bool           `json:"care,omitempty" doc:"It shows signs of harm, or is the fixed reply to them."`
	Citations  []Citation     `json:"citations"`
	Exercises  []quiz.Wording `json:"exercises" doc:"Each can be given to create_problem."`
	Concept    *Topic         `json:"concept,omitempty" doc:"What it explains. After the latest that has one, the learner can say “Got it” or “Still confused”."`
	Practise   *Topic         `json:"practise,omitempty" doc:"A prerequisite that it leads back to, for practise_concept."`
	Checkpoint *quiz.Asked    `json:"checkpoint,omitempty"`
	Open       bool           `json:"open,omitempty" doc:"The next message answers its checkpoint."`
}

// chat is a row of chats.
type chat struct {
	ChatRow
	learner string
	state   talk.State
	version int
}

// message is a row of chat_messages. Its exported fields are stored as JSON.
type message struct {
	role, text, model string

	Citations []Citation `json:"citations,omitempty"`
	Exercises []string   `json:"exercises,omitempty"`
	Concept   *Topic     `json:"concept,omitempty"`
	Practise  *Topic     `json:"practise,omitempty"`
	Quiz      string     `json:"quiz,omitempty"`
	Note      string     `json:"note,omitempty"`
	Care      bool       `json:"care,omitempty"`
}

const (
	roleLearner = "learner"
	roleTutor   = "tutor"
	// A chat is read whole, so it has an end.
	mostMessages = 600
)

type chatID struct {
	ID string `path:"id" doc:"The chat's id."`
}

var errNoChat = op.Errorf(op.NotFound, "That chat isn't here. It may have been deleted, or its document may have been.")

func (s *Study) loadChat(ctx context.Context, learner, id string) (c chat, messages []message, err error) {
	var state string
	err = s.o.DB.Row(ctx, `SELECT id, account_id, COALESCE(document_id, ''), section_id, title, state, version, updated_at FROM chats WHERE account_id = $1 AND id = $2`, learner, id).
		Scan(&c.ID, &c.learner, &c.Document, &c.Section, &c.Title, &state, &c.version, &c.UpdatedAt)
	if err != nil {
		return c, nil, op.Found(err, errNoChat)
	}
	messages, err = db.All(ctx, s.o.DB, func(row db.Row) (m message, err error) {
		var extras string
		err = row.Scan(&m.role, &m.text, &m.model, &extras)
		return m, cmp.Or(err, json.Unmarshal([]byte(extras), &m))
	}, `SELECT role, text, model, extras FROM chat_messages WHERE chat_id = $1 AND seq <= $2 ORDER BY seq`, c.ID, c.version)
	return c, messages, cmp.Or(err, json.Unmarshal([]byte(state), &c.state))
}

// storeTurn checks the chat's version, so that racing turns cannot interleave.
func (s *Study) storeTurn(ctx context.Context, tx *db.Tx, c chat, added []message) error {
	now := s.o.Now()
	if err := library.Touch(ctx, tx, c.Document, now); err != nil {
		return err
	}
	query := `UPDATE chats SET document_id = $3, section_id = $4, title = $5, state = $6, version = $7, updated_at = $8 WHERE id = $1 AND account_id = $2 AND version = $7 - ` + fmt.Sprint(len(added))
	if c.version == 0 {
		query = `INSERT INTO chats (id, account_id, document_id, section_id, title, state, version, updated_at, created_at) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $8)`
	}
	changed, err := tx.Exec(ctx, query, c.ID, c.learner, db.NullIfEmpty(c.Document), c.Section, c.Title, encode(c.state), c.version+len(added), now)
	if _, err := op.Changed(changed, err, op.Errorf(op.Conflict, "This chat has moved on in another window. Load it again, and then send your message.")); err != nil {
		return err
	}
	rows := make([][]any, len(added))
	for i, m := range added {
		rows[i] = []any{c.ID, c.version + i + 1, m.role, m.text, m.model, c.Section, encode(m), now}
	}
	return tx.Insert(ctx, "chat_messages (chat_id, seq, role, text, model, section_id, extras, created_at)", rows)
}

func (s *Study) getChat(ctx context.Context, caller op.Caller, in chatID) (Chat, error) {
	c, messages, err := s.loadChat(ctx, caller.ID, in.ID)
	if err != nil {
		return Chat{}, err
	}
	shown := Chat{ChatRow: c.ChatRow, Offers: c.state.Offers(c.Section != "")}
	for i, task := range c.state.Plan {
		shown.Plan = append(shown.Plan, PlanStep{string(task), []string{"done", "current", "ahead"}[1+cmp.Compare(i, c.state.At)]})
	}
	for _, m := range messages {
		each := m.show()
		if m.Quiz != "" {
			q, err := quiz.Load(ctx, s.o.DB, caller.ID, m.Quiz)
			if err == nil {
				each.Checkpoint, each.Open = &q.Sheet(s.o.Limits).Questions[0], m.Quiz == c.state.Checkpoint
			} else if !isGone(err) { // a quiz may expire before its chat
				return Chat{}, err
			}
		}
		shown.Messages = append(shown.Messages, each)
	}
	return shown, nil
}

func (m message) show() ChatMessage {
	shown := ChatMessage{Role: m.role, Text: m.text, Note: m.Note, Care: m.Care, Citations: m.Citations, Concept: m.Concept, Practise: m.Practise}
	if m.role == roleLearner {
		shown.Blocks = []prose.Block{{Kind: prose.Paragraph, Runs: prose.Runs(m.text)}}
		return shown
	}
	var cited []int
	for _, citation := range m.Citations {
		cited = append(cited, citation.Page)
	}
	shown.Source, shown.Blocks = source(m.model), talk.Blocks(m.text, cited)
	for _, exercise := range m.Exercises {
		shown.Exercises = append(shown.Exercises, quiz.AsWritten(exercise))
	}
	return shown
}

// Chats is a page of chats.
type Chats struct {
	Chats      []ChatRow `json:"chats"`
	NextCursor string    `json:"next_cursor,omitempty"`
}

func (s *Study) listChats(ctx context.Context, caller op.Caller, in op.Page) (list Chats, err error) {
	list.Chats, list.NextCursor, err = op.ReadPage(in, func(before op.Cursor, limit int) ([]ChatRow, error) {
		return db.All(ctx, s.o.DB, func(row db.Row) (c ChatRow, err error) {
			err = row.Scan(&c.ID, &c.Title, &c.Document, &c.Section, &c.UpdatedAt)
			return c, err
		}, `
			SELECT id, title, COALESCE(document_id, ''), section_id, updated_at FROM chats WHERE account_id = $1 AND (updated_at, id) < ($2, $3)
			ORDER BY updated_at DESC, id DESC LIMIT $4`, caller.ID, before.At, before.ID, limit)
	}, func(c ChatRow) op.Cursor { return op.Cursor{At: c.UpdatedAt, ID: c.ID} })
	return list, err
}

func (s *Study) deleteChat(ctx context.Context, caller op.Caller, in chatID) (op.None, error) {
	return op.None{}, s.delete(ctx, caller.ID, in.ID, `chats WHERE account_id = $1 AND id = $2`, errNoChat)
}
