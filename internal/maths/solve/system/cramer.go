package system

import (
	"slices"

	"meno/internal/maths/solve/matrix"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	ofCoefficients     = wording.Rule("determinant-of-coefficients")
	ofOneLetter        = wording.Rule("determinant-for-a-letter")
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
		s := step.Change(ofCoefficients, l.start, g.Node(step.WriterFor(l.start)))
		if replaced >= 0 {
			s = About(s, l.start, l.letters[replaced])
			s.Rule = ofOneLetter
		}
		stages = append(stages, matrix.DeterminantAfter(s))
	}
	divide := step.Change(divideDeterminants, l.start, l.with(l.start, progress{values: l.solution}.node()))
	return append(stages, task.LeadInto(divide, l.stage()))
}

func (l *linear) augmented() task.Stage {
	return matrix.Written(step.Change(writeAugmented, l.start, l.rows.Node(step.WriterFor(l.start))))
}
