package main

import (
	"archive/zip"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"meno/internal/account"
	"meno/internal/platform/db"
	"meno/internal/platform/db/dbtest"
	"meno/internal/platform/op/optest"
)

// A release's fixture is a ZIP of its data folder, with a backup of that, and what some routes gave. None is ever changed.
const releases = "testdata/releases"

// routeReading is what a route gave somebody.
type routeReading struct {
	Account, Route string
	Gave           any
}

func decodeFields(t *testing.T, r optest.Response) fields {
	t.Helper()
	return optest.Decode[fields](t, r)
}

// lacks names the first thing of an old response that a new one does not have.
func lacks(at string, old, now any) string {
	switch old := old.(type) {
	case fields:
		for _, name := range slices.Sorted(maps.Keys(old)) {
			if missing := lacks(at+"."+name, old[name], object(now)[name]); missing != "" {
				return missing
			}
		}
	case []any:
		if len(old) != len(list(now)) {
			return fmt.Sprintf("%s had %d items, and has %d", at, len(old), len(list(now)))
		}
		for i := range old {
			if missing := lacks(fmt.Sprint(at, ".", i), old[i], list(now)[i]); missing != "" {
				return missing
			}
		}
	default:
		if old != now {
			return fmt.Sprintf("%s was %v, and is %v", at, old, now)
		}
	}
	return ""
}

func TestEveryReleasesDataOpensWhole(t *testing.T) {
	t.Parallel()
	fixtures, _ := filepath.Glob(releases + "/*.zip")
	if len(fixtures) == 0 {
		t.Fatal("there is no fixture")
	}
	for _, fixture := range fixtures {
		archive, err := zip.OpenReader(fixture)
		if err != nil {
			t.Fatal(err)
		}
		folder := t.TempDir()
		var readings []routeReading
		kept, _ := fs.ReadFile(archive, "readings.json")
		if err := errors.Join(os.CopyFS(folder, archive), json.Unmarshal(kept, &readings), archive.Close()); err != nil {
			t.Fatal(err)
		}
		read := func(t *testing.T, place dbtest.Place) {
			const ahead = 30_000 * time.Hour // so that this shows today what it will show years from now
			s := school{instance: startMeno(t, place, "MENO_CLOCK_AHEAD="+ahead.String()), db: place.Open(t)}
			for _, r := range readings {
				reader := s.signInAt(t, r.Account, db.Now().Add(ahead))
				if missing := lacks(r.Route, r.Gave, responseOf(t, reader, r.Route)); missing != "" {
					t.Error(missing)
				}
			}
		}
		t.Run(filepath.Base(fixture)+" in place", func(t *testing.T) { read(t, dbtest.Place{Folder: filepath.Join(folder, "data")}) })
		dbtest.EachPlace(t, func(t *testing.T, place dbtest.Place) {
			runMeno(t, "restore "+filepath.Join(folder, "backup.zip"), "", environ(place)...).want(t, 0)
			read(t, place)
		})
	}
}

// responseOf gives JSON as it is, and a file as its hash.
func responseOf(t *testing.T, as person, route string) (gave any) {
	t.Helper()
	if body := expect(t, as.Client, "GET "+route, nil, 200).Body; json.Unmarshal([]byte(body), &gave) != nil {
		return account.Hash(body)
	}
	return gave
}

// TestMakeAReleasesFixture is run once for each release whose stored data differs, with MENO_RELEASE naming it.
func TestMakeAReleasesFixture(t *testing.T) {
	name := os.Getenv("MENO_RELEASE")
	if name == "" {
		t.Skip("set MENO_RELEASE to make a fixture")
	}
	folder := t.TempDir()
	place := dbtest.Place{Folder: filepath.Join(folder, "data")}
	if err := os.Mkdir(place.Folder, 0o700); err != nil {
		t.Fatal(err)
	}
	s := newSchool(t, startMeno(t, place, "MENO_LIMITS=off"), place.Open(t))
	s.liveALife(t)
	s.exec(t, `UPDATE rooms SET ended_at = $1`, db.Now())
	eventually(t, "the jobs are done", func() bool { return count(t, place, "river_job WHERE state <> 'completed'") == 0 })
	var readings []routeReading
	for table, routes := range map[string]string{
		"problems": "problems/%s", "photos": "photos/%s/image", "documents": "documents/%s documents/%s/pages/1 documents/%s/flashcards", "chats": "chats/%s",
		"lessons": "lessons/%s", "gradings": "gradings/%s", "peer_sessions": "peer-sessions/%s",
	} {
		for _, row := range s.rows(t, `SELECT id FROM `+table+` WHERE account_id = '`+s.learner.id+`'`, texts{"id"}) {
			for route := range strings.FieldsSeq(routes) {
				readings = append(readings, routeReading{Account: s.learner.id, Route: fmt.Sprintf("/api/v1/"+route, row["id"])})
			}
		}
	}
	for _, route := range (texts{"me", "quizzes", "me/assignments", "me/studies"}) {
		readings = append(readings, routeReading{Account: s.learner.id, Route: "/api/v1/" + route})
	}
	for _, route := range (texts{"alerts", "exercise-files", "classes/" + s.class.ID + "/assignments", "classes/" + s.class.ID + "/peer-sessions.yaml"}) {
		readings = append(readings, routeReading{Account: s.teacher.id, Route: "/api/v1/" + route})
	}
	for i, r := range readings {
		readings[i].Gave = responseOf(t, map[string]person{s.learner.id: s.learner, s.teacher.id: s.teacher}[r.Account], r.Route)
	}
	s.stop()
	runMeno(t, "backup "+filepath.Join(folder, "backup.zip"), "", environ(place)...).want(t, 0)
	text, _ := json.MarshalIndent(readings, "", " ")
	writeFile(t, filepath.Join(folder, "readings.json"), string(text))

	file, err := os.OpenFile(filepath.Join(releases, name+".zip"), os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o644)
	if err != nil {
		t.Fatal(err)
	}
	archive := zip.NewWriter(file)
	if err := errors.Join(os.RemoveAll(filepath.Join(place.Folder, "cache")), archive.AddFS(os.DirFS(folder)), archive.Close(), file.Close()); err != nil {
		t.Fatal(err)
	}
}

func TestAnOlderMenoRefusesANewerDatabase(t *testing.T) {
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		s.stop()
		s.exec(t, `INSERT INTO schema_versions (version_id, is_applied) VALUES (9000, TRUE)`)
		for _, command := range (texts{"serve", "mcp", "backup " + filepath.Join(t.TempDir(), "all.zip")}) {
			runMeno(t, command, "", environ(s.place)...).want(t, 1, "written by a newer Meno; run that version")
		}
	})
	runMeno(t, "version", "").want(t, 0, "meno ", "go1.")
}
