package bot

import (
	"context"
	"runtime"

	"make24/bot/view"
)

const (
	maxSearchers   = 4 // which bounds their memory too
	searchesInLine = 16
)

// searchPool bounds the heavy searches, and leaves a core for everything else.
type searchPool struct {
	admitted chan struct{}
	running  chan struct{}
}

func newSearchPool() *searchPool {
	searchers := min(max(runtime.GOMAXPROCS(0)-1, 1), maxSearchers)
	return &searchPool{make(chan struct{}, searchers+searchesInLine), make(chan struct{}, searchers)}
}

// enter waits for a turn to search, or refuses at once if the line is full.
func (p *searchPool) enter(ctx context.Context) (leave func(), err error) {
	select {
	case p.admitted <- struct{}{}:
	default:
		return nil, view.Busy
	}
	select {
	case p.running <- struct{}{}:
		return func() { <-p.running; <-p.admitted }, nil
	case <-ctx.Done():
		<-p.admitted
		return nil, ctx.Err()
	}
}
