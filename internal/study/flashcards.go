package study

import (
	"cmp"
	"context"
	"errors"

	"meno/internal/library"
	"meno/internal/library/gist"
	"meno/internal/library/index"
	"meno/internal/library/prose"
	"meno/internal/memory/fsrs"
	"meno/internal/platform/db"
	"meno/internal/platform/llm"
	"meno/internal/platform/op"
	"meno/internal/quiz"
	"meno/internal/safety"
	"meno/internal/study/deck"
)

const (
	builtInCards = 300
	mostCards    = 5000
	longestSide  = 600
)

// Flashcard is one card.
type Flashcard struct {
	ID     string       `json:"id"`
	Front  quiz.Wording `json:"front"`
	Back   quiz.Wording `json:"back"`
	Page   int          `json:"page,omitempty"`
	Source string       `json:"source" enum:"built_in,model,learner,assistant"`
	DueOn  string       `json:"due_on,omitempty" doc:"The learner's date for its next review, once it has had one."`
}

// Deck is a learner's cards for one document.
type Deck struct {
	Progress
	Cards []Flashcard `json:"cards" doc:"In the document's order, with the learner's own at the end."`
	Care  string      `json:"care,omitempty" doc:"The fixed reply to signs of harm in a card."`
}

type flashcard struct {
	gist.Card
	id, document string
	edited       bool
	schedule     fsrs.Schedule
}

func (c flashcard) show() Flashcard {
	shown := Flashcard{ID: c.id, Front: quiz.AsWritten(c.Front), Back: quiz.AsWritten(c.Back), Page: c.Page, Source: source(c.Model)}
	if c.edited && c.Model != quiz.Assistant {
		shown.Source = "learner"
	}
	if !c.schedule.IsNew() {
		shown.DueOn = c.schedule.Due.String()
	}
	return shown
}

func readCards(ctx context.Context, from db.Reader, learner, document string) ([]flashcard, error) {
	return db.All(ctx, from, scanCard, selectCards+`flashcards WHERE account_id = $1 AND document_id = $2 ORDER BY page = 0, page, id`, learner, document)
}

func (s *Study) getDeck(ctx context.Context, caller op.Caller, in library.ID) (Deck, error) {
	_, progress, err := s.progress(ctx, caller.ID, in.DocumentID, ofCards)
	cards, readErr := readCards(ctx, s.o.DB, caller.ID, in.DocumentID)
	deck := Deck{Progress: progress}
	for _, c := range cards {
		deck.Cards = append(deck.Cards, c.show())
	}
	return deck, cmp.Or(err, readErr)
}

func (s *Study) makeDeck(ctx context.Context, caller op.Caller, in digestOrder) (Deck, error) {
	if err := s.begin(ctx, caller, in, ofCards); err != nil {
		return Deck{}, err
	}
	return s.getDeck(ctx, caller, in.ID)
}

// addCards leaves out any with a side that the deck has already, unless that is a short answer, which two questions may share.
func (s *Study) addCards(ctx context.Context, tx *db.Tx, d digest, cards []gist.Card) error {
	const shortAnswer = 30
	if len(cards) == 0 {
		return nil
	}
	deck, err := readCards(ctx, tx, d.learner, d.document)
	seen := map[string]bool{}
	for _, c := range deck {
		seen[index.Fold(c.Front)], seen[index.Fold(c.Back)] = true, len(c.Back) > shortAnswer
	}
	var rows [][]any
	for _, c := range cards {
		if !seen[index.Fold(c.Front)] && !seen[index.Fold(c.Back)] && len(deck)+len(rows) < mostCards {
			seen[index.Fold(c.Front)] = true
			rows = append(rows, []any{db.NewID(), d.learner, d.document, c.Front, c.Back, c.Page, c.Model, false, s.o.Now()})
		}
	}
	return cmp.Or(err, tx.Insert(ctx, cardColumns, rows))
}

const cardColumns = "flashcards (id, account_id, document_id, front, back, page, model, edited, created_at)"

type modelCards struct {
	Cards []struct {
		Front string `json:"front"`
		Back  string `json:"back"`
		Page  int    `json:"page"`
	} `json:"cards" maxItems:"12"`
}

func (s *Study) writeCards(ctx context.Context, request llm.Request, r reading) (cards []gist.Card, err error) {
	const toPart = 10
	_, reply, err := llm.Structured(ctx, s.o.Model, request, func(m modelCards) error {
		cards = nil
		for _, c := range m.Cards {
			card := gist.Card{Front: prose.Line(c.Front, longestSide), Back: prose.Line(c.Back, longestSide), Page: pageOf(c.Page, c.Front+" "+c.Back, r.Teaching)}
			if card.Front != "" && card.Back != "" && card.Front != card.Back {
				cards = append(cards, card)
			}
		}
		if len(cards) == 0 {
			return errors.New("give at least one card, with a front and a back")
		}
		return nil
	})
	if err != nil {
		return gist.Cards(r.Teaching, toPart), err
	}
	for i := range cards {
		cards[i].Model = cmp.Or(reply.Model, s.o.Model.Model())
	}
	return cards, nil
}

