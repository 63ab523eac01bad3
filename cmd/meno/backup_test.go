package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"meno/internal/account"
	"meno/internal/platform/backup"
	"meno/internal/platform/blob"
	"meno/internal/platform/db/dbtest"
	"meno/internal/platform/op/optest"
	"meno/internal/platform/s3/s3test"
)

func inBucket(server *s3test.Server) texts {
	c := server.Config
	return texts{"MENO_FILES_BUCKET=s3://" + s3test.Bucket + "/files", "MENO_S3_URL=" + c.URL, "MENO_S3_ACCESS_KEY=" + c.AccessKey, "MENO_S3_SECRET_KEY=" + c.SecretKey}
}

// sameData compares all that a learner can download from two Menos. Rows may come in another order.
func (s school) sameData(t *testing.T, before map[string]string, m instance) {
	t.Helper()
	after := s.download(t, optest.Client{URL: m.nobody.URL, Token: s.learner.Token})
	sorted := func(text string) texts {
		text = strings.NewReplacer(": true", ": 1", ": false", ": 0").Replace(text) // as SQLite has them
		return slices.Sorted(strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(",[]\n", r) }))
	}
	if len(before) < 30 || !slices.Equal(slices.Sorted(maps.Keys(before)), slices.Sorted(maps.Keys(after))) {
		t.Fatalf("%d files became %d", len(before), len(after))
	}
	for name, text := range before {
		if !slices.Equal(sorted(text), sorted(after[name])) {
			t.Errorf("%s was\n%.600s\nand is\n%.600s", name, text, after[name])
		}
	}
}

func TestABackupIsRestoredOnEitherDatabase(t *testing.T) {
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		s.person(t, "Owner", account.Owner)
		open, file := s.liveALife(t), filepath.Join(t.TempDir(), "all.zip")
		eventually(t, "the jobs are done", func() bool { return count(t, s.place, "river_job WHERE state <> 'completed'") == 0 })
		before := s.download(t, s.learner.Client)
		runMeno(t, "backup "+file, "", environ(s.place)...).want(t, 0, "Backed up")
		runMeno(t, "backup "+file, "", environ(s.place)...).want(t, 1, "exists already")
		runMeno(t, "restore "+file, "", environ(s.place)...).want(t, 1, "accounts there already")

		dbtest.EachPlace(t, func(t *testing.T, place dbtest.Place) {
			runMeno(t, "restore "+file, "", environ(place)...).want(t, 0, "read them all back")
			m := startMeno(t, place)
			s.sameData(t, before, m)
			learner := optest.Client{URL: m.nobody.URL, Token: s.learner.Token}
			expect(t, learner, "DELETE "+open.path, nil, 204)
			if left := count(t, place, "messages WHERE problem_id = '"+open.id()+"'"); left > 0 {
				t.Errorf("%d messages outlived their problem, so the foreign keys were lost", left)
			}
		})
	})
}

// tripwire runs something when it is first written to.
type tripwire struct {
	bytes.Buffer
	trip func()
}

func (w *tripwire) Write(data []byte) (int, error) {
	w.trip()
	return w.Buffer.Write(data)
}

func TestABackupKeepsAFileThatIsDeletedMeanwhile(t *testing.T) {
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		scan := shelve(t, s.learner.Client, "page.png", snapshot()).ID
		// The first bytes come out while the tables are read, and so before any file is.
		out := &tripwire{trip: sync.OnceFunc(func() { expect(t, s.learner.Client, "DELETE "+docs+scan, nil, 204) })}
		if _, err := backup.Write(t.Context(), backup.Install{DB: s.db, Files: blob.Open(s.place.Folder)}, out); err != nil {
			t.Fatal(err)
		}
		expect(t, s.learner.Client, "GET "+docs+scan, nil, 404)
		file, place := filepath.Join(t.TempDir(), "all.zip"), dbtest.Place{Folder: t.TempDir()}
		writeFile(t, file, out.String())
		runMeno(t, "restore "+file, "", environ(place)...).want(t, 0)
		expect(t, optest.Client{URL: startMeno(t, place).nobody.URL, Token: s.learner.Token}, "GET "+docs+scan+"/pages/1/image", nil, 200)

		later := shelve(t, s.learner.Client, "sky.md", skyNotes).ID
		expect(t, s.learner.Client, "DELETE "+docs+later, nil, 204)
		if slices.ContainsFunc(s.blobs(), func(key string) bool { return strings.Contains(key, later) }) {
			t.Error("files are still held after the backup")
		}
	})
}

