package main

import (
	"context"
	"errors"
	"fmt"

	"meno/internal/platform/config"
	"meno/internal/platform/db"
)

type ownerCommands struct {
	Reset ownerResetCommand `cmd:"" help:"Print a link that sets the owner's password, or that makes an owner if there is none."`
}

type accountCommands struct {
	Reset accountResetCommand `cmd:"" help:"Print a link that sets an account's password."`
}

type ownerResetCommand struct {
	Email string `placeholder:"ADDRESS" help:"Also change the address that the owner signs in with."`
}

type accountResetCommand struct {
	Email string `arg:"" help:"The address that the account signs in with."`
}

func (r ownerResetCommand) Run(ctx context.Context, c console, cfg config.Config) error {
	return withServedApp(ctx, cfg, func(app *app, _ *db.DB) error {
		link, err := app.doors.OwnerLink(ctx)
		if err != nil {
			return err
		}
		if link != "" {
			fmt.Fprintf(c.out, "This Meno has no owner yet. Open this link to become its owner. It works once.\n%s\n", link)
			return nil
		}
		email, err := app.doors.OwnersAddress(ctx, r.Email)
		if err != nil {
			return err
		}
		if email == "" {
			return errors.New("the owner has no email address to sign in with: give one with --email")
		}
		return printResetLink(ctx, c, app, email)
	})
}

func (r accountResetCommand) Run(ctx context.Context, c console, cfg config.Config) error {
	return withServedApp(ctx, cfg, func(app *app, _ *db.DB) error { return printResetLink(ctx, c, app, r.Email) })
}

func printResetLink(ctx context.Context, c console, app *app, email string) error {
	link, err := app.doors.ResetLink(ctx, email)
	if err == nil {
		fmt.Fprintf(c.out, "Open this link within an hour to choose a new password for %q. It ends every other way in to that account.\n%s\n", email, link)
	}
	return err
}
