package tutor

import (
	"embed"

	"meno/internal/platform/llm"
	"meno/internal/platform/prompt"
	"meno/internal/tutor/intake"
	"meno/internal/tutor/recap"
)

//go:embed prompts/*.md
var promptFiles embed.FS

// Prompts are this package's part of the book.
var Prompts = prompt.Folder{Files: promptFiles, Shapes: map[string]prompt.Shape{
	"problem_intake":   llm.Describe[intake.Reading],
	"step_judge":       llm.Describe[judgement],
	"method_quiz":      llm.Describe[recap.ModelQuiz],
	"transfer_problem": llm.Describe[recap.ModelTransfer],
}}
