package db

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/url"
	"strings"
)

// Scratch makes an empty schema in a PostgreSQL database, and gives an address that sees nothing else there.
func Scratch(ctx context.Context, server string) (address string, drop func() error, err error) {
	parsed, err := url.Parse(server)
	if err != nil {
		return "", nil, errors.New("the database's address is not a URL")
	}
	schema := "scratch_" + strings.ToLower(rand.Text())
	run := func(statement string) error {
		ctx := context.WithoutCancel(ctx) // an interrupted run cleans up too
		d, err := Open(ctx, "", server)
		if err != nil {
			return err
		}
		_, err = d.Exec(ctx, statement)
		return errors.Join(err, d.Close())
	}
	if err := run("CREATE SCHEMA " + schema); err != nil {
		return "", nil, fmt.Errorf("make a scratch schema: %w", err)
	}
	query := parsed.Query()
	query.Set("search_path", schema)
	parsed.RawQuery = query.Encode()
	return parsed.String(), func() error { return run("DROP SCHEMA " + schema + " CASCADE") }, nil
}
