package study

import (
	"embed"

	"meno/internal/platform/llm"
	"meno/internal/platform/prompt"
)

//go:embed prompts/*.md
var promptFiles embed.FS

// Prompts are this package's part of the book.
var Prompts = prompt.Folder{Files: promptFiles, Shapes: map[string]prompt.Shape{
	"quiz_gen":           llm.Describe[modelQuiz],
	"flashcard_mcq":      llm.Describe[modelQuiz],
	"flashcard_fib":      llm.Describe[modelQuiz],
	"flashcard_tof":      llm.Describe[modelQuiz],
	"answer_eval_system": llm.Describe[judgement],
	"doc_summary":        llm.Describe[modelSummary],
	"doc_flashcards":     llm.Describe[modelCards],
	"study_task":         llm.Describe[modelTask],
}}
