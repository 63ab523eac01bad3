package busy

import (
	"context"
	"testing"
)

func TestAChoreRunsAlongsideARequestAndIsDoneByItsEnd(t *testing.T) {
	ctx, finish := WithChores(t.Context())
	carriedOn, done := make(chan struct{}), false
	Meanwhile(ctx, func() {
		<-carriedOn
		done = true
	})
	close(carriedOn)
	if finish(); !done {
		t.Error("the request ended before its chore")
	}
	for name, ctx := range map[string]context.Context{"after a request": ctx, "outside one": t.Context()} {
		done := false
		if Meanwhile(ctx, func() { done = true }); !done {
			t.Errorf("a chore %s was not done at once", name)
		}
	}
}
