package discord

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"make24/bot/sandbox"
)

func TestPostCarriesTheWholeMessageAndPingsNobody(t *testing.T) {
	t.Parallel()
	r := newRig(t, quick())
	got := r.post(withPicture(Message{
		Embeds: []Embed{{Title: "Round 1", Description: "@everyone " + r.alice.Tag(), Color: 24, Fields: []Field{{"a", "b", true}}, Footer: "end"}},
		Rows:   [][]Button{{{"1", "grey", Grey, true}, {"2", "blue", Blue, false}}, {}, {{"3", "green", Green, false}, {"4", "red", Red, false}}},
	}, "hand.png"))
	embed, file := got.Embeds[0], got.Files[0]
	equal(t, "embed", fmt.Sprint(embed.Title, embed.Color, embed.Fields, embed.Footer, embed.Image), "Round 124 [{a b true}] {end} {attachment://hand.png}")
	equal(t, "buttons", fmt.Sprint(got.Rows()), "[[{1 grey 2 true} {2 blue 1 false}] [{3 green 3 false} {4 red 4 false}]]")
	equal(t, "file", fmt.Sprintf("%s, %s, %s", file.ContentType, file.AltText, file.Data), "image/png, cards in hand.png, hand.png")
}

func TestSameNonceIsOneMessage(t *testing.T) {
	t.Parallel()
	r := newRig(t, quick())
	first, err := r.client.Post(r.ctx, r.channel.ID, "round-1", says("hand"))
	r.ok(err)
	again, err := r.newClient(sandbox.Token, r.APIURL()).Post(r.ctx, r.channel.ID, "round-1", says("hand"))
	r.ok(err)
	equal(t, "ID", again, first)
	r.shows("hand")
}

var failures = map[string]sandbox.Failure{
	"429": sandbox.RateLimit, "bare 429": sandbox.BareRateLimit, "HTML 429": sandbox.HTMLRateLimit, "global 429": sandbox.GlobalRateLimit,
	"5xx": sandbox.FailBefore, "5xx after the work": sandbox.FailAfter,
	"time-out": sandbox.HangBefore, "time-out after the work": sandbox.HangAfter,
}

func TestPostSurvivesEachFaultWithoutADuplicate(t *testing.T) {
	t.Parallel()
	for name, failure := range failures {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, quick())
			r.client.timing.request = 500 * time.Millisecond
			fault := r.Inject(sandbox.Fault{Failure: failure})
			r.post(withPicture(says("hand"), "hand.png"))
			r.shows("hand")
			equal(t, "faults met", fault.Hits(), 1)
		})
	}
}

func TestRetriesAreBounded(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		fault sandbox.Fault
		want  Stats
	}{
		{sandbox.Fault{Failure: sandbox.FailBefore}, Stats{Requests: maxTries, Failed: 1}},
		{sandbox.Fault{Failure: sandbox.FailBefore, Status: 500}, Stats{Requests: maxTries, Failed: 1}},
		{sandbox.Fault{Failure: sandbox.RateLimit, RetryAfter: time.Millisecond}, Stats{Requests: maxTries, RateLimited: maxTries, Failed: 1}},
		{sandbox.Fault{Failure: sandbox.RateLimit, RetryAfter: time.Hour}, Stats{Requests: 1, RateLimited: 1, Failed: 1}},
	} {
		r := newRig(t, quick())
		c.fault.Times = -1
		r.Inject(c.fault)
		_, err := r.client.Post(r.ctx, r.channel.ID, "", says("hand"))
		mentions(t, err, "posting a message", "HTTP")
		equal(t, "stats", r.client.Stats(), c.want)
	}
}

func TestPostNamesLastingRefusals(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		spoil func(*rig)
		code  sandbox.Code
		want  error
	}{
		"deleted":       {func(r *rig) { r.channel.Delete() }, sandbox.UnknownChannel, ErrChannelGone},
		"kicked":        {func(r *rig) { r.server.Kick() }, sandbox.MissingAccess, ErrForbidden},
		"hidden":        {func(r *rig) { r.channel.Deny(sandbox.ViewChannel) }, sandbox.MissingAccess, ErrForbidden},
		"muted":         {func(r *rig) { r.channel.Deny(sandbox.SendMessages) }, sandbox.MissingPermissions, ErrForbidden},
		"locked thread": {func(r *rig) { r.channel = r.channel.NewThread("side"); r.channel.Archive(true) }, sandbox.ThreadLocked, ErrForbidden},
		"blocked":       {func(r *rig) { r.channel = r.NewDM(r.alice); r.channel.Deny(sandbox.SendMessages) }, sandbox.DMRefused, ErrForbidden},
	} {
		r := newRig(t, quick(), c.code)
		c.spoil(r)
		if _, err := r.client.Post(r.ctx, r.channel.ID, "", says("hand")); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
		equal(t, name+": requests", r.client.Stats().Requests, 1)
	}
}

func TestOutageIsNoLastingRefusal(t *testing.T) {
	t.Parallel()
	r := newRig(t, quick())
	r.server.StartOutage()
	if _, err := r.client.Post(r.ctx, r.channel.ID, "", says("hand")); err == nil || errors.Is(err, ErrChannelGone) || errors.Is(err, ErrForbidden) {
		t.Errorf("got %v, want a passing error", err)
	}
}

func (r *rig) newChannels(n int) []*sandbox.Channel {
	channels := make([]*sandbox.Channel, n)
	for i := range channels {
		channels[i] = r.server.NewChannel(fmt.Sprint("room", i))
	}
	return channels
}

