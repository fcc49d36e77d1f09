package discord

import (
	"net/http"
	"sync"
	"sync/atomic"
	"time"
)

// clock follows Discord's time as an offset from the local one.
type clock struct {
	offset atomic.Int64

	mu     sync.Mutex
	newest time.Time // when the request that last had a say was sent
}

func (c *clock) now() time.Time { return time.Now().Add(time.Duration(c.offset.Load())) }

// observe moves the offset only as far as a response's Date header demands.
// The header was written between sent and received, and rounded down to a
// second, so a well-set host never moves.
func (c *clock) observe(header string, sent, received time.Time) {
	date, err := http.ParseTime(header)
	if err != nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if sent.Before(c.newest) { // a slow response must not undo a newer one, if a clock was set meanwhile
		return
	}
	c.newest = sent
	least, most := int64(date.Sub(received)), int64(date.Add(time.Second-1).Sub(sent))
	c.offset.Store(min(max(c.offset.Load(), least), most))
}
