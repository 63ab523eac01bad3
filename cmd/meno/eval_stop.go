package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"meno/internal/platform/config"
	"meno/internal/platform/llm"
)

// The exit statuses of a run that has stopped, and can be resumed.
const (
	exitQuota       = 2
	exitInterrupted = 130
)

// usageStatus is the exit status for a command line that cannot be read. It is 2, apart from
// the suites that a script resumes when they exit with that.
func usageStatus(args []string) int {
	if i := slices.Index(args, "eval"); i >= 0 {
		for _, word := range args[i+1:] {
			switch word {
			case "classifiers", "tutor", "e2e", "models", "judge":
				return 1
			case "guard", "maths":
				return 2
			}
		}
	}
	return 2
}

// stoppedError ends a run that has cases left.
type stoppedError struct {
	cause  error
	resume string
}

func (e *stoppedError) Error() string {
	cause := e.cause.Error()
	if e.ExitCode() == exitInterrupted {
		cause = "interrupted"
	}
	return fmt.Sprintf("%s\nThe finished cases are saved. To go on:\n  %s", cause, e.resume)
}

func (e *stoppedError) ExitCode() int {
	switch {
	case errors.Is(e.cause, llm.ErrQuota):
		return exitQuota
	case errors.Is(e.cause, context.Canceled):
		return exitInterrupted
	default:
		return 1
	}
}

// resumeCommand repeats a command line for a shell. It names a secret's variable in place of its value.
func resumeCommand(args []string) string {
	secrets := map[string]string{"--judge-key": judgeKeySetting}
	for _, s := range config.Settings() {
		if s.Secret {
			secrets["--"+s.Flag()] = s.Name
		}
	}
	words := []string{"meno"}
	for i := 0; i < len(args); i++ {
		flag, _, hasValue := strings.Cut(args[i], "=")
		switch {
		case secrets[flag] != "":
			if words = append(words, flag+`="$`+secrets[flag]+`"`); !hasValue {
				i++
			}
		case flag != "--resume":
			words = append(words, shellQuoted(args[i]))
		}
	}
	end := len(words)
	if i := slices.Index(words, "guard"); i > 0 && words[i-1] == "eval" {
		end = i + 1 // what follows its file is not read as flags
	}
	return strings.Join(slices.Insert(words, end, "--resume"), " ")
}

func shellQuoted(word string) string {
	const safe = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_=./:,@+"
	if word != "" && strings.Trim(word, safe) == "" {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
