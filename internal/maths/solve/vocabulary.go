package solve

// An instruction is understood by its words. The engine would rather refuse a
// problem than tutor a different one from the one that was set.
var (
	// commands ask for the maths to be worked as it stands, whatever else is said about how.
	commands = set(`solve simplify evaluate expand multiply add subtract take divide calculate compute reduce distribute combine collect foil`)

	// valueCommands ask for a number, so a power is no answer.
	valueCommands = set(`evaluate calculate compute value work number what what's whats`)

	// otherTasks ask for something about the maths, or for it in a form, that the engine does not know.
	otherTasks = set(`factor factors factorise factorize factored factoring prime primes gcd gcf hcf lcm lcd multiple multiples
		round rounded rounding nearest estimate approximate approximately places significant scientific convert
		derivative differentiate integral integrate antiderivative limit slope gradient intercept intercepts graph plot sketch
		domain range inverse composition vertex degree reciprocal opposite conjugate midpoint distance
		mean median mode average ratio probability area perimeter volume sequence series matrix determinant
		prove verify whether true false translate classify identify compare greater greatest smallest largest
		twice double triple square cube rationalize rationalise remainder digit digits mod modulo binary undefined excluded`)

	// storyTasks are other tasks that a learner can set up as a calculation.
	storyTasks = set(`twice double triple area perimeter volume average mean`)

	// forms are what "as a …" or "to a …" may ask for.
	forms = set(`decimal decimals fraction fractions percent percentage mixed improper radical`)

	// instructionWords add nothing to the task.
	instructionWords = set(`a an the this that these those each following below given of for in into to by and or if when where with using use
		as is are be it its what what's whats how much many find work out determine give write get do does equal equals make makes
		expression expressions equation equations inequality inequalities problem question exercise sum difference product products quotient
		value values result answer solution variable variables term terms like lowest simplest form fully completely possible single number
		fraction fractions decimal decimals integer integers rational complex polynomial polynomials monomial monomials binomial binomials
		absolute numerical property properties distributive associative commutative order operations division exponent exponents power powers
		base brackets parentheses remove perform indicated operation writing then your show steps step working let further not
		please pls plz can could you help me my i i'm im need want stuck on homework hi hello hey thanks thank don't dont understand know
		teacher gave set us am was have has got`)

	// storyWords are how a word problem asks its question.
	storyWords = set(`how what what's find calculate compute determine work which who when ?`)
)
