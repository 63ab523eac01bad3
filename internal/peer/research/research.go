// Package research owns a class's study of Teach: the consent that it asks for, and the model that it pins.
package research

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"time"

	"meno/internal/account"
	"meno/internal/account/class"
	"meno/internal/library/prose"
	"meno/internal/platform/db"
	"meno/internal/platform/llm"
	"meno/internal/platform/op"
)

// Research holds every class's study.
type Research struct {
	DB    *db.DB
	Model *llm.Client
	Now   func() time.Time
}

const noToolConsent = "consent is given by a person, on a screen that shows its words"

// Register declares this package's operations.
func (r Research) Register(api *op.API) {
	op.Register(api, op.Spec{
		Name: "get_study", Route: "GET /api/v1/classes/{id}/study", Summary: "Get a class's research study",
		Description: "Returns what it asks consent to, the model that it pins, and each learner's answer.", Who: account.IsTeacher,
	}, r.get)
	op.Register(api, op.Spec{
		Name: "set_study", Route: "PUT /api/v1/classes/{id}/study", Summary: "Set up a research study",
		Description: "With consent text, a learner must answer before using Teach, and again if the text changes. " +
			"With a pinned model, Teach pauses for those who take part whenever that model cannot answer.",
		Who: account.IsTeacher, Unkept: true,
	}, r.set)
	op.Register(api, op.Spec{
		Name: "record_consent", Route: "PUT /api/v1/classes/{id}/learners/{learner}/consent", Summary: "Record a learner's consent",
		Description: "Records an answer that was given elsewhere, such as on a parent's form. It cannot overrule the learner's own no.",
		Who:         account.IsTeacher, NoTool: noToolConsent, Status: http.StatusNoContent,
	}, r.recordFor)
	op.Register(api, op.Spec{
		Name: "list_my_studies", Route: "GET /api/v1/me/studies", Summary: "List the studies that ask for your consent",
		Description: "Gives each one's words and the caller's answer. Teach waits until each has an answer.", Who: op.SignedIn,
	}, r.listOwn)
	op.Register(api, op.Spec{
		Name: "answer_consent", Route: "PUT /api/v1/me/studies/{id}", Summary: "Agree to a study, or decline",
		Description: "The answer can be changed at any time. Whoever declines can still use Teach.", Who: op.SignedIn, NoTool: noToolConsent,
	}, r.answer)
}

// Terms are what a study asks for.
type Terms struct {
	ConsentText string `json:"consent_text" maxLength:"4000" doc:"What learners are asked to agree to. Empty if they are not asked."`
	PinnedModel string `json:"pinned_model" maxLength:"200" doc:"The only model that may play the peer. Empty for whichever answers."`
}

// Study is a class's terms, and how its learners have answered.
type Study struct {
	Terms
	Models   []string      `json:"models" doc:"Those that can be pinned."`
	Learners []Participant `json:"learners"`
}

// Participant is a learner, and their answer.
type Participant struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Consent
}

func (r Research) models() []string {
	connected := r.Model.Connection()
	return slices.DeleteFunc(slices.Compact([]string{connected.Model, connected.Fallback}), func(name string) bool { return name == "" })
}

func (r Research) terms(ctx context.Context, classID string) (t Terms, err error) {
	err = r.DB.Row(ctx, `SELECT consent_text, pinned_model FROM studies WHERE class_id = $1`, classID).Scan(&t.ConsentText, &t.PinnedModel)
	return t, op.Found(err, nil)
}

func (r Research) get(ctx context.Context, caller op.Caller, in class.ID) (s Study, err error) {
	if _, err := class.Taught(ctx, r.DB, caller.ID, in.ClassID); err != nil {
		return Study{}, err
	}
	var termsErr error
	s.Terms, termsErr = r.terms(ctx, in.ClassID)
	s.Models = r.models()
	s.Learners, err = db.All(ctx, r.DB, func(row db.Row) (p Participant, err error) {
		p.Consent, err = scanConsent(row, &p.ID, &p.Name)
		return p, err
	}, `SELECT `+consentColumns+`, m.account_id, m.name FROM class_members m LEFT JOIN studies s ON s.class_id = m.class_id`+joinConsent+`
		WHERE m.class_id = $1 ORDER BY m.name, m.account_id`, in.ClassID)
	return s, cmp.Or(termsErr, err)
}

type newTerms struct {
	class.ID
	Terms
}

func (r Research) set(ctx context.Context, caller op.Caller, in newTerms) (Study, error) {
	_, classErr := class.Active(ctx, r.DB, caller.ID, in.ClassID)
	old, err := r.terms(ctx, in.ClassID)
	if err := cmp.Or(classErr, err); err != nil {
		return Study{}, err
	}
	if in.PinnedModel != "" && in.PinnedModel != old.PinnedModel && !slices.Contains(r.models(), in.PinnedModel) {
		return Study{}, op.Errorf(op.Invalid, "Only a model that is connected can be pinned.")
	}
	_, err = r.DB.Exec(ctx, `INSERT INTO studies (class_id, consent_text, pinned_model) VALUES ($1, $2, $3) ON CONFLICT (class_id) DO UPDATE SET consent_text = $2, pinned_model = $3`,
		in.ClassID, prose.Clean(in.ConsentText), in.PinnedModel)
	if err != nil {
		return Study{}, err
	}
	return r.get(ctx, caller, in.ID)
}
