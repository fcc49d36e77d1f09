package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// The locks on a SQLite database are empty files in a folder beside it: one for
// each shard, and a gate that is held while the others are taken. Each is
// locked by opening it as a database and starting a transaction. SQLite then
// uses the operating system's own locks, which end with the process.

const gateFile = "gate"

// fileLocks are the locks held, one connection each.
type fileLocks []*sql.DB

func (l *fileLocks) take(ctx context.Context, path string, wait time.Duration) error {
	if err := createPrivate(path); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	db, err := openFile(path, wait, "journal_mode(off)")
	if err != nil {
		return err
	}
	*l = append(*l, db)
	_, err = db.ExecContext(ctx, "BEGIN EXCLUSIVE")
	if isBusy(err) {
		return ErrInUse
	}
	return err
}

func (l *fileLocks) release() {
	for _, db := range slices.Backward(*l) {
		db.Close()
	}
	*l = nil
}

// enter takes the gate, and gives ErrInUse if a process runs with a shard count
// other than this one. With a count of 0, that is any process.
func (e *sqlite) enter(ctx context.Context, gate *fileLocks, count int) (folder string, err error) {
	target, err := filepath.EvalSymlinks(e.path) // two names for a file must meet at one lock
	if err != nil {
		return "", err
	}
	folder = target + "-locks"
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", err
	}
	if err := gate.take(ctx, filepath.Join(folder, gateFile), patience); err != nil {
		return "", err
	}
	files, err := os.ReadDir(folder)
	if err != nil {
		return "", err
	}
	for _, file := range files {
		if !strings.HasPrefix(file.Name(), "shard-") || strings.HasSuffix(file.Name(), fmt.Sprintf("-of-%d", count)) {
			continue
		}
		var other fileLocks
		err := other.take(ctx, filepath.Join(folder, file.Name()), 0)
		other.release()
		if err != nil {
			return "", err
		}
	}
	return folder, nil
}

// lockSchema also refuses while a bot runs, so that the format never changes under one.
func (e *sqlite) lockSchema(ctx context.Context, _ *Store) (func(), error) {
	var gate fileLocks
	if _, err := e.enter(ctx, &gate, 0); err != nil {
		gate.release()
		if errors.Is(err, ErrInUse) {
			err = fmt.Errorf("%w: stop it first", err)
		}
		return nil, err
	}
	return gate.release, nil
}

func (e *sqlite) own(ctx context.Context, _ *Store, claim shards, _ func()) (func(context.Context) bool, error) {
	var gate, held fileLocks
	defer gate.release()
	folder, err := e.enter(ctx, &gate, claim.count)
	for _, id := range claim.ids {
		if err == nil {
			err = held.take(ctx, filepath.Join(folder, fmt.Sprintf("shard-%d-of-%d", id, claim.count)), 0)
		}
	}
	if errors.Is(err, ErrInUse) {
		err = fmt.Errorf("%w (%s): stop it first, or use PostgreSQL to keep a second copy on standby", err, e)
	}
	if err != nil {
		held.release()
		return nil, err
	}
	return func(ctx context.Context) bool {
		<-ctx.Done()
		held.release()
		return false
	}, nil
}
