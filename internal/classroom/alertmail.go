package classroom

import (
	"cmp"
	"context"
	"fmt"

	"meno/internal/platform/db"
	"meno/internal/platform/jobs"
	"meno/internal/platform/mail"
	"meno/internal/platform/op"
	"meno/internal/safety"
)

// alertLetter is the job that tells one adult. It is stored.
type alertLetter struct {
	Adult string `json:"adult"`
}

// Mail is read on lock screens and kept by providers, so it names nobody and quotes nothing.
const alertText = "A learner wrote something in Meno that may mean they are at risk. Please read it as soon as you can:\n\n%s/alerts\n\n" +
	"The alert stays there until somebody acknowledges it.\n"

// AlertMail gives what package safety calls to tell a learner's adults of an alert by email, or nil with no mail server.
func AlertMail(database *db.DB, queue *jobs.Queue, sender *mail.Sender, site string) func(context.Context, *db.Tx, safety.Alert) error {
	letters := jobs.Register(queue, "mail_alert", func(ctx context.Context, job alertLetter) error {
		var email string
		err := database.Row(ctx, `SELECT email FROM accounts WHERE id = $1 AND email_verified`, job.Adult).Scan(&email)
		if err != nil || sender == nil {
			return op.Found(err, nil)
		}
		return sender.Send(ctx, email, "A safety alert is waiting in Meno", fmt.Sprintf(alertText, site))
	})
	if sender == nil {
		return nil
	}
	return func(ctx context.Context, tx *db.Tx, alert safety.Alert) error {
		adults, err := db.All(ctx, tx, db.Column[string], `
			SELECT me.id FROM (SELECT CAST($1 AS TEXT) AS account_id, CAST($2 AS TEXT) AS concern) s, accounts me
			WHERE me.role IN ('teacher', 'owner') AND me.email_verified AND me.alert_mail AND `+isMine, alert.Learner, string(alert.Concern))
		for _, adult := range adults {
			err = cmp.Or(err, letters.Queue(ctx, tx, alertLetter{adult}))
		}
		return err
	}
}