// postAll posts to all the channels at once.
func (r *rig) postAll(ctx context.Context, channels []*sandbox.Channel) error {
	var group errgroup.Group
	for _, c := range channels {
		group.Go(func() error {
			_, err := r.client.Post(ctx, c.ID, "", says("hand"))
			return err
		})
	}
	return group.Wait()
}

// The sandbox fails the test on any 429.
func TestPostsKeepToTheChannelsLimit(t *testing.T) {
	t.Parallel()
	options := quick()
	options.ChannelLimit = sandbox.Limit{Requests: 5, Per: 300 * time.Millisecond}
	r := newRig(t, options)
	r.ok(r.postAll(r.ctx, slices.Repeat([]*sandbox.Channel{r.channel}, 18)))
	equal(t, "messages", len(r.channel.Messages()), 18)
}

func TestBurstPastTheGlobalLimitAllArrives(t *testing.T) {
	t.Parallel()
	r := newRig(t, sandbox.Options{}, sandbox.TooManyRequests)
	channels := r.newChannels(200)
	r.ok(r.postAll(r.ctx, channels))
	for _, c := range channels {
		equal(t, c.Name+"'s messages", len(c.Messages()), 1)
	}
	if got := r.client.Stats().RateLimited; got > 2*usualBudget {
		t.Errorf("%d requests were refused, want at most %d", got, 2*usualBudget)
	}
}

func TestGlobalLimitPausesEveryChannelButNoInteraction(t *testing.T) {
	t.Parallel()
	r := newRig(t, quick()).connect()
	r.Inject(sandbox.Fault{Failure: sandbox.GlobalRateLimit, RetryAfter: time.Hour})
	for _, c := range r.newChannels(2) {
		_, err := r.client.Post(r.ctx, c.ID, "", says("hand"))
		mentions(t, err, "rate limited")
	}
	equal(t, "posts sent", r.Stats().Requests[sandbox.CreateMessage], 1)
	i := r.receive(r.alice.Run(r.channel, "/deal"))
	r.ok(i.Reply(r.ctx, says("first")))
	r.ok(i.Reply(r.ctx, says("second")))
}

func TestSlowChannelsHoldUpNoOther(t *testing.T) {
	t.Parallel()
	for _, failure := range []sandbox.Failure{sandbox.HangBefore, sandbox.RateLimit} {
		r := newRig(t, quick())
		r.client.timing.request = time.Hour
		slow := r.newChannels(usualBudget + 10)
		fault := r.Inject(sandbox.Fault{Failure: failure, Times: len(slow), RetryAfter: time.Minute})
		ctx, cancel := context.WithCancel(r.ctx)
		done := make(chan error)
		go func() { done <- r.postAll(ctx, slow) }()
		r.ok(fault.WaitHits(r.ctx, len(slow)))
		r.post(says("hand"))
		cancel()
		if err := <-done; !errors.Is(err, context.Canceled) {
			t.Errorf("a cancelled post gave %v", err)
		}
	}
}

func TestAsidesLeaveRoomForPosts(t *testing.T) {
	t.Parallel()
	options := quick()
	options.ChannelLimit = sandbox.Limit{Requests: 5, Per: time.Minute}
	r := newRig(t, options)
	wrong := func() (Message, bool) { return says("wrong"), true }
	r.ok(r.client.PostAside(r.ctx, r.channel.ID, func() (Message, bool) { return Message{}, false }))
	for range 3 {
		r.ok(r.client.PostAside(r.ctx, r.channel.ID, wrong))
	}
	ctx, cancel := context.WithCancel(r.ctx)
	done := make(chan error)
	go func() { done <- r.client.PostAside(ctx, r.channel.ID, wrong) }()
	r.post(says("winner"))
	r.post(says("hand"))
	cancel()
	equal(t, "the fourth aside", <-done, context.Canceled)
	r.shows("wrong", "wrong", "wrong", "winner", "hand")
}

func TestAsideIsNotRetriedAndNeverBlocksAPost(t *testing.T) {
	t.Parallel()
	r := newRig(t, quick())
	r.client.timing.request = time.Hour
	hang := r.Inject(sandbox.Fault{Failure: sandbox.HangBefore})
	aside := func() error {
		return r.client.PostAside(r.ctx, r.channel.ID, func() (Message, bool) { return says("wrong"), true })
	}
	done := make(chan error)
	go func() { done <- aside() }()
	r.ok(hang.WaitHits(r.ctx, 1))
	r.post(says("hand"))
	hang.Release()
	r.ok(<-done)

	r.Inject(sandbox.Fault{Failure: sandbox.FailBefore})
	mentions(t, aside(), "502")
	r.shows("hand", "wrong")
}

// It counts goroutines, so it runs alone.
func TestChannelsComeAndGoWithoutALeak(t *testing.T) {
	options := quick()
	options.ChannelLimit = sandbox.Limit{Requests: 5, Per: 100 * time.Millisecond}
	options.Inspect = func(sandbox.Route, []byte) error { return nil } // for speed
	r := newRig(t, options)
	before := runtime.NumGoroutine()
	r.connect()
	for batch := range slices.Chunk(r.newChannels(5000), 500) {
		r.ok(r.postAll(r.ctx, batch))
		r.DropSockets()
	}
	r.eventually("rid of the buckets", func() bool { return r.client.limits.bucketCount() == 0 })
	const perConnection, forGateway = 3, 10 // the sandbox's included
	r.eventually("down to the idle connections", func() bool { return runtime.NumGoroutine() <= before+perConnection*maxIdleConns+forGateway })
	r.stop()
	r.eventually("rid of the goroutines", func() bool { return runtime.NumGoroutine() <= before })
}
