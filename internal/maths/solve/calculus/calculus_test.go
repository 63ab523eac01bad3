package calculus_test

import (
	"testing"

	"meno/internal/maths/solve/solvetest"
)

func TestTopic(t *testing.T) { solvetest.Run(t) }
