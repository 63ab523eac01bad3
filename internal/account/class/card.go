package class

import (
	"context"
	"time"

	"meno/internal/account"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
	"meno/internal/platform/qr"
)

// Card is a code, with the address and the QR code that lead to it.
type Card struct {
	Learner string  `json:"learner,omitempty" doc:"The id of the learner that it signs in."`
	Name    string  `json:"name"`
	Code    string  `json:"code"`
	Address string  `json:"address" doc:"Where to type the code."`
	QR      qr.Code `json:"qr"`
}

// Cards are shown only once. Making more does not end them.
type Cards struct {
	Cards []Card `json:"cards"`
}

type cardOrder struct {
	ID
	Learner string `json:"learner,omitempty" maxLength:"64" doc:"Only this learner's card."`
}

func newCard(learner, name, code, site string) (Card, error) {
	drawn, err := qr.Draw(site + "/join#" + code)
	return Card{Learner: learner, Name: name, Code: code, Address: site + "/join", QR: drawn}, err
}

// IssueCard gives a learner another personal code.
func IssueCard(ctx context.Context, tx *db.Tx, learner, name, site string, now time.Time) (Card, error) {
	code, err := account.IssueCode(ctx, tx, learner, now)
	if err != nil {
		return Card{}, err
	}
	return newCard(learner, name, code, site)
}

func (s *Classes) makeCards(ctx context.Context, caller op.Caller, in cardOrder) (made Cards, err error) {
	if _, err := Active(ctx, s.o.DB, caller.ID, in.ClassID); err != nil {
		return Cards{}, err
	}
	err = s.o.DB.Write(ctx, func(tx *db.Tx) error {
		members, err := Members(ctx, tx, caller.ID, in.ClassID)
		for _, m := range members {
			if err == nil && m.Managed && (in.Learner == "" || in.Learner == m.ID) {
				card := Card{Learner: m.ID, Name: m.Name}
				card.Code, err = account.IssueCode(ctx, tx, m.ID, s.o.Now())
				made.Cards = append(made.Cards, card)
			}
		}
		return err
	})
	for i, card := range made.Cards { // drawn outside the transaction, which others wait for
		if err == nil {
			made.Cards[i], err = newCard(card.Learner, card.Name, card.Code, s.o.Site)
		}
	}
	return made, err
}

func (s *Classes) resetMember(ctx context.Context, caller op.Caller, in MemberID) (card Card, err error) {
	err = s.o.DB.Write(ctx, func(tx *db.Tx) error {
		m, err := member(ctx, tx, caller.ID, in)
		if err == nil {
			_, err = Active(ctx, tx, caller.ID, in.ClassID)
		}
		switch {
		case err != nil:
			return err
		case !m.Managed:
			return errNotManaged
		}
		// The address goes too, or whoever had set it could reset their way back in.
		if _, err := tx.Exec(ctx, `UPDATE accounts SET email = NULL, email_verified = FALSE WHERE id = $1`, m.ID); err != nil {
			return err
		}
		if err := account.Disarm(ctx, tx, m.ID); err != nil {
			return err
		}
		card, err = IssueCard(ctx, tx, m.ID, m.Name, s.o.Site, s.o.Now())
		return err
	})
	return card, err
}
