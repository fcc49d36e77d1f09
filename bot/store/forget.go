package store

import (
	"context"
	"time"

	"make24/bot/snowflake"
)

// Forget deletes a player's results, totals and dailies in every server, and
// with SQLite leaves no trace of them in the files. Live games are their host's
// to scrub, which should come first. After an error, it is safe to call again.
func (s *Store) Forget(ctx context.Context, player snowflake.ID) error {
	const limit = 30 * time.Second // a keen player has tens of thousands of rows
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	err := s.writer.writeWithin(ctx, limit, func(t *tx) error {
		for _, table := range []string{"dailies", "results", "totals"} {
			if err := t.exec(`DELETE FROM `+table+` WHERE player = $1`, player); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return s.engine.purge(ctx, s)
}
