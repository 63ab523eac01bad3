package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"meno/internal/library/prose"
	"meno/internal/peer/author"
	"meno/internal/peer/python"
	"meno/internal/platform/config"
	"meno/internal/platform/llm"
	"meno/internal/platform/pdf"
)

type exerciseGenerateCommand struct {
	Input  string `required:"" placeholder:"FILE" help:"What to write them from: text, a PDF or a Jupyter notebook."`
	Count  int    `default:"1" placeholder:"N" help:"How many exercises. More than one are planned as a sequence."`
	Author string `required:"" placeholder:"NAME" help:"Whom the files name as their author."`
	Out    string `default:"." placeholder:"FOLDER" help:"Where they are written. No file is overwritten."`
	Module string `placeholder:"NAME" help:"Their place in the picker. By default it is their folder's name."`
	Yes    bool   `help:"At a terminal, make the model calls without asking."`
	nativeFlags
}

func (x exerciseGenerateCommand) Validate() error {
	if x.Count < 1 || x.Count > author.MostExercises {
		return fmt.Errorf("--count must be from 1 to %d", author.MostExercises)
	}
	return nil
}

func (x exerciseGenerateCommand) Run(ctx context.Context, c console, cfg config.Config) error {
	g, err := x.prepare(ctx, c, cfg)
	if err != nil {
		return err
	}
	if g.Material.Unread > 0 {
		fmt.Fprintf(c.err, "Pages with no text, which are left out: %d.\n", g.Material.Unread)
	}
	if caveat := g.Caveat(); caveat != "" {
		fmt.Fprintln(c.err, caveat)
	}
	fmt.Fprintf(c.err, "This takes about %d model calls. Each may be repaired up to %d times, with further calls.\n", author.Calls(x.Count), author.Repairs)
	if isTerminal(c.in) && !x.Yes {
		if err := confirm(c, true); err != nil {
			return err
		}
	}
	plan, err := g.Plan(ctx, x.Count)
	if err != nil {
		return err
	}
	written, err := x.write(ctx, c, g, plan)
	if written > 0 && !x.Native {
		fmt.Fprintln(c.err, "No code was run, so the example output is the model's guess. "+
			"A teacher's opening an exercise once in the browser will prove it and freeze its outputs, as will “meno exercise check --run”.")
	}
	if written < len(plan) {
		return errors.Join(fmt.Errorf("%d of %d exercises were written", written, len(plan)), err)
	}
	return nil
}

// prepare finds all that could go wrong before a call is paid for.
func (x exerciseGenerateCommand) prepare(ctx context.Context, c console, cfg config.Config) (g author.Generator, err error) {
	g = author.Generator{Author: x.Author, Module: x.Module, Progress: func(stage string, repairing []string) {
		if len(repairing) > 0 {
			stage += ", again: " + prose.Line(strings.Join(repairing, " "), 200)
		}
		fmt.Fprintln(c.err, " ", stage)
	}}
	if g.Prompts, err = builtInPrompts(); err != nil {
		return g, err
	}
	if g.Model, err = llm.New(cfg.Model); err != nil {
		return g, err
	}
	if !g.Model.Connected() {
		return g, errors.New("writing exercises needs a model: set MENO_PROVIDER and MENO_MODEL_KEY, or MENO_MODEL_URL and MENO_MODEL")
	}
	if g.Material, err = readMaterial(ctx, cfg, x.Input); err != nil {
		return g, fmt.Errorf("%s cannot be used: %w", x.Input, err)
	}
	if x.Native {
		g.Python = &python.Native{Program: x.Python}
		if _, err := g.Python.Run(ctx, []python.Job{{}}); err != nil {
			return g, err
		}
	}
	if err := os.MkdirAll(x.Out, 0o755); err != nil { //nolint:gosec // the server may run as another user
		return g, err
	}
	trial, err := os.CreateTemp(x.Out, ".meno-")
	if err != nil {
		return g, err
	}
	return g, errors.Join(trial.Close(), os.Remove(trial.Name()))
}

func readMaterial(ctx context.Context, cfg config.Config, path string) (m author.Material, err error) {
	file, err := os.Open(path) //nolint:gosec // the author names the file
	if err != nil {
		return m, err
	}
	defer func() { _ = file.Close() }()
	most := int64(cfg.Limits.DocumentMB) << 20
	data, err := io.ReadAll(io.LimitReader(file, most+1))
	if err != nil {
		return m, err
	}
	if int64(len(data)) > most {
		return m, fmt.Errorf("it is over the limit of %d MB", cfg.Limits.DocumentMB)
	}
	var cache string
	if _, err := os.Stat(cfg.Data); err == nil { // a data folder is not made just for its cache
		cache = cacheFolder(cfg)
	}
	return author.ReadMaterial(ctx, pdf.NewReader(cache), path, data, cfg.Limits.DocumentPages)
}

// write saves each exercise as it is finished. It goes on past one that the model gets wrong, but not past a model that is down.
func (x exerciseGenerateCommand) write(ctx context.Context, c console, g author.Generator, plan []author.Outline) (written int, err error) {
	for i, outline := range plan {
		fmt.Fprintf(c.err, "%d of %d: %s\n", i+1, len(plan), outline.Name())
		e, err := g.Write(ctx, plan, i)
		if errors.Is(err, author.ErrUnmended) {
			fmt.Fprintf(c.err, "“%s” was not written. %s\n", outline.Name(), prose.Line(err.Error(), 1000))
			continue
		} else if err != nil {
			return written, err
		}
		var prefix string
		if len(plan) > 1 {
			prefix = fmt.Sprintf("%0*d-", len(strconv.Itoa(len(plan))), i+1)
		}
		path, err := author.Save(x.Out, prefix, e)
		if err != nil {
			return written, err
		}
		fmt.Fprintln(c.out, path)
		written++
	}
	return written, nil
}
