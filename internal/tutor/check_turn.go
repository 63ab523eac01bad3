package tutor

import (
	"context"

	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

// afterwards plays a turn on a problem that is over.
func (t *Tutor) afterwards(context.Context, op.Caller, problem, string) (Turn, error) {
	return Turn{}, op.Errorf(op.Conflict, "There is nothing more to do on this problem. Start a new one.")
}

// ended runs in the transaction of the turn that ends a problem.
func (t *Tutor) ended(context.Context, *db.Tx, problem) error { return nil }

// dropCheck runs in the transaction that restates a problem.
func dropCheck(context.Context, *db.Tx, problem) error { return nil }
