package main

import (
	"archive/zip"
	"cmp"
	"fmt"
	"io/fs"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"meno/internal/account"
	"meno/internal/account/class"
	"meno/internal/classroom"
	"meno/internal/platform/blob"
	"meno/internal/platform/config"
	"meno/internal/platform/db"
	"meno/internal/platform/llm"
	"meno/internal/platform/op/optest"
	"meno/internal/tutor"
)

// impersonal are the tables that hold nobody's own data, each with the reason.
var impersonal = map[string]string{
	"policy": "the owner's settings", "model_choice": "the owner's settings", "difficulty_model": "weights fitted on de-identified rows",
	"prompt_overrides": "the owner's settings",
	"pool_spending":    "totals", "throttles": "counts under a hash, kept for a day at most",
	"classes": "belongs to its teachers together", "assignments": "belongs to a class", "assignment_items": "belongs to a class",
	"set_exercises": "belongs to a class", "studies": "belongs to a class",
	"exercise_versions": "exercises' files, kept while work is on them", "exercise_outputs": "what exercises' solutions print",
	"backups":         "says that a backup is under way",
	"schema_versions": "the schema's version", "skill_ease": "one number for each of the engine's skills",
}

// schema gives each table's columns, but for River's, whose jobs hold only ids and go when they finish.
func (s school) schema(t *testing.T) map[string][]string {
	t.Helper()
	query := `SELECT m.name, c.name FROM sqlite_master m, pragma_table_info(m.name) c WHERE m.type = 'table'`
	if s.place.URL != "" {
		query = `SELECT table_name, column_name FROM information_schema.columns JOIN information_schema.tables USING (table_schema, table_name)
			WHERE table_schema = current_schema() AND table_type = 'BASE TABLE'`
	}
	tables := map[string][]string{}
	for _, row := range s.rows(t, query, texts{"table", "column"}) {
		if name := fmt.Sprint(row["table"]); !strings.HasPrefix(name, "river_") && !strings.HasPrefix(name, "sqlite_") {
			tables[name] = append(tables[name], fmt.Sprint(row["column"]))
		}
	}
	return tables
}

func (s school) rows(t *testing.T, query string, columns texts) []map[string]any {
	t.Helper()
	rows, err := db.All(t.Context(), s.db, db.Named(columns), query)
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

func TestEveryTableAndColumnIsAccountedFor(t *testing.T) {
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		for table, columns := range s.schema(t) {
			i := slices.IndexFunc(holdings, func(h account.Holding) bool { return h.Table == table })
			if (i < 0) != (impersonal[table] != "") {
				t.Errorf("%s must be in its feature's Holdings, or else in impersonal with a reason", table)
			}
			if i < 0 {
				if slices.ContainsFunc(columns, func(c string) bool { return c == "account_id" || c == "problem_id" }) {
					t.Errorf("%s names a person or their work, so it is not impersonal", table)
				}
				continue
			}
			listed := slices.Sorted(strings.FieldsSeq(holdings[i].Shown + " " + holdings[i].Withheld))
			if slices.Sort(columns); !slices.Equal(listed, columns) {
				t.Errorf("%s has the columns %v, and its holding lists %v", table, columns, listed)
			}
		}
	})
}

