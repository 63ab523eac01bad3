package research

import (
	"cmp"
	"context"
	"slices"
	"time"

	"meno/internal/account/class"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

// The answers.
const (
	Unanswered = "unanswered"
	Agreed     = "agreed"
	Declined   = "declined"
)

// Consent is a learner's answer to a study's present words.
type Consent struct {
	Answer    string     `json:"answer" enum:"unanswered,agreed,declined"`
	ByTeacher bool       `json:"by_teacher,omitempty" doc:"A teacher recorded it."`
	At        *time.Time `json:"answered_at,omitempty"`
}

const (
	consentColumns = `COALESCE(k.agreed, FALSE), COALESCE(k.by_teacher, FALSE), k.created_at`
	// joinConsent adds to a member m and a study s the answer that counts.
	joinConsent = ` LEFT JOIN consents k ON k.account_id = m.account_id AND k.class_id = m.class_id AND k.latest AND k.consent_text = s.consent_text`

	// Consenting selects each account_id and class_id for which consent stands.
	Consenting = `SELECT m.account_id, m.class_id FROM class_members m JOIN studies s ON s.class_id = m.class_id` + joinConsent + ` WHERE k.agreed`
)

func scanConsent(row db.Row, more ...any) (c Consent, err error) {
	var agreed bool
	var at time.Time
	switch err = row.Scan(append([]any{&agreed, &c.ByTeacher, &at}, more...)...); {
	case at.IsZero():
		c.Answer = Unanswered
	case agreed:
		c.Answer, c.At = Agreed, &at
	default:
		c.Answer, c.At = Declined, &at
	}
	return c, err
}

// Invitation is a study as one of its learners sees it.
type Invitation struct {
	ClassID     string `json:"class_id"`
	ClassName   string `json:"class_name"`
	ConsentText string `json:"consent_text"`
	Consent
	pinned string
}

// Invitations are the studies that ask a learner for consent.
type Invitations struct {
	Studies []Invitation `json:"studies"`
}

func (r Research) invitations(ctx context.Context, learner string) ([]Invitation, error) {
	return db.All(ctx, r.DB, func(row db.Row) (i Invitation, err error) {
		i.Consent, err = scanConsent(row, &i.ClassID, &i.ClassName, &i.ConsentText, &i.pinned)
		return i, err
	}, `SELECT `+consentColumns+`, c.id, c.name, s.consent_text, s.pinned_model
		FROM class_members m JOIN classes c ON c.id = m.class_id JOIN studies s ON s.class_id = c.id`+joinConsent+`
		WHERE m.account_id = $1 AND c.archived_at IS NULL ORDER BY m.joined_at, c.id`, learner)
}

func (r Research) listOwn(ctx context.Context, caller op.Caller, _ op.None) (Invitations, error) {
	all, err := r.invitations(ctx, caller.ID)
	return Invitations{slices.DeleteFunc(all, func(i Invitation) bool { return i.ConsentText == "" })}, err
}

// Admit refuses a learner who has a study's question to answer first. It names the model that is pinned for them, if one is.
func (r Research) Admit(ctx context.Context, learner string) (pinned string, err error) {
	all, err := r.invitations(ctx, learner)
	for _, i := range all {
		if i.ConsentText != "" && i.Answer == Unanswered {
			return "", op.Errorf(op.Forbidden, "%s is part of a research study. Open Teach, and say whether you agree to take part.", i.ClassName)
		}
		if i.ConsentText == "" || i.Answer == Agreed {
			pinned = cmp.Or(pinned, i.pinned)
		}
	}
	return pinned, err
}

type ownAnswer struct {
	class.ID
	Agree bool   `json:"agree"`
	Text  string `json:"consent_text" maxLength:"4000" doc:"The words that were shown."`
}

func (r Research) answer(ctx context.Context, caller op.Caller, in ownAnswer) (op.None, error) {
	asked, err := r.invitation(ctx, caller.ID, in.ClassID)
	if err != nil {
		return op.None{}, err
	}
	if asked.ConsentText != in.Text {
		return op.None{}, op.Errorf(op.Conflict, "The study's words have just changed. Reload the page, and read them again.")
	}
	return op.None{}, r.record(ctx, caller.ID, asked, in.Agree, false)
}

type recordedAnswer struct {
	class.MemberID
	Agree bool `json:"agree"`
}

func (r Research) recordFor(ctx context.Context, caller op.Caller, in recordedAnswer) (op.None, error) {
	_, classErr := class.Active(ctx, r.DB, caller.ID, in.ClassID)
	asked, err := r.invitation(ctx, in.Learner, in.ClassID)
	switch err := cmp.Or(classErr, err); {
	case err != nil:
		return op.None{}, err
	case asked.Answer == Declined && !asked.ByTeacher:
		return op.None{}, op.Errorf(op.Conflict, "That learner said no themselves, so only they can change it.")
	}
	return op.None{}, r.record(ctx, in.Learner, asked, in.Agree, true)
}

func (r Research) invitation(ctx context.Context, learner, classID string) (Invitation, error) {
	all, err := r.invitations(ctx, learner)
	i := slices.IndexFunc(all, func(i Invitation) bool { return i.ClassID == classID && i.ConsentText != "" })
	if err != nil || i < 0 {
		return Invitation{}, cmp.Or(err, op.Errorf(op.NotFound, "No study in that class is asking for this consent."))
	}
	return all[i], nil
}

func (r Research) record(ctx context.Context, learner string, to Invitation, agreed, byTeacher bool) error {
	return r.DB.Write(ctx, func(tx *db.Tx) error {
		_, oldErr := tx.Exec(ctx, `UPDATE consents SET latest = FALSE WHERE account_id = $1 AND class_id = $2 AND latest`, learner, to.ClassID)
		_, err := tx.Exec(ctx, `
			INSERT INTO consents (id, class_id, account_id, consent_text, agreed, by_teacher, latest, created_at) VALUES ($1, $2, $3, $4, $5, $6, TRUE, $7)`,
			db.NewID(), to.ClassID, learner, to.ConsentText, agreed, byTeacher, r.Now())
		return cmp.Or(oldErr, err)
	})
}
