package solve

import (
	"meno/internal/maths/solve/calculus"
	"meno/internal/maths/solve/coordinate"
	"meno/internal/maths/solve/equation"
	"meno/internal/maths/solve/factor"
	"meno/internal/maths/solve/function"
	"meno/internal/maths/solve/geometry"
	"meno/internal/maths/solve/matrix"
	"meno/internal/maths/solve/number"
	"meno/internal/maths/solve/rational"
	"meno/internal/maths/solve/rational/excluded"
	"meno/internal/maths/solve/sequence"
	"meno/internal/maths/solve/simplify"
	"meno/internal/maths/solve/system"
	"meno/internal/maths/solve/task"
)

// topics are offered a request in turn, so those that take any equation or expression come last.
var topics = []task.Topic{
	calculus.Topic,
	function.Topic,
	simplify.Forms,
	number.Topic,
	geometry.Topic,
	sequence.Topic,
	factor.Topic,
	excluded.Topic,
	rational.Topic,
	matrix.Topic,
	coordinate.Topic,
	system.Topic,
	equation.Topic,
	simplify.Topic,
}
