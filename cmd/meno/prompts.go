package main

import (
	"errors"
	"strconv"
	"strings"

	"meno/internal/account"
	"meno/internal/eval/suite"
	"meno/internal/grader"
	"meno/internal/library"
	"meno/internal/library/gist"
	"meno/internal/memory"
	"meno/internal/peer/author"
	"meno/internal/peer/exercise"
	"meno/internal/peer/mind"
	"meno/internal/platform/prompt"
	"meno/internal/study"
	"meno/internal/tutor"
	"meno/internal/tutor/photo"
)

// builtInPrompts is the book of every package's prompts, before any override.
func builtInPrompts() (*prompt.Book, error) {
	return prompt.New(tutor.Prompts, photo.Prompts, library.Prompts, memory.Prompts, study.Prompts, grader.Prompts, mind.Prompts, author.Prompts, suite.Prompts)
}

// promptReaders put a client's arguments in the forms that Meno's own model is sent.
var promptReaders = map[string]prompt.Reader{
	"age":      readAge,
	"passages": func(text string) (string, error) { return gist.Quote(gist.Paged(text)), nil },
	"inert":    func(text string) (string, error) { return gist.Inert(text), nil },
	"python":   func(code string) (string, error) { return exercise.Fenced("python", code), nil },
}

func readAge(given string) (string, error) {
	const oldest = 120
	age, err := strconv.Atoi(strings.TrimSpace(given))
	if err != nil || age < 1 || age > oldest {
		return "", errors.New("a whole number of years, such as 12")
	}
	return account.LevelAt(age).Manner(), nil
}
