package op_test

import (
	"runtime"
	"sync"
	"testing"
	"time"

	"meno/internal/platform/op"
	"meno/internal/platform/op/optest"
)

var keyed = header{"Idempotency-Key": "first \xff"}

func TestARetryGetsTheFirstResponse(t *testing.T) {
	eachNotes(t, func(t *testing.T, n *notes) {
		id := optest.Decode[Note](t, n.ada.Do(t, addRoute, hello, keyed)).ID
		for range 12 { // more than the rate limit, which retries do not use up
			optest.Decode[Note](t, n.ada.Do(t, addRoute, hello, keyed))
		}
		optest.Run(t, []optest.Scenario{
			{Name: "however it is spelt", As: n.ada, Route: addRoute, Body: `{ "text": "\u0068ello" }`, Header: keyed, Status: 201, Want: texts{id}},
			{Name: "as a stream", As: n.ada, Route: addRoute, Body: hello, Header: header{"Idempotency-Key": keyed["Idempotency-Key"], "Accept": "text/event-stream"},
				Status: 201, Want: texts{"event: result", id}},
			{Name: "another body", As: n.ada, Route: addRoute, Body: `{"text":"bye"}`, Header: keyed, Status: 422, Want: texts{"different request"}, Absent: texts{id}},
			{Name: "another operation", As: n.ada, Route: "DELETE /api/notes/" + id, Header: keyed, Status: 422},
			{Name: "another caller", As: n.bob, Route: addRoute, Body: hello, Header: keyed, Status: 201, Absent: texts{id}},
			{Name: "signing in is never stored", As: n.ada, Route: "POST /api/sign-in", Header: header{"Idempotency-Key": "second"}, Status: 200},
		})
		n.wantRows(t, "notes WHERE owner = 'ada'", 1)
		n.wantRows(t, "idempotency_keys", 2)
	})
}

func TestTwinsThatRaceWriteOnce(t *testing.T) {
	eachNotes(t, func(t *testing.T, n *notes) {
		responses := make([]optest.Response, 6)
		var arrived, done sync.WaitGroup
		arrived.Add(len(responses))
		n.before = func() error { // so that each has already found the key unclaimed
			arrived.Done()
			arrived.Wait()
			return nil
		}
		for i := range responses {
			done.Go(func() { responses[i] = n.ada.Do(t, addRoute, hello, keyed) })
		}
		done.Wait()
		for _, r := range responses {
			if r.Status != 201 || r.Body != responses[0].Body {
				t.Errorf("got %d %s, and the first got %s", r.Status, r.Body, responses[0].Body)
			}
		}
		n.wantRows(t, "notes", 1)
	})
}

func TestAFailureClaimsTheKeyOnlyIfItWrote(t *testing.T) {
	eachNotes(t, func(t *testing.T, n *notes) {
		fail := func() error { return op.Errorf(op.Unavailable, "Not now.") }
		n.before = fail
		n.ada.Do(t, addRoute, hello, keyed)
		n.before, n.after = nil, fail
		optest.Run(t, []optest.Scenario{
			{Name: "the retry runs", As: n.ada, Route: addRoute, Body: hello, Header: keyed, Status: 503},
			{Name: "the next does not", As: n.ada, Route: addRoute, Body: hello, Header: keyed, Status: 409, Want: texts{"already received"}},
		})
		n.wantRows(t, "notes", 1)
	})
}

func TestACrashAfterTheWriteCannotDoubleIt(t *testing.T) {
	eachNotes(t, func(t *testing.T, n *notes) {
		n.after = func() error {
			runtime.Goexit() // nothing after the handler's write runs, as when the process dies
			return nil
		}
		n.ada.Do(unheeded{t}, addRoute, hello, keyed)
		n.wantRows(t, "idempotency_keys WHERE NOT settled", 1)
		n.skip(time.Minute)
		optest.Run(t, []optest.Scenario{{Name: "retry", As: n.ada, Route: addRoute, Body: hello, Header: keyed, Status: 409}})
		n.wantRows(t, "notes", 1)
	})
}

// unheeded is for a request whose connection is meant to break.
type unheeded struct{ testing.TB }

func (unheeded) Errorf(string, ...any) {}

func TestDeletingARecordForgetsItsResponses(t *testing.T) {
	eachNotes(t, func(t *testing.T, n *notes) {
		id := optest.Decode[Note](t, n.ada.Do(t, addRoute, hello, keyed)).ID
		n.ada.Do(t, addRoute, `{"text":"kept"}`, header{"Idempotency-Key": "other"})
		deleting := header{"Idempotency-Key": "delete"}
		optest.Run(t, []optest.Scenario{
			{Name: "delete", As: n.ada, Route: "DELETE /api/notes/" + id, Header: deleting, Status: 204},
			{Name: "retry the delete", As: n.ada, Route: "DELETE /api/notes/" + id, Header: deleting, Status: 204},
			{Name: "retry the create", As: n.ada, Route: addRoute, Body: hello, Header: keyed, Status: 409, Absent: texts{"hello"}},
		})
		n.wantRows(t, "notes", 1)
		n.wantRows(t, "idempotency_keys WHERE response LIKE '%hello%'", 0)
		n.wantRows(t, "idempotency_keys WHERE response LIKE '%kept%'", 1)
	})
}

func TestKeysExpireAndGoWithTheirAccount(t *testing.T) {
	eachNotes(t, func(t *testing.T, n *notes) {
		n.ada.Do(t, addRoute, hello, keyed)
		n.bob.Do(t, addRoute, hello, keyed)
		n.skip(25 * time.Hour)
		optest.Decode[Note](t, n.ada.Do(t, addRoute, `{"text":"bye"}`, keyed))
		if err := n.api.Sweep(t.Context()); err != nil {
			t.Fatal(err)
		}
		n.wantRows(t, "idempotency_keys", 1)
		if _, err := n.db.Exec(t.Context(), `DELETE FROM accounts WHERE id = 'ada'`); err != nil {
			t.Fatal(err)
		}
		n.wantRows(t, "idempotency_keys", 0)
	})
}
