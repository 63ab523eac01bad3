package main

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"meno/internal/account"
	"meno/internal/account/class"
	"meno/internal/account/signin"
	"meno/internal/platform/db/dbtest"
	"meno/internal/platform/op/optest"
)

const (
	password    = "purple kettle song"
	signInRoute = "POST /api/v1/auth/password"
)

func signUp(t *testing.T, as optest.Client, email, invitation string) optest.Client {
	t.Helper()
	return enter(t, as, "auth/sign-up", fields{"name": "Robin", "email": email, "password": password, "invitation": invitation})
}

func TestTheFirstLinkMakesTheOwner(t *testing.T) {
	t.Parallel()
	dbtest.EachPlace(t, func(t *testing.T, place dbtest.Place) {
		stale := linkToken(startMeno(t, place).greeting)
		if place.URL != "" { // where a recent link may be another replica's
			if _, err := place.Open(t).Exec(t.Context(), `UPDATE tickets SET created_at = 0`); err != nil {
				t.Fatal(err)
			}
		}
		m := startMeno(t, place)
		guest, link := m.guest(t), linkToken(m.greeting)
		d := sitDown(t, guest, secretProblem)
		expect(t, guest, "POST /api/v1/auth/invitation", fields{"token": stale}, 404)
		expect(t, guest, "POST /api/v1/auth/sign-up", fields{"name": "Robin", "email": "robin@example.org", "password": "12345678", "invitation": link}, 422, "too easy")

		owner := signUp(t, guest, " Robin@Example.org ", link)
		expect(t, owner, "GET "+d.path, nil, 200)
		expect(t, owner, statusRoute, nil, 200, `"role":"owner"`, `"has_owner":true`, `"email":"robin@example.org"`)
		expect(t, guest, "GET /api/v1/me", nil, 401)
		expect(t, m.nobody, "POST /api/v1/auth/invitation", fields{"token": link}, 404)
		if again := startMeno(t, place).greeting; strings.Contains(again, "#") {
			t.Errorf("with an owner it printed %q", again)
		}

		printed := runMeno(t, "owner reset --email new@example.org", "", environ(place)...)
		printed.want(t, 0, "/reset#")
		reset := fields{"token": linkToken(printed.out), "password": "another long phrase"}
		expect(t, enter(t, m.nobody, "auth/reset", reset), "GET /api/v1/settings/policy", nil, 200)
		expect(t, m.nobody, "POST /api/v1/auth/reset", reset, 404)
		expect(t, owner, "GET /api/v1/me", nil, 401)
		expect(t, m.nobody, signInRoute, fields{"email": "new@example.org", "password": password}, 401)
		expect(t, m.nobody, signInRoute, fields{"email": "new@example.org", "password": "another long phrase"}, 200)
		runMeno(t, "account reset nobody@example.org", "", environ(place)...).want(t, 1, "no account")
		if count(t, place, `accounts WHERE password_hash LIKE '$argon2id$v=19$m=19456,t=2,p=1$%'`) != 1 {
			t.Error("the password is not stored by argon2id")
		}
	})
}

func TestTheOwnerClosesTheDoors(t *testing.T) {
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		owner, guest := s.person(t, "Owner", account.Owner).Client, s.guest(t)
		d := sitDown(t, guest, secretProblem)
		expect(t, owner, "PUT /api/v1/settings/policy", fields{"guests": false, "sign_up": false, "keep_days": 0}, 200)
		expect(t, s.nobody, statusRoute, nil, 200, `"ways":{"guest":false,"sign_up":false,"mail":false,"phone":false,"providers":[]}`)
		expect(t, s.nobody, guestRoute, nil, 403)
		expect(t, guest, "GET "+d.path, nil, 401)
		expect(t, s.nobody, "POST /api/v1/auth/sign-up", fields{"name": "A", "email": "a@example.org", "password": password}, 403, "invitation")

		// A class's code and an invitation still work, and the guest's work was only waiting.
		expect(t, enter(t, guest, "auth/join", fields{"code": s.class.Code, "name": "Ash"}), "GET "+d.path, nil, 200)
		link := linkToken(ask[signin.InvitationLink](t, owner, "POST /api/v1/invitations", fields{"for": "Robin"}).Link)
		expect(t, s.learner.Client, "POST /api/v1/me/role", fields{"token": link}, 409, "made for a learner")
		teacher := signUp(t, s.nobody, "robin@example.org", link)
		expect(t, teacher, "POST /api/v1/classes", fields{"name": "Yew"}, 201)
		expect(t, s.nobody, "POST /api/v1/auth/invitation", fields{"token": link}, 404)

		expect(t, owner, "DELETE /api/v1/teachers/"+profileOf(t, teacher).ID, nil, 204)
		expect(t, teacher, "GET /api/v1/classes", nil, 401)
		expect(t, owner, "GET /api/v1/classes", nil, 200, "Yew")
		expect(t, owner, s.at("GET "), nil, 404)
	})
}