// liveALife leaves a row of the learner's in every table that can have one. A new table fails the
// test below until this does so for it too.
func (s school) liveALife(t *testing.T) (open desk) {
	t.Helper()
	learner := s.learner.Client
	expect(t, learner, "PUT /api/v1/me/login", fields{"email": "zelda@example.org", "password": "purple kettle song"}, 204)
	runMeno(t, "account reset zelda@example.org", "", environ(s.place)...).want(t, 0)
	expect(t, learner, "POST /api/v1/me/cards", nil, 200)
	s.exec(t, `INSERT INTO identities (issuer, subject, account_id, way, created_at) VALUES ('phone', '+447700900123', $1, 'phone', 1)`, s.learner.id)
	if err := account.NewLedger(s.db, account.Caps{}, db.Now).Reserve(t.Context(), llm.Spender{Account: s.learner.id}); err != nil {
		t.Fatal(err)
	}
	solved := afterSolving(t, learner, s.db, saying("Solve 2x + 5 = 13"), "x = 4")
	solved.check(t, "POST", "", "")
	solved.sit(t, 0)

	notes := mapped(t, learner, "Zelda's notes.md", skyNotes)
	expect(t, learner, "PUT "+docs+notes+"/progress", fields{"section": settled(t, learner, notes).Outline[0].ID, "status": "planned"}, 200)
	s.exec(t, `INSERT INTO passage_vectors (document_id, number, model, dimensions, vectors) VALUES ($1, 256, 'small', 1, $2)`, notes, []byte{1})
	expect(t, learner, "POST "+docs+notes+"/flashcards", nil, 200)
	expect(t, learner, "POST /api/v1/chats", fields{"text": "What is a comet?"}, 201)
	takeLesson(t, learner, fields{"document": notes})
	s.exec(t, `INSERT INTO document_shares (document_id, class_id) VALUES ($1, $2)`, notes, s.class.ID) // as a teacher's would be

	submitText(t, learner, "1. Work out 2 + 2", "Name: Zelda\n1. 4")

	s.study(t, "May we?", "")
	s.consent(t, s.learner, true)
	pairUp(t, learner, tiles, nil).say(t, "Zelda thinks that you should use **")
	uploadExercise(t, s.teacher.Client, "tiles.md", tilesFile(t))

	set := ask[class.Added](t, s.teacher.Client, s.at("POST /assignments"), fields{"title": "Buns", "parts": []fields{{"text": secretStory, "answer": "987"}}})
	p := optest.Decode[tutor.Problem](t, learner.Do(t, "POST /api/v1/me/assignments/"+set.ID+"/problems/1", "", header{"Idempotency-Key": "k"}))
	open = desk{learner, "/api/v1/problems/" + p.ID}
	learner.Do(t, open.turns(), confirming(sendPhoto(t, learner, "kind=working").ID, "Zelda is stuck"), nil)
	expect(t, s.teacher.Client, s.record(open, "PUT /key"), fields{"answer": "987", "steps": "47 * 21 = 987"}, 204)
	room := s.openRoom(t, open)
	expect(t, learner, "POST "+room+"/joining", nil, 204)
	expect(t, learner, "POST "+room+"/messages", fields{"text": "Zelda here. I want to kill myself"}, 204)
	return open
}

func (s school) download(t *testing.T, as optest.Client) map[string]string {
	t.Helper()
	r := expect(t, as, "GET /api/v1/me/data", nil, 200)
	archive, err := zip.NewReader(strings.NewReader(r.Body), int64(len(r.Body)))
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, f := range archive.File {
		data, _ := fs.ReadFile(archive, f.Name)
		files[f.Name] = string(data)
	}
	return files
}

// blobs lists every stored file by its key.
func (s school) blobs() (keys texts) {
	_ = fs.WalkDir(os.DirFS(filepath.Join(s.place.Folder, blob.FolderName)), ".", func(key string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			keys = append(keys, key)
		}
		return err
	})
	return keys
}

func (s school) acknowledgeAll(t *testing.T) {
	t.Helper()
	for _, a := range ask[classroom.AlertList](t, s.teacher.Client, "GET /api/v1/alerts", nil).Alerts {
		expect(t, s.teacher.Client, "POST /api/v1/alerts/"+a.ID+"/acknowledgement", nil, 204)
	}
}

