//go:build cluster

package cluster

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"meno/internal/platform/blob"
	"meno/internal/platform/llm/llmtest"
	"meno/internal/platform/op/optest"
	"meno/internal/platform/prompt"
	"meno/internal/tutor"
)

func snapshot() request {
	var file bytes.Buffer
	_ = png.Encode(&file, image.NewGray(image.Rect(0, 0, 40, 30)))
	return form("/api/v1/photos", optest.Part{Name: "file", FileName: "sum.png", Content: file.String()})
}

func TestAnyReplicaServesAnyRequest(t *testing.T) {
	t.Parallel()
	in := onPostgres(t, 3)
	if all, distinct := in.count(t, "schema_versions"), in.count(t, "(SELECT DISTINCT version_id FROM schema_versions) v"); all != distinct {
		t.Errorf("%d migrations were applied %d times", distinct, all)
	}

	t.Run("a lesson, with a turn sent to all at once", func(t *testing.T) {
		learner := in.guest(t)
		l := startLesson(t, learner)
		step := l.turn(goodStep).with("Idempotency-Key", "step")
		replies := together(len(in.replicas), func(i int) optest.Response { return step.send(t, in.replicas[i].as(learner)) })
		for _, reply := range replies {
			if reply.Body != replies[0].Body || optest.Decode[tutor.Turn](t, reply).Reply != wording {
				t.Errorf("one replica gave %s, and another %s", replies[0].Body, reply.Body)
			}
		}
		l.turn(answer).want(t, learner, 200, `"status":"solved"`)
		l.wantLines(t, learner, goodStep, answer)
	})

	t.Run("files", func(t *testing.T) {
		learner := in.guest(t)
		document, photo := ask[record](t, learner, notes("quasar")), ask[record](t, learner, snapshot())
		for _, r := range in.replicas {
			wantRead(t, r.as(learner), document.ID, "quasar")
			get("/api/v1/photos/"+photo.ID+"/image").want(t, r.as(learner), 200, "\xff\xd8")
			get("/api/v1/me/data").want(t, r.as(learner), 200, document.ID)
			if _, err := os.Stat(filepath.Join(r.folder, blob.FolderName)); err == nil {
				t.Error("a replica has files of its own")
			}
		}
	})

	t.Run("each job is done once", func(t *testing.T) {
		const papers = 12
		learner := in.guest(t)
		for _, sent := range together(papers, func(i int) optest.Response { return paper(fmt.Sprint("pupil", i)).send(t, learner) }) {
			wantMarked(t, learner, optest.Decode[record](t, sent).ID)
		}
		in.awaitJobs(t)
		paid := len(slices.DeleteFunc(in.model.Requests(), func(r llmtest.Request) bool { return !isMarking(r) }))
		if opened := in.done("open_paper_file"); paid != papers || opened != 2*papers {
			t.Errorf("for %d papers of two files, %d files were opened and the model was asked %d times", papers, opened, paid)
		}
	})

	t.Run("an MCP session", func(t *testing.T) {
		session := in.guest(t).MCP(t)
		for range in.replicas {
			if result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "create_problem", Arguments: fields{"text": "1 + 1"}}); err != nil || result.IsError {
				t.Errorf("got %+v, %v", result, err)
			}
		}
	})

	t.Run("the built-in documents are shelved once", func(t *testing.T) {
		learner := in.guest(t)
		together(len(in.replicas), func(i int) optest.Response { return get(documents).send(t, in.replicas[i].as(learner)) })
		all, distinct := in.count(t, "documents WHERE account_id IS NULL"), in.count(t, "(SELECT DISTINCT name FROM documents WHERE account_id IS NULL) d")
		if all == 0 || all != distinct {
			t.Errorf("%d documents are there %d times", distinct, all)
		}
	})
}

func together(times int, send func(i int) optest.Response) []optest.Response {
	responses := make([]optest.Response, times)
	var sending sync.WaitGroup
	for i := range times {
		sending.Go(func() { responses[i] = send(i) })
	}
	sending.Wait()
	return responses
}

func TestTheOwnersLinkAndChoicesHoldOnEveryReplica(t *testing.T) {
	t.Parallel()
	in := onPostgres(t, 3)
	wantLinks := func(status int) {
		t.Helper()
		for _, r := range in.replicas {
			call("POST /api/v1/auth/invitation", fields{"token": r.ownerSecret()}).want(t, in.nobody, status)
		}
	}
	wantLinks(http.StatusOK)
	owner := in.replicas[0].as(in.owner(t))
	wantLinks(http.StatusNotFound)

	// Each replica also reads the choices every 15 seconds, which could pass for one of these rounds but not for all.
	const path = "/api/v1/settings/prompts/tutor_turn"
	builtIn := ask[prompt.Detail](t, owner, get(path)).BuiltIn
	heardBy := func(r *replica, heard func(llmtest.Request) bool) bool {
		learner := r.as(in.guest(t))
		startLesson(t, learner).turn(goodStep).want(t, learner, 200)
		return heard(in.model.Requests()[in.model.Calls()-1])
	}
	for round := range 3 {
		name := fmt.Sprint("choice-", round)
		call("PUT /api/v1/settings/model", fields{"url": in.model.URL, "model": name}).want(t, owner, 200)
		for _, r := range in.replicas {
			soon(t, "the chosen model", func() bool { return heardBy(r, func(q llmtest.Request) bool { return q.Model == name }) })
		}
		call("PUT "+path, fields{"text": builtIn + "\nThis is " + name}).want(t, owner, 200)
		for _, r := range in.replicas {
			soon(t, "the chosen prompt", func() bool {
				return heardBy(r, func(q llmtest.Request) bool { return strings.Contains(q.Text(), "This is "+name) })
			})
		}
	}
}