func TestAChildJoinsAndComesBack(t *testing.T) {
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		const comeBack = "POST /api/v1/auth/code"
		typed := strings.ToLower(strings.ReplaceAll(s.class.Code, "-", " "))
		expect(t, s.nobody, "POST /api/v1/auth/join", fields{"code": typed, "name": "zelda quine"}, 409, "your own card")
		r := expect(t, s.nobody, "POST /api/v1/auth/join", fields{"code": typed, "name": "Ash", "shared": true}, 200)
		if cookie := r.Header.Get("Set-Cookie"); strings.Contains(cookie, "Max-Age") || !strings.Contains(cookie, "HttpOnly") {
			t.Errorf("a shared device got the cookie %s", cookie)
		}
		card := optest.Decode[signin.Joined](t, r).Card
		for range 6 {
			expect(t, s.teacher.Client, s.at("POST /cards"), fields{"learner": card.Learner}, 200)
		}
		child := enter(t, s.nobody, "auth/code", fields{"code": card.Code})
		expect(t, child, statusRoute, nil, 200, `"name":"Ash"`, "Your teacher and", `"may_set_keys":false`)
		expect(t, child, "DELETE /api/v1/me/classes/"+s.class.ID, nil, 404)
		expect(t, child, "PUT /api/v1/me/login", fields{"email": "ash@example.org", "password": password}, 204)

		fresh := ask[class.Card](t, s.teacher.Client, s.at("POST /learners/"+card.Learner+"/reset"), nil)
		expect(t, child, "GET /api/v1/me", nil, 401)
		expect(t, s.nobody, comeBack, fields{"code": card.Code}, 401)
		expect(t, s.nobody, signInRoute, fields{"email": "ash@example.org", "password": password}, 401)
		expect(t, s.nobody, comeBack, fields{"code": fresh.Code}, 200)

		// An account that the class did not make is not the teacher's to get in to.
		student := person{Client: signUp(t, s.nobody, "robin@example.org", "")}
		student.id = profileOf(t, student.Client).ID
		expect(t, student.Client, "POST /api/v1/auth/join", fields{"code": typed}, 200)
		expect(t, s.teacher.Client, s.at("POST /learners/"+student.id+"/reset"), nil, 409)
		expect(t, s.teacher.Client, s.at("POST /cards"), fields{"learner": student.id}, 200, `"cards":[]`)
		expect(t, s.teacher.Client, s.at("DELETE /learners/"+student.id+"?erase=true"), nil, 409)

		expect(t, s.teacher.Client, s.at("PATCH "), fields{"new_code": true}, 200)
		expect(t, s.nobody, "POST /api/v1/auth/class", fields{"code": typed}, 404)
	})
}

func TestGuessingIsThrottled(t *testing.T) {
	t.Parallel()
	dbtest.EachPlace(t, func(t *testing.T, place dbtest.Place) {
		m := startMeno(t, place, "MENO_LIMIT_GUESSES=2")
		signUp(t, m.nobody, "robin@example.org", "")
		right := fields{"email": "robin@example.org", "password": password}
		for range 3 {
			expect(t, m.nobody, signInRoute, right, 200) // right ones are not counted
		}
		var wrong atomic.Int32
		var guessers sync.WaitGroup
		for range 6 {
			guessers.Go(func() {
				if m.nobody.Do(t, signInRoute, body(fields{"email": "robin@example.org", "password": "guess"}), nil).Status == 401 {
					wrong.Add(1)
				}
			})
		}
		if guessers.Wait(); wrong.Load() != 2 {
			t.Errorf("%d guesses at once were tried", wrong.Load())
		}
		m.stop()
		m = startMeno(t, place, "MENO_LIMIT_GUESSES=2")
		expect(t, m.nobody, signInRoute, right, 429, "2 wrong passwords in 15 minutes", "retry_after")
		for range 19 {
			expect(t, m.nobody, "POST /api/v1/auth/code", fields{"code": "BBB-BBB-BBB"}, 401)
			expect(t, m.nobody, "POST /api/v1/auth/class", fields{"code": "BBB-BBB"}, 404)
		}
		expect(t, m.nobody, "POST /api/v1/auth/code", fields{"code": "BBB-BBB-BBB"}, 429, "40 wrong guesses")
	})
}