type cardEdit struct {
	library.ID
	CardID string `json:"card_id,omitempty" doc:"The card to change. Without it, one is added."`
	Front  string `json:"front" maxLength:"600"`
	Back   string `json:"back" maxLength:"600"`
}

var errNoCard = op.Errorf(op.NotFound, "That card isn't here. It may have been deleted, or the deck made again.")

func (s *Study) saveCard(ctx context.Context, caller op.Caller, in cardEdit) (Deck, error) {
	front, back := prose.Clean(in.Front), prose.Clean(in.Back)
	deck, err := s.getDeck(ctx, caller, in.ID)
	switch {
	case err != nil:
		return Deck{}, err
	case front == "" || back == "":
		return Deck{}, op.Errorf(op.Invalid, "A card needs something on both sides.")
	case in.CardID == "" && len(deck.Cards) >= mostCards:
		return Deck{}, op.Errorf(op.Invalid, "A deck can hold %d cards. Delete one first.", mostCards)
	}
	var author string
	if op.ByClient(ctx) { // it chooses both sides, and so the key and the concept
		author = quiz.Assistant
	}
	care, err := s.o.Safety.Check(ctx, caller, safety.Alert{Place: "flashcard", Text: front + "\n" + back})
	err = cmp.Or(err, s.o.DB.Write(ctx, func(tx *db.Tx) error {
		if err := library.Touch(ctx, tx, in.DocumentID, s.o.Now()); err != nil || in.CardID == "" {
			return cmp.Or(err, tx.Insert(ctx, cardColumns, [][]any{{db.NewID(), caller.ID, in.DocumentID, front, back, 0, author, true, s.o.Now()}}))
		}
		changed, err := tx.Exec(ctx, `UPDATE flashcards SET front = $4, back = $5, model = $6, edited = TRUE WHERE account_id = $1 AND document_id = $2 AND id = $3`,
			caller.ID, in.DocumentID, in.CardID, front, back, author)
		_, err = op.Changed(changed, err, errNoCard)
		return err
	}))
	if err == nil {
		deck, err = s.getDeck(ctx, caller, in.ID)
	}
	deck.Care = care
	return deck, err
}

type cardID struct {
	ID string `path:"id" doc:"The card's id."`
}

func (s *Study) deleteCard(ctx context.Context, caller op.Caller, in cardID) (op.None, error) {
	return op.None{}, s.delete(ctx, caller.ID, in.ID, `flashcards WHERE account_id = $1 AND id = $2`, errNoCard)
}

// deckOf reads a deck that has cards, and its document's title.
func (s *Study) deckOf(ctx context.Context, learner, document string) (title string, cards []gist.Card, err error) {
	spine, err := s.o.Library.Spine(ctx, learner, document)
	stored, readErr := readCards(ctx, s.o.DB, learner, document)
	for _, c := range stored {
		cards = append(cards, c.Card)
	}
	if err = cmp.Or(err, readErr); err == nil && len(cards) == 0 {
		err = op.Errorf(op.Conflict, "There are no cards for that document yet. Make some first.")
	}
	return spine.Title, cards, err
}

func (s *Study) exportDeck(ctx context.Context, caller op.Caller, in library.ID) (op.Download, error) {
	title, cards, err := s.deckOf(ctx, caller.ID, in.DocumentID)
	return op.Download{MediaType: "text/plain; charset=utf-8", Name: "meno-cards.txt", Data: deck.Anki(title, cards)}, err
}

type deckQuiz struct {
	library.ID
	Form      string `json:"form,omitempty" enum:"choice,blank,true_false,mixed" doc:"By default mixed."`
	Questions int    `json:"questions,omitempty" minimum:"1" maximum:"50" doc:"At most so many; by default 10."`
}

func (s *Study) quizDeck(ctx context.Context, caller op.Caller, in deckQuiz) (Quiz, error) {
	const usual = 10
	title, cards, err := s.deckOf(ctx, caller.ID, in.DocumentID)
	if err != nil {
		return Quiz{}, err
	}
	drafts := deck.Questions(cards, cmp.Or(deck.Form(in.Form), deck.Mixed), cmp.Or(in.Questions, usual), s.o.Limits, newRandom())
	if len(drafts) == 0 {
		return Quiz{}, op.Errorf(op.Conflict, "Those cards are too much alike to make a quiz. Add or change some.")
	}
	q, err := s.newQuiz(caller.ID, in.DocumentID, in.DocumentID, title, drafts)
	if err == nil {
		err = s.o.DB.Write(ctx, func(tx *db.Tx) error {
			return cmp.Or(library.Touch(ctx, tx, in.DocumentID, s.o.Now()), quiz.Insert(ctx, tx, q))
		})
	}
	if err != nil {
		return Quiz{}, err
	}
	return s.showQuiz(ctx, q)
}
