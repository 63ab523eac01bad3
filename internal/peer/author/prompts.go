package author

import (
	"embed"

	"meno/internal/platform/llm"
	"meno/internal/platform/prompt"
)

//go:embed prompts/*.md
var promptFiles embed.FS

// Prompts are this package's part of the book.
var Prompts = prompt.Folder{Files: promptFiles, Shapes: map[string]prompt.Shape{
	"exercise_plan":           llm.Describe[plan],
	"exercise_statement":      llm.Describe[statement],
	"exercise_solution":       llm.Describe[solution],
	"exercise_misconceptions": llm.Describe[peer],
	"exercise_reasons":        llm.Describe[reasons],
}}