func TestChangingAPasswordSignsTheOthersOut(t *testing.T) {
	t.Parallel()
	eachMeno(t, func(t *testing.T, m instance) {
		here := signUp(t, m.nobody, "robin@example.org", "")
		there := enter(t, m.nobody, "auth/password", fields{"email": "robin@example.org", "password": password})
		change := fields{"email": "robin@example.org", "password": "another long phrase"}
		expect(t, here, "PUT /api/v1/me/login", change, 422, "current password")
		change["current_password"] = password
		expect(t, here, "PUT /api/v1/me/login", change, 204)
		expect(t, there, "GET /api/v1/me", nil, 401)
		expect(t, m.nobody, "POST /api/v1/auth/sign-up", fields{"name": "B", "email": "ROBIN@example.org", "password": password}, 409)
		optest.Run(t, []optest.Scenario{
			{Name: "from another site", As: m.nobody, Route: "DELETE /api/v1/me", Status: 403, Header: header{"Cookie": "meno_session=" + here.Token, "Origin": "https://evil.test"}},
			{Name: "signing out", As: here, Route: "POST /api/v1/auth/sign-out", Status: 204, WantHeader: header{"Set-Cookie": "Max-Age=0"}},
			{Name: "afterwards", As: here, Route: "GET /api/v1/me", Status: 401},
		})
	})
}

func TestSigningInByPhone(t *testing.T) {
	t.Parallel()
	sent := make(chan string, 10)
	service := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var hook struct{ To, Text string }
		user, secret, _ := r.BasicAuth()
		switch {
		case r.URL.Path == "/hook" && r.Header.Get("Authorization") == "Bearer hunter2" && json.NewDecoder(r.Body).Decode(&hook) == nil:
		case r.URL.Path == "/2010-04-01/Accounts/AC1/Messages.json" && user+secret == "AC1hunter2" && r.FormValue("From") == "+15005550006":
			hook.To, hook.Text = r.FormValue("To"), r.FormValue("Body")
		}
		if hook.To != "+447700900123" {
			http.Error(w, `{"code": 21211}`, http.StatusBadRequest)
			return
		}
		sent <- hook.Text[:6]
	}))
	t.Cleanup(service.Close)
	for refusal, settings := range map[int]texts{
		422: {"MENO_TWILIO_URL=" + service.URL, "MENO_TWILIO_ACCOUNT_SID=AC1", "MENO_TWILIO_AUTH_TOKEN=hunter2", "MENO_TWILIO_FROM=+15005550006"},
		503: {"MENO_SMS_WEBHOOK_URL=" + service.URL + "/hook", "MENO_SMS_WEBHOOK_TOKEN=hunter2"},
	} {
		eachMeno(t, func(t *testing.T, m instance) {
			const send, signIn, number = "POST /api/v1/auth/phone-codes", "POST /api/v1/auth/phone", "+44 (0)7700 900-123"
			text := func() fields {
				expect(t, m.nobody, send, fields{"phone": number}, 204)
				return fields{"phone": "00447700900123", "code": <-sent}
			}
			expect(t, m.nobody, send, fields{"phone": "07700 900123"}, 422, "country code")
			expect(t, m.nobody, send, fields{"phone": "+15005550001"}, refusal)
			guest, code := m.guest(t), text()
			d := sitDown(t, guest, secretProblem)
			enter(t, guest, "auth/phone", code)
			expect(t, m.nobody, signIn, code, 401)
			expect(t, enter(t, m.nobody, "auth/phone", text()), "GET "+d.path, nil, 200)

			code = text()
			expect(t, m.nobody, send, fields{"phone": number}, 429)
			for range 4 {
				expect(t, m.nobody, signIn, fields{"phone": number, "code": "guess"}, 401)
			}
			expect(t, m.nobody, signIn, code, 429)
			if log := m.stop(); strings.Contains(log, "hunter2") || strings.Contains(log, "5550001") {
				t.Errorf("logged %s", log)
			}
		}, settings...)
	}
}
