package store

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/binary"
	"fmt"
	"slices"
	"time"

	"make24/bot/snowflake"
)

// purge removes the two kinds of copy that secure_delete misses: those left
// behind when SQLite once moved a row to another page, and those in the log.
// VACUUM would remove the first kind too, but stop all play while it rewrote
// the whole file.
func (e *sqlite) purge(ctx context.Context, s *Store, player snowflake.ID) error {
	// One at a time, because the search of one would hold up the checkpoint of another.
	if err := e.purging.Acquire(ctx, 1); err != nil {
		return err
	}
	defer e.purging.Release(1)
	db, err := openFile(e.path, 50*time.Millisecond) // how long writes may wait behind the checkpoint
	if err != nil {
		return err
	}
	defer db.Close()

	pages, err := pagesNaming(ctx, s.reads, player)
	if err != nil {
		return err
	}
	for some := range slices.Chunk(pages, 100) {
		if err := s.writer.write(ctx, func(t *tx) error { return t.wipeGaps(some) }); err != nil {
			return err
		}
	}
	for {
		var blocked bool
		err := s.writer.alone(ctx, func() error {
			return db.QueryRowContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&blocked, new(int), new(int))
		})
		if err != nil || !blocked {
			return err
		}
		if err := pause(ctx, 200*time.Millisecond); err != nil {
			return fmt.Errorf("a reader, such as a backup, still needs the log: %w", err)
		}
	}
}

// pagesNaming lists the pages that hold an ID, as a number or as text.
func pagesNaming(ctx context.Context, q querier, id snowflake.ID) ([]int, error) {
	number, text := binary.BigEndian.AppendUint64(nil, uint64(id)), []byte(id.String())
	pages, err := all(ctx, q, func(row scanner) (page int, err error) {
		var data sql.RawBytes
		if err := row.Scan(&page, &data); err != nil || !bytes.Contains(data, number) && !bytes.Contains(data, text) {
			return 0, err
		}
		return page, nil
	}, `SELECT pgno, data FROM sqlite_dbpage`)
	return slices.DeleteFunc(pages, func(page int) bool { return page == 0 }), err
}

// wipeGaps zeroes the unused middle of each page that belongs to a table or an index.
func (t *tx) wipeGaps(pages []int) error {
	for _, page := range pages {
		// Other kinds of page can start with the same byte as those, but only
		// with auto_vacuum on, or in a file of 2^25 pages.
		data, _, err := one(t.ctx, t, column[[]byte], `
			SELECT data FROM sqlite_dbpage, pragma_auto_vacuum, pragma_page_count
			WHERE pgno = $1 AND auto_vacuum = 0 AND page_count < 1 << 25`, page)
		if unused := gap(data); len(unused) > 0 {
			clear(unused)
			err = t.exec(`UPDATE sqlite_dbpage SET data = $2 WHERE pgno = $1`, page, data)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// gap is a b-tree page's unallocated region, between its cell pointers and its
// cells. See "B-tree Pages" in https://www.sqlite.org/fileformat2.html.
func gap(page []byte) []byte {
	if len(page) == 0 {
		return nil
	}
	var header int
	switch page[0] {
	case 2, 5: // interior
		header = 12
	case 10, 13: // leaf
		header = 8
	default:
		return nil
	}
	start, end := header+2*int(binary.BigEndian.Uint16(page[3:])), int(binary.BigEndian.Uint16(page[5:]))
	if start > end || end > len(page) {
		return nil
	}
	return page[start:end]
}
