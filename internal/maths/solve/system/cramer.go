package system

import (
	"slices"

	"meno/internal/maths/solve/matrix"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	divideDeterminants = wording.Rule("divide-determinants")
	writeAugmented     = wording.Rule("write-augmented-matrix")
)

// byCramer works out the determinant of the coefficients, then one for each letter, and divides.
func (l *linear) byCramer() []task.Stage {
	size := len(l.letters)
	var stages []task.Stage
	for replaced := -1; replaced < size; replaced++ {
		var g matrix.Grid
		for _, row := range l.rows {
			entries := slices.Clone(row[:size])
			if replaced >= 0 {
				entries[replaced] = row[size]
			}
			g = append(g, entries)
		}
		stage := matrix.Determinant(g.Node(step.WriterFor(l.start)))
		stage.AnyLetters = true // for its name, D
		stages = append(stages, stage)
	}
	divide := step.Change(divideDeterminants, l.start, progress{values: l.solution}.node())
	return append(stages, task.LeadInto(divide, l.stage()))
}

func (l *linear) augmented() task.Stage {
	return matrix.Written(step.Change(writeAugmented, l.start, l.rows.Node(step.WriterFor(l.start))))
}
