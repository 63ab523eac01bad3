package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"meno/internal/peer/author"
	"meno/internal/peer/exercise"
	"meno/internal/peer/python"
	"meno/internal/peer/source"
	"meno/internal/platform/config"
	"meno/internal/platform/s3"
)

type exerciseCommands struct {
	Check    exerciseCheckCommand    `cmd:"" help:"Validate exercise files, and with --run prove them and store their outputs."`
	Generate exerciseGenerateCommand `cmd:"" help:"Write exercises from text, a PDF or a notebook, with a model."`
}

// nativeFlags are how an author lets an exercise's code run outside the browser's sandbox.
type nativeFlags struct {
	Native bool   `name:"run" help:"Run the exercises' code with this machine's Python, which has no sandbox."`
	Python string `default:"python3" placeholder:"PROGRAM" help:"The Python that --run uses."`
}

type exerciseCheckCommand struct {
	Paths []string `arg:"" name:"path" help:"Files, or folders of them."`
	nativeFlags
}

func (x exerciseCheckCommand) Run(ctx context.Context, c console) error {
	files, err := exerciseFiles(ctx, x.Paths)
	if err != nil {
		return err
	}
	var bad int
	for _, file := range files {
		note, err := x.check(ctx, file)
		faults, faulty := errors.AsType[exercise.Faults](err)
		switch {
		case faulty:
			bad++
			for _, fault := range faults {
				fmt.Fprintf(c.out, "%s:%d: %s\n", file, fault.Line, fault.Message)
			}
		case err != nil:
			return err
		default:
			fmt.Fprintf(c.out, "%s: ok%s\n", file, note)
		}
	}
	if bad > 0 {
		return fmt.Errorf("%d of %d files cannot be used", bad, len(files))
	}
	return nil
}

func (x exerciseCheckCommand) check(ctx context.Context, file string) (note string, err error) {
	data, err := os.ReadFile(file) //nolint:gosec // the author names the file
	if err != nil {
		return "", exercise.Faults{{Line: 1, Message: err.Error()}}
	}
	e, err := exercise.Read(data)
	if err != nil {
		return "", err
	}
	if e.NeedsModel() {
		note = "; it needs a model, as it has no misconceptions with code"
	}
	if len(e.Ignored) > 0 {
		note += fmt.Sprintf("; learners will not see the sections %q", e.Ignored)
	}
	switch {
	case !x.Native && e.Stale:
		return note + "; its stored outputs are out of date, so use --run", nil
	case !x.Native && !e.Frozen():
		return note + "; it has no stored outputs, so use --run or have a teacher open it once", nil
	case !x.Native:
		return note, nil
	}
	tried, err := author.Try(ctx, python.Native{Program: x.Python}, e)
	if err != nil || tried == e {
		return note, err
	}
	return fmt.Sprintf("%s; stored the outputs of %d tests", note, len(tried.Tests)), os.WriteFile(file, []byte(tried.Source), 0o600) //nolint:gosec // as above
}

// exerciseFiles lists the named files, and the exercises in the named folders.
func exerciseFiles(ctx context.Context, paths []string) (files []string, err error) {
	for _, root := range paths {
		info, err := os.Stat(root)
		if err != nil {
			return nil, err
		}
		if !info.IsDir() {
			files = append(files, root)
			continue
		}
		found, err := source.Folder{FS: os.DirFS(root)}.Files(ctx)
		if err != nil {
			return nil, err
		}
		for _, file := range found {
			files = append(files, filepath.Join(root, file.Path))
		}
	}
	if len(files) == 0 {
		return nil, errors.New("there is no .md file there")
	}
	return files, nil
}

// exerciseSources gives the owner's folder and bucket, of those that are set. It looks at neither.
func exerciseSources(cfg config.Config) (map[string]source.Source, error) {
	sources := map[string]source.Source{}
	if cfg.Exercises.Folder != "" {
		sources["folder"] = source.Folder{FS: os.DirFS(cfg.Exercises.Folder)}
	}
	if cfg.Exercises.Bucket.Bucket != "" {
		folder, err := s3.New(cfg.S3, cfg.Exercises.Bucket)
		if err != nil {
			return nil, err
		}
		sources["bucket"] = source.NewBucket(folder)
	}
	return sources, nil
}
