package bot

import (
	"bytes"
	"context"
	"log/slog"
	"os"
	"regexp"
	"strings"
	"testing"

	"make24/bot/discord"
	"make24/bot/host"
	"make24/bot/monitor"
	"make24/bot/sandbox"
	"make24/bot/sandbox/sandboxtest"
	"make24/bot/store"
	"make24/bot/store/storetest"
)

func TestPanicIsLoggedUnderAnIDThatThePlayerGets(t *testing.T) {
	t.Parallel()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	s := sandboxtest.New(t, sandbox.Options{})
	var logged bytes.Buffer
	log := slog.New(slog.NewTextHandler(&logged, nil))
	db, err := store.Open(ctx, storetest.SQLite(t))
	must(err)
	defer db.Close()
	client, err := discord.New(sandbox.Token, s.APIURL(), log)
	must(err)
	app, err := client.Login(ctx)
	must(err)

	b := newBot(db, host.New(db, client, app, log), app, monitor.New(client, db), log)
	b.commands = []command{
		{name: "skip", run: func(*call) handler { panic("on the reader") }},
		{name: "stop", run: later(func(*call) error { panic("in the handler") })},
		helpCommand(),
	}
	must(client.Register(ctx, b.definitions()))
	ended := make(chan error)
	go func() { ended <- client.Listen(ctx, 1, nil, events{b, b.games}) }()
	must(s.WaitReady(ctx))

	alice, channel := s.NewPlayer("alice"), s.NewServer("Club", "en-US").NewChannel("general")
	var replies []string
	for _, line := range []string{"/skip", "/stop", "/help"} {
		reply, err := alice.Run(channel, line).Reply(ctx)
		must(err)
		replies = append(replies, reply.Text())
	}
	stop()
	must(<-ended)
	b.shutDown()

	for i, cause := range []string{"on the reader", "in the handler"} {
		id := regexp.MustCompile("ID: `(\\w+)`").FindStringSubmatch(replies[i])
		if id == nil || !regexp.MustCompile("id="+id[1]+".*"+cause).MatchString(logged.String()) {
			t.Errorf("the player read %q, and the log holds:\n%s", replies[i], &logged)
		}
	}
	if !strings.Contains(replies[2], "How to play") {
		t.Errorf("/help afterwards: %s", replies[2])
	}
}

func TestManualCoversEveryCommandOptionAndChoice(t *testing.T) {
	manual, err := os.ReadFile("../docs/playing.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, cmd := range commands() {
		_, section, found := strings.Cut(string(manual), "\n### /"+cmd.name+"\n")
		if !found {
			t.Errorf("docs/playing.md has no section for /%s", cmd.name)
		}
		section, _, _ = strings.Cut(section, "\n##")
		for _, o := range cmd.options {
			if !strings.Contains(section, "`"+o.name+"`") {
				t.Errorf("docs/playing.md lacks /%s's option %s", cmd.name, o.name)
			}
			for _, choice := range o.choices {
				if !bytes.Contains(manual, []byte("`"+choice.value+"`")) && o.name != languageOption.name {
					t.Errorf("docs/playing.md lacks the choice %s of %s", choice.value, o.name)
				}
			}
		}
	}
}
