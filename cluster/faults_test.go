//go:build cluster

package cluster

import (
	"fmt"
	"net/http"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"meno/internal/platform/llm/llmtest"
	"meno/internal/platform/outage"
	"meno/internal/tutor"
	"meno/internal/tutor/photo"
)

func controlPostgres(arguments string) error {
	control := exec.Command("bash", "-c", "source ../.ci/servers && control_postgres "+arguments)
	if out, err := control.CombinedOutput(); err != nil {
		return fmt.Errorf("pg_ctl %s: %w\n%s", arguments, err, out)
	}
	return nil
}

// It is not parallel, since the other tests use the same server.
func TestPostgreSQLCrashesAndComesBack(t *testing.T) {
	in := onPostgres(t, 2)
	c := in.class(t)
	learner := in.guest(t)
	l, r := startLesson(t, learner), c.openRoom(t)
	l.turn(goodStep).want(t, learner, 200)
	marking, letGo := in.hold(t, isMarking)
	grading := ask[record](t, learner, paper("Ada"))
	await(t, "the marking to begin", marking)

	restart := sync.OnceValue(func() error { return controlPostgres("restart") }) // which keeps the port
	t.Cleanup(func() { must(t, restart()) })
	must(t, controlPostgres("stop -m immediate"))
	letGo()
	last := l.turn(answer).with("Idempotency-Key", "last")
	for _, replica := range in.replicas {
		for _, refused := range []request{last, get(string(l)), notes("quasar"), call("POST /api/v1/auth/guest", nil), get("/api/v1/status")} {
			refused.wantOutage(t, replica.as(learner), outage.Database)
		}
		get("/healthz").want(t, replica.as(learner), http.StatusServiceUnavailable)
		get("/").want(t, replica.as(learner), 200)
	}
	eventually(t, "the job to be put off", func() bool { return in.outages("mark_answer") > 0 })

	must(t, restart())
	for _, replica := range in.replicas {
		eventually(t, "a replica to recover", func() bool { return last.send(t, replica.as(learner)).Status == http.StatusOK })
		get("/healthz").want(t, replica.as(learner), 200)
	}
	l.wantLines(t, learner, goodStep, answer)
	r.wantWoken(t, in.replicas[0].as(c.teacher), in.replicas[1].as(c.learner))
	wantMarked(t, learner, grading.ID)
}

func TestS3GoesDownAndComesBack(t *testing.T) {
	t.Parallel()
	in := onPostgres(t, 1)
	learner := in.guest(t)
	hangUp := func(http.ResponseWriter, *http.Request) bool { panic(http.ErrAbortHandler) }

	// Each job first fails twice in an ordinary way, so that it meets the outage on its last try.
	var downloads sync.Map
	in.s3.Intercept(func(w http.ResponseWriter, r *http.Request) bool {
		if r.Method != http.MethodGet || !strings.Contains(r.URL.Path, "/files/") {
			return false
		}
		if tries, _ := downloads.LoadOrStore(r.URL.Path, new(atomic.Int64)); tries.(*atomic.Int64).Add(1) > 2 {
			return hangUp(w, r)
		}
		http.Error(w, "<Error><Code>NoSuchKey</Code></Error>", http.StatusNotFound)
		return true
	})
	document, grading := ask[record](t, learner, notes("quasar")), ask[record](t, learner, paper("Ada"))
	eventually(t, "the jobs to be put off", func() bool { return in.outages("read_document") > 0 && in.outages("open_paper_file") > 1 })

	// A photo that is missing is given up at once, so its job meets only the outage.
	in.s3.Intercept(func(w http.ResponseWriter, r *http.Request) bool { return r.Method == http.MethodGet && hangUp(w, r) })
	picture := "/api/v1/photos/" + ask[record](t, learner, snapshot()).ID
	eventually(t, "the second reading to be put off", func() bool { return in.outages("reread_photo") > 0 })

	in.s3.Intercept(hangUp)
	upload := notes("pulsar").with("Idempotency-Key", "upload")
	for _, refused := range []request{upload, paper("Bea"), snapshot(), get(picture + "/image")} {
		refused.wantOutage(t, learner, outage.Files)
	}
	get(documents+"/"+document.ID).want(t, learner, 200, `"status":"processing"`)
	get(gradings+"/"+grading.ID).want(t, learner, 200, `"status":"processing"`)
	get(picture).want(t, learner, 200, `"rereading":true`)
	startLesson(t, learner).turn(goodStep).want(t, learner, 200)
	for _, path := range []string{"/healthz", "/api/v1/status", "/api/v1/exercises", "/api/v1/today", documents} {
		get(path).want(t, learner, 200)
	}

	in.s3.Intercept(nil)
	wantRead(t, learner, ask[record](t, learner, upload).ID, "pulsar")
	wantRead(t, learner, document.ID, "quasar")
	wantMarked(t, learner, grading.ID)
	eventually(t, "the second reading", func() bool { return !ask[photo.Photo](t, learner, get(picture)).Rereading })
	if readings, papers := in.count(t, "photo_readings"), in.count(t, "gradings"); readings != 2 || papers != 1 {
		t.Errorf("there are %d readings and %d papers, want 2 and 1", readings, papers)
	}
}

func TestTheModelHangsAndComesBack(t *testing.T) {
	t.Parallel()
	in := onSQLite(t, t.TempDir(), "MENO_MODEL_FIRST_TOKEN_TIMEOUT=3s")
	learner := in.guest(t)
	source := func() string {
		turn := ask[tutor.Turn](t, learner, startLesson(t, learner).turn(goodStep))
		if turn.Verdict != "valid" || turn.Reply == "" {
			t.Fatalf("got %+v", turn)
		}
		return turn.Messages[1].Source
	}
	_, letGo := in.hold(t, func(llmtest.Request) bool { return true })
	if first, second := source(), source(); first != "engine" || second != "engine" || in.model.Calls() != 1 {
		t.Errorf("the replies are by %s and %s, after %d calls; want the engine's, and only the first to wait", first, second, in.model.Calls())
	}
	snapshot().want(t, learner, http.StatusCreated, "could not read your photo just now")
	call("POST /api/v1/chats", fields{"text": "When does the inequality sign turn round?"}).want(t, learner, http.StatusCreated, "isn't answering just now", "negative")
	grading := gradings + "/" + ask[record](t, learner, paper("Ada")).ID
	eventually(t, "the marking to end", func() bool { return !strings.Contains(get(grading).send(t, learner).Body, `"status":"processing"`) })
	get(grading).want(t, learner, 200, `"score":1,`, "isn't answering just now", `"may_retry":true`)

	letGo()
	eventually(t, "the model's wording", func() bool { return source() == "model" })
	call("POST "+grading+"/retries", nil).want(t, learner, 200)
	wantMarked(t, learner, strings.TrimPrefix(grading, gradings+"/"))
}
