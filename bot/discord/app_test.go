package discord

import (
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"make24/bot/sandbox"
)

func TestLoginReadsTheApplication(t *testing.T) {
	t.Parallel()
	for _, on := range []bool{false, true} {
		r := newRig(t, sandbox.Options{MessageContent: on, UserInstalls: on, Shards: 3, MaxConcurrency: 16})
		app, err := r.client.Login(r.ctx)
		r.ok(err)
		equal(t, "app", app, App{ID: sandbox.BotID, BotID: sandbox.BotID, MessageContent: on, UserInstall: on, Shards: 3, concurrency: 16})
	}
	equal(t, "invite", App{ID: 24}.InviteURL(), "https://discord.com/oauth2/authorize?client_id=24&scope=bot+applications.commands&permissions=274877959168")
}

func TestBadSettingsAreNamedButNotShown(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ token, url, named string }{
		{"", "https://discord.com/api", "DISCORD_TOKEN"},
		{"secret\n", "https://discord.com/api", "DISCORD_TOKEN"},
		{"secret\u200b", "https://discord.com/api", "DISCORD_TOKEN"},
		{"token", "discord.com/secret", "DISCORD_API_URL"},
		{"token", "http://user:secret@[", "DISCORD_API_URL"},
	} {
		_, err := New(c.token, c.url, slog.Default())
		mentions(t, err, c.named)
		equal(t, "shows the secret", strings.Contains(fmt.Sprint(err), "secret"), false)
	}
}

func TestWrongTokenGetsItsCureAndNoRetry(t *testing.T) {
	t.Parallel()
	r := newRig(t, quick(), sandbox.Unauthorized)
	_, err := r.newClient("wrong", r.APIURL()).Login(r.ctx)
	mentions(t, err, "refused", "Reset Token", "DISCORD_TOKEN")
	equal(t, "requests", r.Stats().GlobalRequests, 1)
}

func TestWrongAPIAddressIsNamed(t *testing.T) {
	t.Parallel()
	for _, status := range []int{http.StatusOK, http.StatusNotFound} {
		site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(status)
			fmt.Fprint(w, "<html>")
		}))
		r := newRig(t, quick())
		_, err := r.newClient(sandbox.Token, site.URL).Login(r.ctx)
		mentions(t, err, "DISCORD_API_URL")
		site.Close()
	}
}

func TestStartRidesOutPassingFaults(t *testing.T) {
	t.Parallel()
	r := newRig(t, quick())
	for _, route := range []sandbox.Route{sandbox.GetApplication, sandbox.GetGatewayBot, sandbox.PutCommands} {
		for _, failure := range []sandbox.Failure{sandbox.FailBefore, sandbox.FailAfter, sandbox.RateLimit, sandbox.HTMLRateLimit} {
			r.Inject(sandbox.Fault{Failure: failure, Route: route})
		}
	}
	r.connect().quiet()
	equal(t, "429s", r.client.Stats().RateLimited, 6)

	// A new login outlasts even a fault that one call does not.
	r.Inject(sandbox.Fault{Failure: sandbox.FailBefore, Route: sandbox.GetGatewayBot, Times: 2 * maxTries})
	r.InvalidateSessions(false)
	r.ok(r.WaitFor(r.ctx, func(s sandbox.Stats) bool { return s.Identifies == 2 }))
}

func TestRegisterFollowsScopes(t *testing.T) {
	t.Parallel()
	for userInstalls, solve := range map[bool]string{false: "[0 1] [0]", true: "[0 1 2] [0 1]"} {
		r := newRig(t, sandbox.Options{UserInstalls: userInstalls})
		equal(t, "before Login", r.client.Register(r.ctx, testCommands), errNoLogin)
		got := r.listen().Commands()
		for n, want := range []string{solve, "[0 1] [0]", "[0] [0]"} {
			equal(t, got[n].Name, fmt.Sprint(got[n].Contexts, got[n].IntegrationTypes), want)
		}
		equal(t, "anyone may deal", got[1].Needs, nil)
		equal(t, "settings need", *got[2].Needs, sandbox.ManageServer)
		equal(t, "translation", got[0].Descriptions["fr"]+got[0].Options[5].Choices[0].Names["fr"], "RésoudreTout")
		equal(t, "bounds", fmt.Sprint(*got[0].Options[1].MinValue, *got[0].Options[1].MaxValue), "0 999")
	}
}

func TestNowFollowsDiscordsClock(t *testing.T) {
	t.Parallel()
	r := newRig(t, quick())
	r.post(says("hand"))
	equal(t, "offset on a well-set host", r.client.clock.offset.Load(), 0)
	r.Advance(time.Hour)
	r.post(says("hand"))
	equal(t, "lead", time.Until(r.client.Now()).Round(time.Minute), time.Hour)
}

func TestAdministratorHasEverything(t *testing.T) {
	t.Parallel()
	equal(t, "all", (SendMessages | EmbedLinks | ViewChannel).Has(SendMessages|EmbedLinks), true)
	equal(t, "some", SendMessages.Has(SendMessages|EmbedLinks), false)
	equal(t, "administrator", Administrator.Has(ManageServer|AttachFiles), true)
}
