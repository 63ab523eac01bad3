package memory

import (
	"embed"

	"meno/internal/platform/llm"
	"meno/internal/platform/prompt"
)

//go:embed prompts/*.md
var promptFiles embed.FS

// Prompts are this package's part of the book.
var Prompts = prompt.Folder{Files: promptFiles, Shapes: map[string]prompt.Shape{
	"concept_graph": llm.Describe[modelGraph],
}}
