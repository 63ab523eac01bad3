//go:build cluster

package cluster

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"meno/internal/platform/outage"
)

func TestTheDiskFillsAndIsFreed(t *testing.T) {
	t.Parallel()
	t.Run("a small file system", func(t *testing.T) {
		t.Parallel()
		folder := t.TempDir()
		if out, err := exec.Command("mount", "-t", "tmpfs", "-o", "size=32m", "tmpfs", folder).CombinedOutput(); err != nil {
			t.Skipf("a tmpfs cannot be mounted here: %v: %s", err, out)
		}
		t.Cleanup(func() { must(t, exec.Command("umount", folder).Run()) })
		ballast := filepath.Join(folder, "ballast")
		outlastFullDisk(t, onSQLite(t, folder), func() {
			if err := os.WriteFile(ballast, make([]byte, 32<<20), 0o600); !errors.Is(err, syscall.ENOSPC) {
				t.Fatalf("the disk did not fill: %v", err)
			}
		}, func() { must(t, os.Remove(ballast)) })
	})
	t.Run("a limit on the size of files", func(t *testing.T) {
		t.Parallel()
		if _, err := exec.LookPath("prlimit"); err != nil {
			t.Skip("prlimit, from util-linux, is not installed")
		}
		in := onSQLite(t, t.TempDir())
		limit := func(bytes string) {
			must(t, exec.Command("prlimit", fmt.Sprint("--pid=", in.replicas[0].process.Process.Pid), "--fsize="+bytes+":").Run())
		}
		outlastFullDisk(t, in, func() { limit("1") }, func() { limit("unlimited") })
	})
}

func outlastFullDisk(t *testing.T, in *install, fill, free func()) {
	learner := in.guest(t)
	l := startLesson(t, learner)
	l.turn(goodStep).want(t, learner, 200)
	marking, letGo := in.hold(t, isMarking)
	grading := ask[record](t, learner, paper("Ada"))
	await(t, "the marking to begin", marking)

	fill()
	// SQLite first uses up the room that its log has already.
	for tries := 0; call("PATCH /api/v1/me", fields{"name": fmt.Sprint("Ada ", tries)}).send(t, learner).Status == http.StatusOK; tries++ {
		if tries > 5000 {
			t.Fatal("writes never stopped")
		}
	}
	letGo()
	last, upload := l.turn(answer).with("Idempotency-Key", "last"), notes("quasar").with("Idempotency-Key", "upload")
	for _, refused := range []request{last, upload, paper("Bea"), snapshot(), call("POST /api/v1/auth/guest", nil)} {
		refused.wantOutage(t, learner, outage.Disk)
	}
	l.wantLines(t, learner, goodStep)
	eventually(t, "the job to be put off", func() bool { return in.outages("mark_answer") > 0 })

	free()
	last.want(t, learner, 200, `"status":"solved"`)
	l.wantLines(t, learner, goodStep, answer)
	wantRead(t, learner, ask[record](t, learner, upload).ID, "quasar")
	wantMarked(t, learner, grading.ID)
}
