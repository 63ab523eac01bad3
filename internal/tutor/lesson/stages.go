package lesson

const storyOpening = "This is a word problem. I can check your calculations, but not whether they fit the story. That part is up to you."

// The stages of a word problem. They are stored.
const (
	stageGoal        = "goal"
	stageNumbers     = "numbers"
	stageCalculation = "calculation"
	stageAnother     = "another"
)

// stages holds what is said at each. The hints are a nudge, the method and an
// example, which has no numbers in case they were this story's answer.
var stages = map[string]struct {
	question, again string
	hints           []string
}{
	stageGoal: {
		"What is the question asking you to find?",
		"In your own words, what do you have to work out?",
		[]string{
			"The question is usually in the last sentence.",
			"Find the words “how many”, “how much” or “what”. The words just after them name what you are looking for.",
			"In another story, “How many eggs are left?” asks for the number of eggs at the end.",
		},
	},
	stageNumbers: {
		"Which numbers in the story will you need?",
		"Which numbers does the story give you?",
		[]string{
			"Numbers can hide in words, such as “twice”, “half” or “a dozen”.",
			"Read a sentence at a time, and note each number with what it counts. Leave out any that the question doesn't need.",
			"In a story about the eggs left in a box, you need how many there were and how many were used, but not the price.",
		},
	},
	stageCalculation: {
		"What calculation will you do with them?",
		"Using numbers and signs such as + − × ÷, what is your calculation?",
		[]string{
			"Picture what happens in the story, or sketch it.",
			"Putting together is adding. Taking away or comparing is subtracting. Equal groups are multiplying, and sharing is dividing.",
			"In another story, some boxes each hold the same number of eggs. Those are equal groups, so the calculation is boxes times eggs in each box.",
		},
	},
	stageAnother: {
		"Does that answer the question in the story?",
		"If there is more to work out, what is your next calculation?",
		[]string{
			"Say what your result counts, and compare that with what the question asks for.",
			"If they are the same thing, you are done. If not, use your result in another calculation.",
			"In another story, you might have found the eggs in all the boxes, when the question asks how many are left after breakfast.",
		},
	},
}
