package discord

import (
	"slices"
	"time"

	"golang.org/x/time/rate"
)

const (
	// usualBudget is how many requests a second Discord allows most bots.
	usualBudget = 50
	// asidePercent is how full the budget may be for an aside to go.
	asidePercent = 70
	// budgetSpan is that second, and a margin for requests that travel at different speeds.
	budgetSpan = 1050 * time.Millisecond
	// budgetMemory is how long a limit that Discord enforced is kept to.
	budgetMemory = time.Minute
)

// budget is the global rate limit. No header announces it and large bots get
// more, so requests run freely until Discord refuses one, and are then paced.
// Asides never test the limit: they keep well below the usual one until other
// requests have shown that it does not apply.
type budget struct {
	sent, answered recent
	limit          int // requests a second that Discord allowed before it last refused
	refused        time.Time
	pausedUntil    time.Time
	usual          *rate.Limiter // the most answers that the usual limit could let through
	lifted         bool          // more than that came, since the last refusal
	changed        signal
}

func newBudget() budget {
	// Two of Discord's windows can meet in an instant, and slow answers can join them.
	return budget{usual: rate.NewLimiter(usualBudget, 3*usualBudget)}
}

// delay is zero if a request can go now, or else how long to wait.
func (b *budget) delay(now time.Time) time.Duration {
	if b.paced(now) {
		return b.delayWithin(now, b.limit)
	}
	// Bounding the unanswered requests bounds the 429s that a burst can earn.
	return b.delayWithin(now, usualBudget+b.answered.count(now))
}

// asideDelay is delay for a request that must leave room for others.
func (b *budget) asideDelay(now time.Time) time.Duration {
	switch {
	case b.paced(now):
		return b.delayWithin(now, b.limit*asidePercent/100)
	case b.lifted:
		return b.delayWithin(now, usualBudget*asidePercent/100+b.answered.count(now))
	}
	return b.delayWithin(now, usualBudget*asidePercent/100)
}

func (b *budget) paced(now time.Time) bool { return now.Sub(b.refused) < budgetMemory }

func (b *budget) delayWithin(now time.Time, limit int) time.Duration {
	if now.Before(b.pausedUntil) {
		return b.pausedUntil.Sub(now)
	}
	if n := b.sent.count(now); n >= limit {
		return b.sent[n-limit].Add(budgetSpan).Sub(now)
	}
	return 0
}

func (b *budget) take(now time.Time) time.Time {
	b.sent = append(b.sent, now)
	return now
}

// giveBack undoes a take whose request was not sent.
func (b *budget) giveBack(taken time.Time) {
	if i, found := slices.BinarySearchFunc(b.sent, taken, time.Time.Compare); found {
		b.sent = slices.Delete(b.sent, i, i+1)
		b.changed.fire()
	}
}

func (b *budget) learn(a *answer) {
	defer b.changed.fire()
	now := time.Now()
	if !a.global {
		if a.status != 0 {
			b.answered = append(b.answered, now)
			b.lifted = !b.usual.AllowN(now, 1) || b.lifted
		}
		return
	}
	// The count may cover two of Discord's windows, so only half of it is sure.
	b.limit = max(usualBudget, b.answered.count(now)/2)
	b.refused, b.lifted = now, false
	if until := now.Add(a.pause()); until.After(b.pausedUntil) {
		b.pausedUntil = until
	}
}

// recent is the times of events, oldest first.
type recent []time.Time

// count drops the events older than budgetSpan and counts the rest.
func (r *recent) count(now time.Time) int {
	for len(*r) > 0 && now.Sub((*r)[0]) >= budgetSpan {
		*r = (*r)[1:]
	}
	return len(*r)
}
