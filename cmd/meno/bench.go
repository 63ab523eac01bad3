package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"syscall"
	"time"

	"meno/internal/eval/load"
)

type benchCommands struct {
	Load benchLoadCommand `cmd:"" help:"Play many learners against a scratch server and a stand-in model."`
}

type benchLoadCommand struct {
	Learners  int           `default:"2000" help:"How many learners play."`
	Every     time.Duration `default:"10s" help:"The time between one learner's turns."`
	For       time.Duration `default:"60s" help:"How long they play."`
	Postgres  string        `placeholder:"URL" help:"Use a scratch schema in this PostgreSQL database, instead of SQLite."`
	Folder    string        `default:"." type:"existingdir" help:"Where the scratch folder is made. It should be on a disk, not in memory."`
	Highest   bool          `help:"Find the most learners for which the targets hold, starting from --learners."`
	Step      int           `default:"250" help:"How closely --highest looks, in learners."`
	MaxDelay  time.Duration `default:"50ms" help:"The target for the added delay at p99. 0 is none."`
	MaxMemory int           `default:"250" help:"The target for the server's peak memory, in MB. 0 is none."`
}

var errLoadMissed = errors.New("a target was missed")

func (b benchLoadCommand) Validate() error {
	if b.Learners < 1 || b.Step < 1 || b.Every <= 0 || b.For <= 0 || b.MaxDelay < 0 || b.MaxMemory < 0 {
		return errors.New("--learners, --step, --every and --for must be above 0, and no target below it")
	}
	return nil
}

// Run asks for no settings, so the owner's data and model are out of its reach.
func (b benchLoadCommand) Run(ctx context.Context, c console) error {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	binary, err := os.Executable()
	if err != nil {
		return err
	}
	database := "SQLite"
	if b.Postgres != "" {
		database = "PostgreSQL"
	}
	fmt.Fprintf(c.out, "%s, %s/%s, %d cores, %s\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), database)
	holds := func(learners int) (bool, error) {
		crowd := load.Crowd{Learners: learners, Every: b.Every, For: b.For, Streams: time.Second}
		result, err := load.Run(ctx, load.Options{Binary: binary, Folder: b.Folder, Postgres: b.Postgres, Crowd: crowd})
		if ctx.Err() != nil {
			return false, errors.New("stopped before the run ended")
		}
		if err != nil {
			return false, err
		}
		fmt.Fprintln(c.out)
		return result.Report(c.out, load.Targets{Delay: b.MaxDelay, MemoryMB: b.MaxMemory}), nil
	}
	if !b.Highest {
		if held, err := holds(b.Learners); err != nil || held {
			return err
		}
		return errLoadMissed
	}
	most, err := load.Highest(b.Learners, b.Step, holds)
	if err != nil {
		return err
	}
	fmt.Fprintf(c.out, "\nThe highest load that held: %d learners\n", most)
	if most == 0 {
		return errLoadMissed
	}
	return nil
}
