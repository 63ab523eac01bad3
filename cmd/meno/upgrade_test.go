package main

import (
	"io/fs"
	"path/filepath"
	"testing"
	"testing/fstest"
	"time"

	"meno/internal/account"
	"meno/internal/platform/db"
	"meno/internal/platform/db/dbtest"
	"meno/internal/platform/op/optest"
)

// released is the last migration before there were accounts and classes.
const released = "0017"

func migrationsUpTo(t *testing.T, last string) (older []fs.FS) {
	t.Helper()
	for _, set := range migrations {
		kept := fstest.MapFS{}
		names, _ := fs.Glob(set, "migrations/*.sql")
		for _, name := range names {
			if filepath.Base(name)[:len(last)] <= last {
				data, _ := fs.ReadFile(set, name)
				kept[name] = &fstest.MapFile{Data: data}
			}
		}
		if len(names) == 0 {
			older = append(older, set)
		} else if len(kept) > 0 {
			older = append(older, kept)
		}
	}
	return older
}

func TestAnOldGuestsWorkReachesTheirNewTeacher(t *testing.T) {
	t.Parallel()
	dbtest.EachPlace(t, func(t *testing.T, place dbtest.Place) {
		old, now := school{db: place.Open(t)}, db.Now()
		if err := old.db.Migrate(t.Context(), migrationsUpTo(t, released)...); err != nil {
			t.Fatal(err)
		}
		old.exec(t, `INSERT INTO accounts VALUES ('a', 'guest', $1)`, now)
		old.exec(t, `INSERT INTO tokens VALUES ($1, 'a', $2, $3)`, account.Hash("meno_old"), now, now.Add(time.Hour))
		old.exec(t, `INSERT INTO problems (id, account_id, text, task, state, status, version, created_at, updated_at)
			VALUES ('p', 'a', 'Solve 2x = 8', 'solve', '{"status":"open","stuck":2,"hint":1}', 'open', 3, $1, $1)`, now)
		old.exec(t, `INSERT INTO messages (problem_id, seq, role, text, created_at, verdict, progress, mistake, hint_level, easier_id) VALUES
			('p', 1, 'tutor', 'Go on?', $1, '', FALSE, '', 0, ''), ('p', 2, 'learner', 'x = 16', $1, 'wrong', FALSE, '', 0, ''), ('p', 3, 'tutor', 'Try?', $1, '', FALSE, '', 1, '')`, now)

		s := newSchool(t, startMeno(t, place), old.db)
		child := enter(t, optest.Client{URL: s.nobody.URL, Token: "meno_old"}, "auth/join", fields{"code": s.class.Code, "name": "Ash"})
		expect(t, s.teacher.Client, s.at("GET /records"), nil, 200, `"turns":1,"wrong_turns":1,"hints":1,"top_hint":1,"stuck":true`)
		expect(t, child, "POST /api/v1/problems/p/turns", fields{"text": "x = 4"}, 200, `"status":"solved"`)
	})
}
