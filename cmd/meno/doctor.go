package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"net/http"
	"os"
	"slices"
	"strings"
	"time"

	"meno/internal/account/models"
	"meno/internal/platform/config"
	"meno/internal/platform/db"
	"meno/internal/platform/llm"
	"meno/internal/platform/server"
)

type doctorCommand struct{}

func (doctorCommand) Run(ctx context.Context, c console, cfg config.Config) error {
	healthy := true
	report := func(findings ...llm.Finding) {
		for _, f := range findings {
			printFinding(c.out, f)
			healthy = healthy && f.Health != llm.Failed
		}
	}
	usable := true
	if cfg.DatabaseURL == "" {
		folder := checkFolder(cfg.Data)
		usable = folder.Health != llm.Failed
		report(folder)
	}
	if usable {
		report(checkDatabase(ctx, cfg))
	}
	if cfg.FilesBucket.Bucket != "" {
		report(finding("files bucket", tryFiles(ctx, cfg), cfg.FilesBucket.String()+" can be written.", "Check MENO_FILES_BUCKET and the MENO_S3 settings. The bucket must exist."))
	}
	report(checkAddress(ctx, cfg.Addr))
	report(checkServices(ctx, cfg)...)
	report(checkExercises(ctx, cfg)...)
	report(checkModels(ctx, cfg)...)
	if !healthy {
		return errors.New("something needs mending; see above")
	}
	return nil
}

func printFinding(w io.Writer, f llm.Finding) {
	if f.Model != "" {
		f.Detail = f.Model + ": " + f.Detail
	}
	fmt.Fprintf(w, "%-8s %-16s %s\n", f.Health, f.Part, strings.Join(strings.Fields(f.Detail), " "))
	if f.Fix != "" {
		fmt.Fprintf(w, "%-25s %s\n", "", f.Fix)
	}
}

func checkFolder(folder string) llm.Finding {
	const part = "data folder"
	if err := tryWriting(folder); err != nil {
		return llm.Finding{Part: part, Health: llm.Failed, Detail: err.Error(), Fix: "Set MENO_DATA to a folder that you can write to."}
	}
	return llm.Finding{Part: part, Health: llm.OK, Detail: folder + " can be written."}
}

func tryWriting(folder string) error {
	if folder == "" {
		return errNoFolder
	}
	if err := db.PrepareFolder(folder); err != nil {
		return err
	}
	file, err := os.CreateTemp(folder, "doctor-")
	if err != nil {
		return err
	}
	_, err = file.WriteString("Is there room on the disk?")
	return errors.Join(err, file.Close(), os.Remove(file.Name()))
}

func tryFiles(ctx context.Context, cfg config.Config) error {
	files, err := openFiles(cfg)
	if err != nil {
		return err
	}
	key := "doctor/" + db.NewID()
	if err := files.Put(ctx, key, []byte("May Meno write here?")); err != nil {
		return err
	}
	_, err = files.Get(ctx, key)
	return errors.Join(err, files.Delete(ctx, key))
}

// checkDatabase does not migrate, because an older Meno may be serving from it.
func checkDatabase(ctx context.Context, cfg config.Config) llm.Finding {
	kind, fix := "SQLite", "Restore "+db.FileName+" from a copy, or move it out of the data folder to start afresh."
	if cfg.DatabaseURL != "" {
		kind, fix = "PostgreSQL", "Check that PostgreSQL is running, and the host, user, password and database in MENO_DATABASE_URL."
	}
	pending, err := pendingMigrations(ctx, cfg)
	switch {
	case errors.Is(err, db.ErrNewer):
		return llm.Finding{Part: "database", Health: llm.Failed, Detail: err.Error(), Fix: "Upgrade Meno."}
	case err != nil:
		return llm.Finding{Part: "database", Health: llm.Failed, Detail: err.Error(), Fix: fix}
	case pending > 0:
		return llm.Finding{Part: "database", Health: llm.OK, Detail: kind + " answers. Meno will bring its tables up to date when it starts."}
	}
	return llm.Finding{Part: "database", Health: llm.OK, Detail: kind + " answers, and is up to date."}
}