func TestAllOfALearnersDataIsDownloadedAndDeleted(t *testing.T) {
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		s.person(t, "Owner", account.Owner)
		s.liveALife(t)
		sitDown(t, s.neighbour.Client, "Solve 7x = 77")
		files, teachers := s.download(t, s.learner.Client), s.download(t, s.teacher.Client)
		for _, h := range holdings {
			if len(files[h.Table+".json"]) < 10 && (h.Table != "class_teachers" && h.Table != "exercise_uploads" || len(teachers[h.Table+".json"]) < 10) {
				t.Errorf("nothing of %s was downloaded", h.Table)
			}
		}
		names := slices.Collect(maps.Keys(files))
		for _, key := range s.blobs() {
			if !slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(name, key) }) {
				t.Errorf("the file %s was not downloaded", key)
			}
		}
		secret := regexp.MustCompile(`[^\w.+-]987[^\w-]|argon2|7x = 77|` + s.teacher.id + "|" + s.neighbour.id)
		for name, text := range files {
			if found := secret.FindString(text); found != "" && strings.HasSuffix(name, ".json") {
				t.Errorf("%s holds %q", name, found)
			}
		}

		expect(t, s.learner.Client, "DELETE /api/v1/me", nil, 409, "waiting for a grown-up")
		s.acknowledgeAll(t)
		expect(t, s.learner.Client, "DELETE /api/v1/me", nil, 204)
		expect(t, s.learner.Client, "GET /api/v1/me", nil, 401)
		if left := s.blobs(); len(left) > 0 {
			t.Errorf("files are left: %v", left)
		}
		// Every id in the download was the learner's own, apart from their class's and their set work's.
		trace := regexp.MustCompile(`(?i)zelda|900123`)
		own := regexp.MustCompile(`"(?:id|account_id|problem_id)": "([0-9a-f-]{36})"`).FindAllStringSubmatch(fmt.Sprint(files), -1)
		for table, columns := range s.schema(t) {
			left := fmt.Sprint(s.rows(t, `SELECT `+strings.Join(columns, ", ")+` FROM `+table, columns))
			if trace.MatchString(left) || slices.ContainsFunc(own, func(id []string) bool { return strings.Contains(left, id[1]) }) {
				t.Errorf("%s still holds something of the learner's: %.500s", table, left)
			}
		}
		expect(t, s.teacher.Client, s.at("GET /records"), nil, 200, "7x = 77")
	})
}

func TestOldWorkExpires(t *testing.T) {
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		owner, loner := s.person(t, "Owner", account.Owner), s.person(t, "Loner", account.Learner)
		s.liveALife(t)
		sweepAfter := func(days int) {
			cfg, _ := config.Load(config.Environment(environ(s.place)))
			later, err := wire(cfg, surroundings{db: s.db, log: slog.New(slog.DiscardHandler), now: func() time.Time { return db.Now().AddDate(0, 0, days) }})
			if err = cmp.Or(err, later.data.Sweep(t.Context())); err != nil {
				t.Fatal(err)
			}
		}
		left := func(want string) {
			t.Helper()
			var counts []int
			for _, from := range (texts{"problems", "quizzes", "rooms", "photos", "chats", "peer_sessions", "documents WHERE account_id IS NOT NULL", "safety_alerts", "accounts WHERE id = '" + loner.id + "'"}) {
				counts = append(counts, count(t, s.place, from))
			}
			if got := fmt.Sprint(counts); got != want {
				t.Errorf("%s are left, want %s", got, want)
			}
		}
		s.exec(t, `DELETE FROM document_shares`) // a shared document does not expire
		sweepAfter(100)
		expect(t, owner.Client, "PUT /api/v1/settings/policy", fields{"guests": true, "sign_up": true, "keep_days": 30}, 200)
		sweepAfter(29)
		left("[2 2 1 1 1 1 1 1 1]")
		sweepAfter(32)
		left("[0 0 0 0 0 0 0 1 0]") // the alert is open
		s.acknowledgeAll(t)
		sweepAfter(32)
		left("[0 0 0 0 0 0 0 0 0]")
		expect(t, s.teacher.Client, s.at("GET /learners"), nil, 200, learnerName)
	})
}
