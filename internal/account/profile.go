package account

import (
	"context"
	"fmt"
	"strings"

	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

// Profile is an account as its holder sees it.
type Profile struct {
	ID            string       `json:"id"`
	Role          string       `json:"role" enum:"guest,learner,teacher,owner"`
	Name          string       `json:"name"`
	Age           int          `json:"age" doc:"0 if it was not given."`
	Grade         int          `json:"grade" doc:"The grade or school year, or 0 if it was not given."`
	Theme         string       `json:"theme" enum:"system,light,dark"`
	Email         string       `json:"email" doc:"An MCP client or an access token is not told this, nor the ways to sign in."`
	EmailVerified bool         `json:"email_verified"`
	HasPassword   bool         `json:"has_password"`
	Linked        []string     `json:"linked" doc:"The providers that sign it in, by id, and phone."`
	AlertMail     bool         `json:"alert_mail" doc:"A teacher is told of safety alerts by email, once their address is verified."`
	Shared        bool         `json:"shared" doc:"This sign-in is on a device that others use, so it ends after 30 idle minutes."`
	Classes       []Membership `json:"classes" doc:"The active classes that it learns in or teaches."`
}

// Membership is a place in a class.
type Membership struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Kind    string `json:"kind" enum:"school,home"`
	Managed bool   `json:"managed" doc:"The class made this account, so only its teacher can take it out."`
}

type profileChange struct {
	Name      *string `json:"name,omitempty" maxLength:"80"`
	Age       *int    `json:"age,omitempty" minimum:"0" maximum:"120" doc:"It sets the tutor's language level. 0 clears it."`
	Grade     *int    `json:"grade,omitempty" minimum:"0" maximum:"16" doc:"It sets the language level if there is no age. 0 clears it."`
	Theme     *string `json:"theme,omitempty" enum:"system,light,dark"`
	AlertMail *bool   `json:"alert_mail,omitempty"`
}

func (a *Accounts) getProfile(ctx context.Context, caller op.Caller, _ op.None) (Profile, error) {
	p := Profile{ID: caller.ID}
	err := a.db.Row(ctx, `
		SELECT role, name, age, grade, theme, COALESCE(email, ''), email_verified, password_hash <> '', alert_mail,
			EXISTS (SELECT 1 FROM tokens WHERE hash = $2 AND shared)
		FROM accounts WHERE id = $1`, caller.ID, Hash(caller.Token())).
		Scan(&p.Role, &p.Name, &p.Age, &p.Grade, &p.Theme, &p.Email, &p.EmailVerified, &p.HasPassword, &p.AlertMail, &p.Shared)
	if op.ByClient(ctx) { // every scope may read this, and no tool needs to know how to reach or sign in the person
		p.Email, p.EmailVerified, p.HasPassword = "", false, false
	} else if err == nil {
		p.Linked, err = db.All(ctx, a.db, db.Column[string], `SELECT DISTINCT way FROM identities WHERE account_id = $1 ORDER BY way`, caller.ID)
	}
	if err == nil {
		p.Classes, err = db.All(ctx, a.db, func(row db.Row) (m Membership, err error) {
			err = row.Scan(&m.ID, &m.Name, &m.Kind, &m.Managed)
			return m, err
		}, `
			SELECT c.id, c.name, c.kind, mine.managed FROM classes c JOIN (
				SELECT class_id, managed FROM class_members WHERE account_id = $1
				UNION ALL SELECT class_id, FALSE FROM class_teachers WHERE account_id = $1
			) mine ON mine.class_id = c.id WHERE c.archived_at IS NULL ORDER BY c.id`, caller.ID)
	}
	if err != nil {
		return Profile{}, fmt.Errorf("read a profile: %w", err)
	}
	return p, nil
}

func (a *Accounts) updateProfile(ctx context.Context, caller op.Caller, in profileChange) (_ Profile, err error) {
	if in.Name != nil {
		if *in.Name, err = NeedName(*in.Name); err != nil {
			return Profile{}, err
		}
	}
	_, err = a.db.Exec(ctx, `
		UPDATE accounts SET name = COALESCE($2, name), age = COALESCE($3, age), grade = COALESCE($4, grade),
			theme = COALESCE($5, theme), alert_mail = COALESCE($6, alert_mail)
		WHERE id = $1`, caller.ID, in.Name, in.Age, in.Grade, in.Theme, in.AlertMail)
	if err != nil {
		return Profile{}, fmt.Errorf("change a profile: %w", err)
	}
	return a.getProfile(ctx, caller, op.None{})
}

// Level is how simply the tutor should speak. It is all that a model is told of a learner's age.
type Level string

// The levels. The empty one is for a learner who gave no age or grade.
const (
	Early Level = "early" // up to 8
	Child Level = "child" // up to 12
	Teen  Level = "teen"  // up to 17
	Adult Level = "adult"
)

// LevelOf gives a learner's language level.
func LevelOf(ctx context.Context, from db.Reader, id string) (Level, error) {
	var age, grade int
	if err := from.Row(ctx, `SELECT age, grade FROM accounts WHERE id = $1`, id).Scan(&age, &grade); err != nil {
		return "", fmt.Errorf("read a language level: %w", err)
	}
	const ageBeforeSchool = 5
	if age == 0 && grade > 0 {
		age = grade + ageBeforeSchool
	}
	return LevelAt(age), nil
}

// LevelAt gives the language level of an age, which is 0 if it is not known.
func LevelAt(age int) Level {
	switch {
	case age == 0:
		return ""
	case age <= 8:
		return Early
	case age <= 12:
		return Child
	case age <= 17:
		return Teen
	}
	return Adult
}

// Manner tells a model how to speak at the level.
func (l Level) Manner() string {
	return map[Level]string{
		Early: "This learner is a young child who is still learning to read. Use very short sentences and the simplest words.",
		Child: "This learner is a child at primary school. Use short sentences, and explain any maths word in everyday ones.",
		Teen:  "This learner is a teenager. Use the usual school terms, and do not talk down.",
		Adult: "This learner is an adult. Be brief and precise, use the proper terms, and leave out the cheering.",
	}[l]
}

// FirstName is what a learner is greeted by, and is empty for a guest. It is never for a model.
func FirstName(ctx context.Context, from db.Reader, id string) (name string, err error) {
	err = from.Row(ctx, `SELECT name FROM accounts WHERE id = $1`, id).Scan(&name)
	name, _, _ = strings.Cut(name, " ")
	return strings.TrimSuffix(name, ","), err
}
