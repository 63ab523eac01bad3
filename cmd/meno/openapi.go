package main

import (
	"fmt"
	"log/slog"

	"meno/internal/platform/config"
)

type openAPICommand struct{}

func (openAPICommand) Run(c console) error {
	app, err := describedApp()
	if err != nil {
		return err
	}
	document, err := app.api.OpenAPI()
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(c.out, "%s\n", document)
	return err
}

// describedApp has the default settings and no database, so it is the same on every machine.
func describedApp() (*app, error) {
	defaults, err := config.Load()
	if err != nil {
		return nil, err
	}
	return wire(defaults, surroundings{log: slog.New(slog.DiscardHandler)})
}
