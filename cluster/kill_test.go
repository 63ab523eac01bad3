//go:build cluster

package cluster

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"meno/internal/grader"
	"meno/internal/library"
	"meno/internal/platform/llm/llmtest"
	"meno/internal/platform/op/optest"
)

var (
	rounds = flag.Int("rounds", 100, "how many times Meno is killed on each database")
	seed   = flag.Uint64("seed", 1, "decides the moments of the kills")
)

// The moments at which Meno is killed, in turn. The first two come after a seeded wait.
const (
	amidRequests = iota
	afterAcknowledging
	whileWording
	halfUploaded
	whileMarking
	moments
)

func TestKillingLosesAndDoublesNothing(t *testing.T) {
	t.Parallel()
	t.Run("sqlite", func(t *testing.T) {
		t.Parallel()
		killOften(t, onSQLite(t, t.TempDir()))
	})
	t.Run("postgres", func(t *testing.T) {
		t.Parallel()
		killOften(t, onPostgres(t, 1))
	})
}

// round is a new learner who takes a turn, uploads notes and hands in a paper, all at once.
type round struct {
	word                  string
	learner               optest.Client
	lesson                lesson
	turn, upload, grading write
}

func killOften(t *testing.T, in *install) {
	random, meno := rand.New(rand.NewPCG(*seed, 0)), in.replicas[0]
	var played []*round
	var sending sync.WaitGroup
	for number := range *rounds {
		r := &round{word: fmt.Sprintf("round%dend", number), learner: in.guest(t)}
		r.lesson, played = startLesson(t, r.learner), append(played, r)
		moment := number % moments
		asked, letGo := in.hold(t, func(q llmtest.Request) bool {
			return moment == whileWording && !isMarking(q) || moment == whileMarking && strings.Contains(q.Text(), r.word)
		})
		killed := make(chan struct{})
		if moment == halfUploaded {
			r.upload.stall = &stall{reached: make(chan struct{}), until: killed}
		}
		r.turn.start(t, &sending, r.learner, r.lesson.turn(goodStep).with("Idempotency-Key", "turn"))
		r.upload.start(t, &sending, r.learner, notes(r.word).with("Idempotency-Key", "upload"))
		r.grading.start(t, &sending, r.learner, paper(r.word).with("Idempotency-Key", "paper"))

		switch moment {
		case amidRequests:
			time.Sleep(time.Duration(random.IntN(40_000)) * time.Microsecond)
		case afterAcknowledging:
			await(t, "an acknowledgement", []*write{&r.turn, &r.upload, &r.grading}[random.IntN(3)].answered)
			time.Sleep(time.Duration(random.IntN(5000)) * time.Microsecond)
		case halfUploaded:
			await(t, "half of the upload", r.upload.stall.reached)
		default:
			await(t, "the model to be asked", asked)
		}
		meno.kill()
		close(killed)
		letGo()
		start(t, meno)
	}
	sending.Wait()
	in.awaitJobs(t)

	var retried, alreadyThere int
	for _, r := range played {
		r.check(t)
		for _, w := range []write{r.turn, r.upload, r.grading} {
			retried += min(1, w.tries-1)
			if w.response.Status == http.StatusConflict {
				alreadyThere++
			}
		}
	}
	for _, from := range []string{"evidence WHERE kind = 'step'", "evidence WHERE kind = 'paper'", "documents WHERE account_id IS NOT NULL", "papers"} {
		if rows := in.count(t, from); rows != *rounds {
			t.Errorf("after %d rounds there are %d rows of %s", *rounds, rows, from)
		}
	}
	if retried == 0 {
		t.Error("no kill cut a request short")
	}
	t.Logf("%d kills, %d writes: %d were sent again, of which %d had been stored but not answered", *rounds, 3**rounds, retried, alreadyThere)
}

// check finds each write there once, under the id that was acknowledged, and its jobs done.
func (r *round) check(t *testing.T) {
	t.Helper()
	r.turn.id(t)
	r.lesson.wantLines(t, r.learner, goodStep)
	own := slices.DeleteFunc(ask[library.Shelf](t, r.learner, get(documents)).Documents, func(d library.Spine) bool { return d.Title != "sky" })
	papers := ask[grader.Gradings](t, r.learner, get(gradings)).Gradings
	if len(own) != 1 || len(papers) != 1 {
		t.Fatalf("%s left %d documents and %d papers", r.word, len(own), len(papers))
	}
	wantRead(t, r.learner, cmp.Or(r.upload.id(t), own[0].ID), r.word)
	wantMarked(t, r.learner, cmp.Or(r.grading.id(t), papers[0].ID))
}
