package tutor

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"strings"
	"sync"
	"text/template"

	"meno/internal/account"
)

//go:embed prompts/*.md
var promptFiles embed.FS

var prompts = sync.OnceValue(func() *template.Template { return template.Must(template.ParseFS(promptFiles, "prompts/*.md")) })

// prompt fills in prompts/NAME.md. What changes from call to call goes last in each, so that a server can reuse the rest.
func prompt(name string, values map[string]any) (string, error) {
	var text strings.Builder
	if err := prompts().ExecuteTemplate(&text, name+".md", values); err != nil {
		return "", fmt.Errorf("write the %s prompt: %w", name, err)
	}
	return strings.TrimSpace(text.String()), nil
}

// promptFor is a prompt whose reply the learner will read, so it ends with their language level.
func (t *Tutor) promptFor(ctx context.Context, learner, name string, values map[string]any) (string, error) {
	level, levelErr := account.LevelOf(ctx, t.store, learner)
	text, textErr := prompt(name, values)
	return strings.TrimSpace(text + "\n\n" + level.Manner()), cmp.Or(levelErr, textErr)
}
