package main

import (
	"context"
	"fmt"

	"meno/internal/peer/python"
	"meno/internal/platform/config"
	"meno/web"
)

type pythonCommands struct {
	Install pythonInstallCommand `cmd:"" help:"Add numpy, pandas, matplotlib, seaborn and plotly to the Python that learners use."`
}

type pythonInstallCommand struct {
	From string `placeholder:"DIR" help:"Take the wheels from this folder, with no network: a copy of files/python from another Meno's data folder."`
}

func (i pythonInstallCommand) Run(ctx context.Context, c console, cfg config.Config) error {
	files, err := openFiles(cfg)
	if err != nil {
		return err
	}
	pack := python.NewPack(python.PackOptions{Blobs: files, Pyodide: web.Pyodide(), Mirror: cfg.PythonMirror})
	err = pack.Install(ctx, i.From, func(step python.Step) {
		fmt.Fprintf(c.out, "%2d of %d  %s\n", step.Done+1, step.Total, step.File)
	})
	if err == nil {
		fmt.Fprintln(c.out, "Python's data libraries are installed. Meno needs no restart.")
	}
	return err
}
