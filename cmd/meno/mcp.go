package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"meno/internal/account"
	"meno/internal/platform/config"
	"meno/internal/platform/db"
	"meno/internal/platform/logs"
	"meno/internal/platform/op"
	"meno/internal/platform/relay"
)

type mcpCommand struct {
	URL      string `name:"url" placeholder:"ADDRESS" help:"A running Meno, such as https://meno.example.org. Without it, the data on this machine is used."`
	Toolsets string `placeholder:"NAME,..." help:"List only these, among solve, study, memory, grade, teach and class."`
}

// Run keeps standard output for the protocol.
func (m mcpCommand) Run(ctx context.Context, c console, cfg config.Config) (err error) {
	if _, err := op.ReadToolsets(m.Toolsets); err != nil {
		return fmt.Errorf("--toolsets: %w", err)
	}
	if m.URL != "" {
		site, err := url.Parse(m.URL)
		switch {
		case err != nil || site.Host == "" || site.Scheme != "http" && site.Scheme != "https":
			return errors.New("--url must be an address that starts with http:// or https://")
		case cfg.Token == "":
			return errors.New("set MENO_TOKEN to an access token, which you can make on your profile page")
		}
		return m.relay(ctx, c, &http.Client{}, strings.TrimSuffix(strings.TrimSuffix(m.URL, "/"), op.MCPPath), cfg.Token)
	}

	log := logs.New(c.err, cfg.LogFormat, cfg.LogLevel)
	database, err := openDatabase(ctx, cfg)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, database.Close()) }()
	app, err := start(ctx, cfg, surroundings{db: database, log: log})
	if err != nil {
		return err
	}
	if cfg.Token == "" {
		if cfg.Token, err = localGuest(ctx, cfg, app); err != nil {
			return err
		}
		fmt.Fprintln(c.err, "meno: MENO_TOKEN is not set, so this acts as a guest of its own. To share work with the web app, make a token on your profile page.")
	}
	ctx, stop := app.run(ctx, log)
	defer stop()
	return m.relay(ctx, c, relay.Inside(app.handler), "http://localhost", cfg.Token)
}

func (m mcpCommand) relay(ctx context.Context, c console, client *http.Client, site, token string) error {
	r := &relay.Relay{Client: client, URL: site + op.MCPPath + "?toolsets=" + url.QueryEscape(m.Toolsets), Token: token}
	if err := r.Check(ctx); err != nil {
		return fmt.Errorf("connect with MENO_TOKEN: %w", err)
	}
	return r.Run(ctx, c.in, c.out)
}

// localGuest gives the token of the guest that this data folder keeps for MCP, and makes one if there is none.
func localGuest(ctx context.Context, cfg config.Config, app *app) (string, error) {
	file := filepath.Join(cfg.Data, "mcp-guest")
	kept, _ := os.ReadFile(file) //nolint:gosec // it is in the data folder
	if session, err := app.doors.Authenticate(ctx, string(kept)); session.AccountID != "" || err != nil {
		return string(kept), err
	}
	var guest account.SignIn
	if err := app.api.Call(ctx, op.Caller{}, "create_guest", nil, &guest); err != nil {
		return "", fmt.Errorf("set MENO_TOKEN to an access token from your profile page: %w", err)
	}
	return guest.Token, cmp.Or(db.PrepareFolder(cfg.Data), os.WriteFile(file, []byte(guest.Token), 0o600))
}
