//go:build cluster

package cluster

import (
	"os/exec"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"meno/internal/platform/op/optest"
)

// replica is `meno serve` as a child process, which can be killed and started again in its data folder.
type replica struct {
	folder   string
	settings []string
	log      transcript
	// url is nil while it is not serving.
	url atomic.Pointer[string]

	process  *exec.Cmd
	greeting *transcript
	exited   chan struct{}
}

func newReplica(t *testing.T, folder string, settings ...string) *replica {
	r := &replica{folder: folder, settings: settings}
	t.Cleanup(func() {
		if r.kill(); t.Failed() {
			troubles := slices.DeleteFunc(r.log.lines(), func(line string) bool { return strings.Contains(line, `"level":"INFO"`) })
			t.Logf("the end of a replica's log:\n%s", strings.Join(troubles[max(0, len(troubles)-20):], "\n"))
		}
	})
	return r
}

// start has replicas start together, and waits until all are serving.
func start(t *testing.T, replicas ...*replica) {
	t.Helper()
	for _, r := range replicas {
		process, exited := exec.Command(binary), make(chan struct{})
		r.greeting = &transcript{}
		process.Dir, process.Stdout, process.Stderr = r.folder, r.greeting, &r.log
		process.Env = append([]string{"MENO_ADDR=127.0.0.1:0", "MENO_DATA=" + r.folder, "MENO_PYTHON_MIRROR=off"}, r.settings...)
		must(t, process.Start())
		r.process, r.exited = process, exited
		go func() {
			_ = process.Wait()
			close(exited)
		}()
	}
	deadline := time.After(patience)
	for _, r := range replicas {
		for len(r.greeting.lines()) < 2 {
			select {
			case <-r.exited:
				t.Fatal("meno did not start")
			case <-deadline:
				t.Fatal("meno did not say that it was ready")
			case <-time.After(5 * time.Millisecond):
			}
		}
		r.url.Store(new(strings.TrimPrefix(r.greeting.lines()[0], "Meno is ready at ")))
	}
}

// kill is kill -9.
func (r *replica) kill() {
	if r.process != nil {
		r.url.Store(nil)
		_ = r.process.Process.Kill() // it may have ended already
		<-r.exited
	}
}

// as is a caller who goes straight to this replica.
func (r *replica) as(caller optest.Client) optest.Client {
	return optest.Client{URL: *r.url.Load(), Token: caller.Token}
}

// ownerSecret is the end of the link that it printed.
func (r *replica) ownerSecret() string {
	_, after, _ := strings.Cut(strings.Join(r.greeting.lines(), " "), "#")
	return strings.Fields(after)[0]
}

// transcript is what a process has printed so far.
type transcript struct {
	mu   sync.Mutex
	text strings.Builder
}

func (s *transcript) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.Write(p)
}

func (s *transcript) lines() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return strings.Split(s.text.String(), "\n")
}
