package algebra

// Assume says which values letters may take. Books differ on it: √(x²) is x in
// some and |x| in others.
type Assume uint8

// The assumptions.
const (
	EitherWay Assume = iota // the problem does not say, so both conventions are accepted
	Positive                // letters stand for positive numbers
	AnyReal                 // letters stand for any real number
)
