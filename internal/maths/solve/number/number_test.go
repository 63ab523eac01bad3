package number_test

import (
	"testing"

	"meno/internal/maths/solve/solvetest"
)

func TestSheets(t *testing.T) { solvetest.Run(t) }
