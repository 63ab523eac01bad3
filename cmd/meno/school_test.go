package main

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"meno/internal/account"
	"meno/internal/account/class"
	"meno/internal/platform/db"
	"meno/internal/platform/op/optest"
)

type fields = map[string]any

func body(f fields) string {
	text, _ := json.Marshal(f)
	return string(text)
}

// ask sends fields, and decodes a response that must be a success.
func ask[T any](t *testing.T, as optest.Client, route string, f fields) T {
	t.Helper()
	return optest.Decode[T](t, as.Do(t, route, body(f), nil))
}

// expect sends fields, and checks the status and that the response holds each piece.
func expect(t *testing.T, as optest.Client, route string, f fields, status int, pieces ...string) optest.Response {
	t.Helper()
	r := as.Do(t, route, body(f), nil)
	if r.Status != status || slices.ContainsFunc(pieces, func(piece string) bool { return !strings.Contains(r.Body, piece) }) {
		t.Fatalf("%s gave %d %.1500s, want %d with %q", route, r.Status, r.Body, status, pieces)
	}
	return r
}

// enter signs in by a route, and returns the client that results.
func enter(t *testing.T, as optest.Client, route string, f fields) optest.Client {
	t.Helper()
	return optest.Client{URL: as.URL, Token: ask[account.SignIn](t, as, "POST /api/v1/"+route, f).Token}
}

func profileOf(t *testing.T, as optest.Client) account.Profile {
	t.Helper()
	return ask[account.Profile](t, as, "GET /api/v1/me", nil)
}

// linkToken finds the secret of the last link in a text.
func linkToken(text string) string {
	return strings.Fields(text[strings.LastIndex(text, "#")+1:] + " -")[0]
}

// person is somebody who is signed in.
type person struct {
	optest.Client
	id string
}

// school is a class with its teacher and two learners, and a teacher of another. They are written straight to the
// database, since passwords are slow by design.
type school struct {
	instance
	db                                    *db.DB
	class                                 class.Class
	teacher, stranger, learner, neighbour person
}

const learnerName = "Zelda Quine"

func eachSchool(t *testing.T, test func(t *testing.T, s school), settings ...string) {
	t.Helper()
	eachSchoolWithLimits(t, test, append(settings, "MENO_LIMITS=off")...)
}

func eachSchoolWithLimits(t *testing.T, test func(t *testing.T, s school), settings ...string) {
	t.Helper()
	eachMeno(t, func(t *testing.T, m instance) { test(t, newSchool(t, m, m.place.Open(t))) }, settings...)
}

func newSchool(t *testing.T, m instance, database *db.DB) school {
	t.Helper()
	s := school{instance: m, db: database}
	s.teacher, s.stranger = s.person(t, "Teacher", account.Teacher), s.person(t, "Stranger", account.Teacher)
	s.class = ask[class.Class](t, s.teacher.Client, "POST /api/v1/classes", fields{"name": "Oak"})
	s.learner, s.neighbour = s.enrol(t, s.teacher, s.class, learnerName), s.enrol(t, s.teacher, s.class, "Neighbour")
	s.enrol(t, s.stranger, ask[class.Class](t, s.stranger.Client, "POST /api/v1/classes", fields{"name": "Elm"}), "Elsewhere")
	return s
}

func (s school) write(t *testing.T, change func(tx *db.Tx) error) {
	t.Helper()
	if err := s.db.Write(t.Context(), change); err != nil {
		t.Fatal(err)
	}
}

func (s school) exec(t *testing.T, statement string, args ...any) {
	t.Helper()
	if _, err := s.db.Exec(t.Context(), statement, args...); err != nil {
		t.Fatal(err)
	}
}

func (s school) person(t *testing.T, name, role string) person {
	t.Helper()
	var id string
	s.write(t, func(tx *db.Tx) (err error) {
		id, err = account.Create(t.Context(), tx, account.Person{Name: name}, db.Now())
		return cmp.Or(err, account.SetRole(t.Context(), tx, id, role))
	})
	return s.signIn(t, id)
}

func (s school) enrol(t *testing.T, teacher person, c class.Class, name string) person {
	t.Helper()
	return s.signIn(t, ask[class.Added](t, teacher.Client, "POST /api/v1/classes/"+c.ID+"/learners", fields{"name": name}).ID)
}

func (s school) signIn(t *testing.T, id string) person {
	t.Helper()
	return s.signInAt(t, id, db.Now())
}

func (s school) signInAt(t *testing.T, id string, now time.Time) person {
	t.Helper()
	var token account.Token
	s.write(t, func(tx *db.Tx) (err error) {
		token, err = account.IssueToken(t.Context(), tx, account.Visit{AccountID: id, Way: "code"}, now)
		return err
	})
	return person{optest.Client{URL: s.nobody.URL, Token: token.Secret}, id}
}

// at is a route within the class, from one such as "GET /board".
func (s school) at(route string) string {
	return strings.Replace(route, " ", " /api/v1/classes/"+s.class.ID, 1)
}

func (d desk) id() string { return strings.TrimPrefix(d.path, "/api/v1/problems/") }

// record is a route within a learner's record, from one such as "PUT /tags".
func (s school) record(d desk, route string) string {
	return s.at(strings.Replace(route, " ", " /records/"+d.id(), 1))
}

func (s school) openRoom(t *testing.T, d desk) string {
	t.Helper()
	return "/api/v1/rooms/" + ask[class.Added](t, s.teacher.Client, s.record(d, "POST /rooms"), nil).ID
}

func line(id string) fields {
	return fields{"marks": []fields{{"id": "stroke-" + id, "kind": "line", "points": []int{1, 2, 3, 4}}}}
}
