package main

import (
	"context"
	"log/slog"

	"make24/bot"
)

type runCommand struct{}

// Run serves Discord until a signal stops it.
func (*runCommand) Run(ctx context.Context, std streams) error {
	cfg, err := loadConfig()
	if err != nil {
		return err
	}
	if err := cfg.NeedToken(); err != nil {
		return err
	}
	log := slog.New(slog.NewTextHandler(std.err, &slog.HandlerOptions{Level: cfg.LogLevel}))
	log.Info("starting make24", "version", buildVersion())
	return bot.Run(ctx, cfg, log)
}
