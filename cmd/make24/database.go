package main

import (
	"context"
	"fmt"

	"make24/bot/store"
)

type backupCommand struct {
	File string `arg:"" help:"The copy to make. It must not exist yet."`
}

// Run copies the SQLite database that DATABASE_URL names.
func (c *backupCommand) Run(ctx context.Context, std streams) error {
	cfg, err := loadConfig()
	if err != nil {
		return err
	}
	if err := store.Backup(ctx, string(cfg.DatabaseURL), c.File); err != nil {
		return err
	}
	_, err = fmt.Fprintf(std.out, "Backed up to %s.\n", c.File)
	return err
}

type moveCommand struct {
	URL string `arg:"" name:"postgres-url" help:"An empty PostgreSQL database: postgres://user:password@host/database."`
}

// Run copies the SQLite database that DATABASE_URL names into PostgreSQL.
func (c *moveCommand) Run(ctx context.Context, std streams) error {
	cfg, err := loadConfig()
	if err != nil {
		return err
	}
	rows, err := store.Move(ctx, string(cfg.DatabaseURL), c.URL)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(std.out, "Rows copied: %d. Now set DATABASE_URL to that URL and start the bot. The SQLite file still holds its data.\n", rows)
	return err
}