func TestABackupSaysWhenItLacksAFileThatARowNames(t *testing.T) {
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		expect(t, s.learner.Client, "GET /api/v1/documents", nil, 200) // which shelves the built-in ones, that have no file
		key := "documents/" + shelve(t, s.learner.Client, "sky.md", skyNotes).ID
		folder, files := t.TempDir(), blob.Open(s.place.Folder)
		runMeno(t, "backup "+filepath.Join(folder, "whole.zip"), "", environ(s.place)...).want(t, 0, "and 1 files")
		if err := files.Delete(t.Context(), key); err != nil {
			t.Fatal(err)
		}
		file, lost := filepath.Join(folder, "lacking.zip"), "1 could not be found, such as "+key
		runMeno(t, "backup "+file, "", environ(s.place)...).want(t, 1, "not whole", lost)
		runMeno(t, "restore "+file, "", environ(dbtest.Place{Folder: t.TempDir()})...).want(t, 0, lost)
	})
}

func TestADamagedBackupChangesNothing(t *testing.T) {
	t.Parallel()
	s, folder := schoolOnSQLite(t), t.TempDir()
	sitDown(t, s.learner.Client, secretProblem)
	shelve(t, s.learner.Client, "sky.md", skyNotes)
	file := filepath.Join(folder, "all.zip")
	runMeno(t, "backup "+file, "", environ(s.place)...).want(t, 0)
	whole, _ := os.ReadFile(file)
	archive, _ := zip.NewReader(bytes.NewReader(whole), int64(len(whole)))
	edited := func(old, replacement string) string {
		var out strings.Builder
		copied := zip.NewWriter(&out)
		for _, entry := range archive.File {
			data, _ := fs.ReadFile(archive, entry.Name)
			w, _ := copied.Create(strings.Replace(entry.Name, old, replacement, 1))
			_, _ = w.Write(bytes.ReplaceAll(data, []byte(old), []byte(replacement)))
		}
		_ = copied.Close()
		return out.String()
	}
	place := dbtest.Place{Folder: t.TempDir()}
	for want, damaged := range map[string]string{
		"cannot be read as a backup": string(whole[:len(whole)/2]), "not the ones that were backed up": edited("2954", "2955"), "lacks": edited("files/", "gone/"),
		"newer Meno; run": edited(`"format":1`, `"format":2`), "it has migration 9000": edited(`"migrations":[`, `"migrations":[9000,`),
	} {
		writeFile(t, filepath.Join(folder, "damaged.zip"), damaged)
		runMeno(t, "restore "+filepath.Join(folder, "damaged.zip"), "", environ(place)...).want(t, 1, want)
	}
	runMeno(t, "restore "+file, "", environ(place)...).want(t, 0)
}

func TestAnInstallMovesToPostgreSQLAndS3(t *testing.T) {
	t.Parallel()
	place, bucket := dbtest.Postgres(t), inBucket(s3test.Start(t))
	s := schoolOnSQLite(t, "MENO_LIMITS=off")
	s.person(t, "Owner", account.Owner)
	s.liveALife(t)
	eventually(t, "the jobs are done", func() bool { return count(t, s.place, "river_job WHERE state <> 'completed'") == 0 })
	before := s.download(t, s.learner.Client)
	s.stop()
	s.exec(t, `INSERT INTO river_job (kind, args, max_attempts) VALUES ('meno', '{"name":"from_a_later_meno","args":{}}', 3)`)

	runMeno(t, "migrate-data", "", environ(s.place)...).want(t, 1, "set MENO_DATABASE_URL")
	runMeno(t, "migrate-data", "", environ(dbtest.Place{Folder: s.place.Folder, URL: place.URL}, bucket...)...).want(t, 0, "read them all back", "still in")
	s.sameData(t, before, startMeno(t, place, bucket...))
	if waiting := count(t, place, "river_job"); waiting != 1 || len(s.blobs()) == 0 {
		t.Errorf("%d jobs were carried over, and %d files are left in the old install", waiting, len(s.blobs()))
	}
}