func pendingMigrations(ctx context.Context, cfg config.Config) (int, error) {
	database, err := openDatabase(ctx, cfg)
	if err != nil {
		return 0, err
	}
	pending, err := database.Pending(ctx, migrations...)
	return pending, errors.Join(err, database.Close())
}

func checkAddress(ctx context.Context, addr string) llm.Finding {
	listener, err := server.Listen(ctx, addr)
	if err == nil {
		err = listener.Close()
	}
	switch {
	case err == nil:
		return llm.Finding{Part: "address", Health: llm.OK, Detail: addr + " is free."}
	case errors.Is(err, server.ErrBusy) && menoAnswers(ctx, addr):
		return llm.Finding{Part: "address", Health: llm.OK, Detail: "Meno is already running at " + addr + "."}
	}
	return llm.Finding{Part: "address", Health: llm.Failed, Detail: err.Error()}
}

// menoAnswers reports whether the program that holds Meno's own address is Meno.
func menoAnswers(ctx context.Context, addr string) bool {
	if strings.HasPrefix(addr, ":") {
		addr = "localhost" + addr
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+addr+"/mcp", http.NoBody)
	if err != nil {
		return false
	}
	direct := http.Client{Timeout: 2 * time.Second, Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := direct.Do(request)
	if err != nil {
		return false
	}
	defer func() { _ = response.Body.Close() }()
	return slices.Contains(response.Header.Values("WWW-Authenticate"), `Bearer realm="Meno"`)
}

func checkModels(ctx context.Context, cfg config.Config) []llm.Finding {
	model, err := llm.New(cfg.Model)
	if err != nil {
		return []llm.Finding{{Part: "model settings", Health: llm.Failed, Detail: err.Error()}}
	}
	moderator, err := model.Moderator(cfg.Safety.ModerationURL, cfg.Safety.ModerationKey, cfg.Safety.ModerationModel)
	findings := slices.Concat(useChosenModel(ctx, cfg, model), model.Check(ctx), model.CheckErrands(ctx, cfg.Voice))
	if err != nil {
		return append(findings, llm.Finding{Part: "moderation", Health: llm.Failed, Detail: err.Error()})
	}
	return append(findings, moderator.Check(ctx))
}

// useChosenModel connects the model from the settings page, if there is one and the database can say so.
func useChosenModel(ctx context.Context, cfg config.Config, model *llm.Client) (findings []llm.Finding) {
	_ = withServedDatabase(ctx, cfg, func(database *db.DB) error { // its faults have been reported
		chosen, onPage, err := models.Chosen(ctx, database, cfg.Model)
		if onPage {
			findings = append(findings, finding("model settings", model.Reconnect(chosen), "The model is the one chosen on the settings page.", "Choose it again there."))
		}
		return err
	})
	return findings
}

// checkServices tries the mail server and each sign-in provider. It sends no mail and no text.
func checkServices(ctx context.Context, cfg config.Config) (findings []llm.Finding) {
	cfg.Model, cfg.Safety, cfg.Exercises = llm.Config{}, config.Safety{}, config.Exercises{} // which have checks of their own
	app, err := wire(cfg, surroundings{log: slog.New(slog.DiscardHandler)})
	if err != nil {
		return []llm.Finding{finding("sign-in", err, "", "")}
	}
	if app.mail != nil {
		findings = append(findings, finding("mail", app.mail.Check(ctx), "The mail server lets Meno in.", "Check the host, port, user and password in MENO_SMTP_URL."))
	}
	faults := app.doors.CheckProviders(ctx)
	for _, name := range slices.Sorted(maps.Keys(faults)) {
		findings = append(findings, finding(name, faults[name], "The provider answers.", "Check its issuer, and that this machine can reach it."))
	}
	return findings
}

func finding(part string, err error, well, fix string) llm.Finding {
	if err != nil {
		return llm.Finding{Part: part, Health: llm.Failed, Detail: err.Error(), Fix: fix}
	}
	return llm.Finding{Part: part, Health: llm.OK, Detail: well}
}
