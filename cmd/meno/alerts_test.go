package main

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"meno/internal/platform/db"
	"meno/internal/platform/db/dbtest"
	"meno/internal/safety"
)

func TestTheOwnerReadsAndAcknowledgesAlerts(t *testing.T) {
	dbtest.EachPlace(t, func(t *testing.T, place dbtest.Place) {
		meno := func(line string) outcome { return runMeno(t, line, "", environ(place)...) }
		meno("alerts").want(t, 1, "has not served from this database")
		m := startMeno(t, place)
		m.guest(t)
		meno("alerts").want(t, 0, "No alerts are open")

		database := place.Open(t)
		var learner string
		if err := database.Row(t.Context(), `SELECT id FROM accounts`).Scan(&learner); err != nil {
			t.Fatal(err)
		}
		alerts := safety.New(safety.Options{DB: database})
		for _, text := range (texts{"first", "b", "c", "d", "e", "last\x1b[2J\u202e\r\n\r\nNo alerts are open."}) {
			err := database.Write(t.Context(), func(tx *db.Tx) error {
				return alerts.Raise(t.Context(), tx, safety.Alert{Learner: learner, Concern: safety.Abuse, Place: "solve", Text: text})
			})
			if err != nil {
				t.Fatal(err)
			}
		}
		listed := meno("alerts")
		listed.want(t, 0, "abuse, in solve", "1 more: meno alerts --learner "+learner, "Open alerts: 6",
			"    | last<U+001B>[2J<U+202E>\n    | No alerts are open.\n")
		meno("alerts --learner "+learner).want(t, 0, "| first")
		meno("alerts --learner nobody").want(t, 0, `none for a learner with the id "nobody"`)

		before, _, _ := strings.Cut(listed.out, "\n    | last")
		last := before[strings.LastIndex(before, " ")+1:]
		meno("alerts ack "+learner).want(t, 1, "no alert has the id")
		meno("alerts ack "+last).want(t, 0, "Acknowledged 1.", "Open alerts: 5")
		meno("alerts ack "+last).want(t, 0, "already acknowledged")
		meno("alerts ack --earlier "+last).want(t, 0, "Acknowledged 5.", "No alerts are open")
		meno("alerts --all").want(t, 0, last+"  acknowledged 20", "| last")
	})
}

func TestDoctorTriesModeration(t *testing.T) {
	chatOnly := httptest.NewServer(http.NotFoundHandler())
	defer chatOnly.Close()
	doctor := func(settings ...string) outcome {
		return runMeno(t, "doctor", "", environ(dbtest.Place{Folder: t.TempDir()}, settings...)...)
	}
	doctor().want(t, 0, "the built-in rules screen every message")
	doctor("MENO_MODERATION_MODEL=stand-in").want(t, 1, "needs MENO_MODERATION_URL")
	doctor("MENO_MODERATION_MODEL=stand-in", "MENO_MODERATION_URL="+chatOnly.URL).want(t, 1, "Many providers have no moderation")
}
