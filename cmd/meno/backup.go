package main

import (
	"archive/zip"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"

	"meno/internal/account"
	"meno/internal/platform/backup"
	"meno/internal/platform/blob"
	"meno/internal/platform/config"
	"meno/internal/platform/db"
	"meno/internal/platform/s3"
)

type backupCommand struct {
	File string `arg:"" optional:"" help:"The file to write. By default it is meno-DATE-TIME.zip."`
}

func (b backupCommand) Run(ctx context.Context, c console, cfg config.Config) error {
	file := cmp.Or(b.File, time.Now().Format("meno-2006-01-02-150405.zip"))
	if _, err := os.Lstat(file); err == nil {
		return fmt.Errorf("%s exists already: give another name", file)
	}
	return withServedDatabase(ctx, cfg, func(database *db.DB) error {
		made, err := backUp(ctx, cfg, database, file)
		if err != nil {
			return err
		}
		fmt.Fprintf(c.out, "Backed up %s to %s. It holds everybody's work and any model key, so keep it private.\n", contents(made), file)
		if len(made.Missing) > 0 {
			return fmt.Errorf("the backup is not whole, since %s: check that MENO_DATA and MENO_FILES_BUCKET are the server's", missingFiles(made))
		}
		return nil
	})
}

func contents(m backup.Manifest) string {
	return fmt.Sprintf("%d rows and %d files", m.Rows(), m.Files)
}

func missingFiles(m backup.Manifest) string {
	return fmt.Sprintf("of the files that its rows name, %d could not be found, such as %s", len(m.Missing), m.Missing[0])
}

// namedFiles are queries for the key of every file that a row names.
func namedFiles() (queries []string) {
	for _, h := range holdings {
		if h.Files != "" {
			queries = append(queries, `SELECT '`+h.Files+`' || id FROM `+h.Table+` WHERE `+cmp.Or(h.Filed, "TRUE"))
		}
	}
	return queries
}

// backUp leaves a whole file or none.
func backUp(ctx context.Context, cfg config.Config, database *db.DB, name string) (backup.Manifest, error) {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	files, err := openFiles(cfg)
	if err != nil {
		return backup.Manifest{}, err
	}
	file, err := os.CreateTemp(filepath.Dir(name), ".meno-backup-") // readable by this user alone
	if err != nil {
		return backup.Manifest{}, fmt.Errorf("write beside %s: %w", name, err)
	}
	defer func() { _ = os.Remove(file.Name()) }()
	made, err := backup.Write(ctx, backup.Install{DB: database, Files: files, Named: namedFiles()}, file)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return made, err
	}
	return made, os.Rename(file.Name(), name)
}

type restoreCommand struct {
	File string `arg:"" help:"A file from meno backup."`
}

func (r restoreCommand) Run(ctx context.Context, c console, cfg config.Config) error {
	return restore(ctx, c.out, cfg, r.File)
}

func restore(ctx context.Context, out io.Writer, cfg config.Config, file string) (err error) {
	archive, err := zip.OpenReader(file)
	if err != nil {
		return fmt.Errorf("%s cannot be read as a backup: %w", file, err)
	}
	defer func() { _ = archive.Close() }()
	files, err := openFiles(cfg)
	if err != nil {
		return err
	}
	database, err := openDatabase(ctx, cfg)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, database.Close()) }()
	if used, err := account.AnyExist(ctx, database); used || err != nil {
		return cmp.Or(err, errors.New("there are accounts there already, and nothing was changed: give a new data folder or an empty database"))
	}
	restored, err := backup.Restore(ctx, &archive.Reader, backup.Install{DB: database, Files: files, Migrations: migrations})
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "Copied %s, as they were at %s, and read them all back.\n", contents(restored), localTime(restored.MadeAt))
	if len(restored.Missing) > 0 {
		fmt.Fprintf(out, "The original was not whole: %s.\n", missingFiles(restored))
	}
	return nil
}

type migrateDataCommand struct{}

// Run takes the settings of the install that is to be. The one that was is in their data folder, and stays there.
func (migrateDataCommand) Run(ctx context.Context, c console, cfg config.Config) error {
	if cfg.DatabaseURL == "" {
		return errors.New("set MENO_DATABASE_URL to the PostgreSQL database to move to, and MENO_FILES_BUCKET to move the files too")
	}
	if _, err := os.Stat(filepath.Join(cfg.Data, db.FileName)); err != nil {
		return fmt.Errorf("there is no SQLite install in MENO_DATA: %w", err)
	}
	old := cfg
	old.DatabaseURL, old.FilesBucket = "", s3.Place{}
	return withServedDatabase(ctx, old, func(database *db.DB) error {
		file := filepath.Join(cfg.Data, "moving.zip")
		defer func() { _ = os.Remove(file) }()
		made, err := backUp(ctx, old, database, file)
		if err == nil {
			err = restore(ctx, c.out, cfg, file)
		}
		if err != nil {
			return err
		}
		if err := backup.Matches(ctx, database, made); err != nil {
			return fmt.Errorf("the old install was in use meanwhile, so stop it, empty the new database and run this again: %w", err)
		}
		fmt.Fprintf(c.out, "Start Meno with these settings. The old install is still in %s.\n", cfg.Data)
		return nil
	})
}

// openFiles does not connect.
func openFiles(cfg config.Config) (*blob.Store, error) {
	if cfg.FilesBucket.Bucket == "" {
		return blob.Open(cfg.Data), nil
	}
	folder, err := s3.New(cfg.S3, cfg.FilesBucket)
	return blob.In(folder), err
}
