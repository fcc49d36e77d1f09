package host

import (
	"crypto/rand"
	"slices"
	"time"

	"make24/bot/game"
)

const nonceLength = 20 // Discord takes up to 25

// notice is an event that waits to be announced. It is saved with the game,
// and its nonce lets Discord drop a copy that is sent again after a restart.
type notice struct {
	game.Event
	Nonce string    `json:"nonce"`
	Made  time.Time `json:"made"`

	reply   Replier
	sending bool
	retryAt time.Time
}

// queued is a copy of the notices with a turn's events added.
func queued(notices []notice, turn *game.Turn, reply Replier, now time.Time) []notice {
	notices = slices.Clone(notices)
	for _, event := range turn.Events {
		n := notice{Event: event, Nonce: rand.Text()[:nonceLength], Made: now}
		if event.Game.ID == turn.Game.ID { // not the end of a game that this one replaces
			n.reply, reply = reply, nil
		}
		// Finds that wait for the channel's rate limit share a message.
		if last := len(notices) - 1; last >= 0 && notices[last].joins() && n.joins() {
			n.Finds = slices.Concat(notices[last].Finds, n.Finds)
			notices = notices[:last]
		}
		notices = append(notices, n)
	}
	return notices
}

// joins reports whether the notice is a find that has never been tried.
func (n notice) joins() bool {
	return n.Kind == game.SolutionFound && n.reply == nil && !n.sending && n.retryAt.IsZero()
}

// deals reports whether the notice shows the game's live hand.
func (n notice) deals(g game.Game) bool { return n.Kind == game.HandDealt && g.LiveRound(n.Game.Ref()) }

// expired reports whether Discord may have forgotten the notice's nonce.
func (n notice) expired(now time.Time) bool { return now.Sub(n.Made) > game.DeadAfter }

// endsMatch reports whether the notice holds final standings.
func (n notice) endsMatch() bool { return n.Game.Phase == game.Over && !n.Game.Rules.Practice() }

// obsolete reports whether the notice is no longer worth sending.
func (n notice) obsolete(g game.Game, now time.Time) bool {
	switch {
	case n.sending, n.reply != nil, n.endsMatch():
		return false
	case n.Kind == game.HandDealt, n.Kind == game.SolutionFound: // the round's end lists the finds
		return !g.LiveRound(n.Game.Ref()) || n.expired(now)
	}
	return n.expired(now)
}

// dealing reports whether the game's live hand has yet to be sent.
func dealing(g game.Game, notices []notice) bool {
	return slices.ContainsFunc(notices, func(n notice) bool { return n.deals(g) })
}

// lasting is the notices to send after a restart. An interaction cannot then be
// answered, nor asked whether it was, so its notice is dropped. Only final
// standings are better shown twice than never.
func lasting(notices []notice) (kept []notice) {
	for _, n := range notices {
		if n.reply != nil {
			if !n.endsMatch() {
				continue
			}
			n.Kind = game.MatchEnded
		}
		kept = append(kept, n)
	}
	return kept
}
