package main

import (
	"meno/internal/platform/prompt"
	"meno/internal/study"
)

// builtInPrompts is the book of every package's prompts, before any override.
func builtInPrompts() (*prompt.Book, error) {
	return prompt.New(study.Prompts)
}
