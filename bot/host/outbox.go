package host

import (
	"cmp"
	"crypto/rand"
	"errors"
	"slices"
	"time"

	"make24/bot/discord"
	"make24/bot/fault"
	"make24/bot/game"
	"make24/bot/snowflake"
	"make24/bot/view"
)

const nonceLength = 20 // Discord takes up to 25

// notice is an event that waits to be announced. It is saved with the game,
// and its nonce lets Discord drop a copy that is sent again after a restart.
type notice struct {
	game.Event
	Nonce string    `json:"nonce"`
	Made  time.Time `json:"made"`
	reply Replier
}

// outbox sends a table's notices one at a time, in order, off its goroutine,
// so that a rate limit never delays judging.
type outbox struct {
	notices   []notice
	sending   bool // the first of them
	sendAt    time.Time
	delivered chan delivery
}

// delivery is what came of sending the first notice.
type delivery struct {
	message    snowflake.ID
	noPictures bool
	err        error
}

func noticesOf(turn *game.Turn, reply Replier, now time.Time) []notice {
	var notices []notice
	for _, event := range turn.Events {
		n := notice{Event: event, Nonce: rand.Text()[:nonceLength], Made: now}
		if event.Game.ID == turn.Game.ID { // not the end of a game that this one replaces
			n.reply, reply = reply, nil
		}
		notices = append(notices, n)
	}
	return notices
}

// deals reports whether the notice shows the game's live hand.
func (n notice) deals(g game.Game) bool {
	return n.Kind == game.HandDealt && g.Live() && n.Game.Ref() == g.Ref()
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
			if n.Game.Phase != game.Over || n.Game.Rules.Practice() {
				continue
			}
			n.Kind = game.MatchEnded
		}
		kept = append(kept, n)
	}
	return kept
}

// expired reports whether Discord may have forgotten the notice's nonce.
func (n notice) expired(now time.Time) bool { return now.Sub(n.Made) > game.DeadAfter }

// obsolete reports whether the notice is no longer worth sending. The end of
// a game always is.
func (n notice) obsolete(g game.Game, now time.Time) bool {
	switch {
	case n.reply != nil:
		return false
	case n.Kind == game.HandDealt && !n.deals(g):
		return true
	}
	return n.expired(now) && n.Game.Phase != game.Over
}

func (t *table) sendNext(now time.Time, listening bool) {
	if t.sending {
		return
	}
	for len(t.notices) > 0 && t.notices[0].obsolete(t.game, now) {
		t.popNotice()
	}
	if len(t.notices) == 0 || now.Before(t.sendAt) {
		return
	}
	n := t.notices[0]
	if n.Kind == game.HandDealt && n.reply == nil && !listening {
		return
	}
	t.sending = true
	go func() {
		var d delivery
		d.err = fault.Catch(func() error { return t.host.deliver(n, &d) })
		t.delivered <- d
	}()
}

func (t *table) popNotice() {
	t.notices, t.sendAt, t.behind = slices.Clone(t.notices[1:]), time.Time{}, true
}

// deliver words a notice only now, so that its countdown starts when it is sent.
func (h *Host) deliver(n notice, d *delivery) (err error) {
	place := n.Game.Place
	message := h.stage(place).Event(n.Event, h.discord.Now())
	if n.reply != nil {
		if n.Kind == game.HandDealt {
			d.message, err = n.reply.ReplyWithID(h.ctx, message)
		} else {
			err = n.reply.Reply(h.ctx, message)
		}
		if err == nil {
			return nil
		}
		h.log.Warn("reply failed; posting it instead", "channel", place.Channel, "error", err)
	}
	d.message, err = h.discord.Post(h.ctx, place.Channel, n.Nonce, message)
	if errors.Is(err, discord.ErrForbidden) && len(message.Files) > 0 {
		d.noPictures, n.Game.Place.Pictures, n.reply = true, false, nil
		return h.deliver(n, d)
	}
	return err
}

// settle takes in a delivery.
func (t *table) settle(d delivery) {
	n, now := &t.notices[0], t.host.discord.Now()
	t.sending = false
	if d.noPictures {
		t.game.Place.Pictures = false
	}
	if d.err != nil {
		t.host.log.Warn("message not sent", "channel", t.channel, "error", d.err)
	}
	switch {
	case d.err == nil && n.deals(t.game):
		// Nothing is announced, so play need not wait for the store.
		t.adopt(t.game.Posted(d.message, cmp.Or(d.message, snowflake.At(n.Made)).Time()))
	case unheard(d.err):
		t.host.abandon(func(g game.Game) bool { return g.ID == n.Game.ID })
	case d.err != nil && !n.expired(now):
		// Waiting as long as it has waited so far doubles the pause each time.
		n.reply, t.sendAt = nil, now.Add(max(now.Sub(n.Made), time.Second))
		return
	}
	t.popNotice()
}

// unheard reports whether an error means that the bot cannot speak in a channel.
func unheard(err error) bool {
	return errors.Is(err, discord.ErrChannelGone) || errors.Is(err, discord.ErrForbidden)
}

// stage is how the bot speaks in a place, by its settings as they are now.
func (h *Host) stage(place game.Place) view.Stage {
	settings := h.settings(place.Server)
	return view.Stage{
		Voice: view.In(cmp.Or(settings.Language, place.Locale)),
		Bot:   h.app.BotID,
		Chat:  place.Solo() || h.app.MessageContent && !settings.ChatOff,
	}
}
