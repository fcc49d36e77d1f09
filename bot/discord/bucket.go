package discord

import (
	"net/http"
	"strconv"
	"time"
)

// keptForPosts is how many of a channel's requests an aside leaves unused:
// one for a round's end and one for the next hand.
const keptForPosts = 2

// bucket is one channel's rate limit, as Discord's headers last gave it.
type bucket struct {
	limit     int // requests in a window
	remaining int // until reset
	reset     time.Time
	learned   time.Time // when the last answer with headers came
	inFlight  int
	changed   signal

	turns    int  // requests waiting or in flight
	expiring bool // a timer will drop the bucket
}

// delay is zero if a request can go now and leave spare others, or else how long to wait.
func (b *bucket) delay(now time.Time, spare int) time.Duration {
	room, wait := b.limit, time.Minute // until an answer wakes the waiter
	if now.Before(b.reset) {
		room, wait = b.remaining, b.reset.Sub(now)
	}
	if room-b.inFlight > min(spare, b.limit-1) {
		return 0
	}
	return wait
}

func (b *bucket) learn(a *answer) {
	if limit, err := strconv.Atoi(a.header.Get("X-Ratelimit-Limit")); err == nil && limit > 0 {
		b.limit = limit
	}
	remaining, err := strconv.Atoi(a.header.Get("X-Ratelimit-Remaining"))
	window := seconds(a.header.Get("X-Ratelimit-Reset-After"))
	switch {
	case a.status == http.StatusTooManyRequests && !a.global:
		remaining, window = 0, a.pause()
	case err != nil:
		return
	}
	reset := a.received.Add(window)
	// Of two requests in flight together, either may have been counted last.
	if a.sent.Before(b.learned) && a.received.Before(b.reset) {
		remaining = min(remaining, b.remaining)
		if reset.Before(b.reset) {
			reset = b.reset
		}
	}
	b.remaining, b.reset, b.learned = remaining, reset, a.received
}
