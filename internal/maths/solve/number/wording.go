package number

import (
	"embed"

	"meno/internal/maths/solve/step"
)

//go:embed wording
var files embed.FS

var wording = step.Load(files)
