package sandboxtest_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/bwmarrin/discordgo"

	"make24/bot/sandbox"
	"make24/bot/sandbox/sandboxtest"
)

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func newSession(tb testing.TB, s *sandbox.Sandbox) *discordgo.Session {
	session, err := discordgo.New("Bot " + sandbox.Token)
	check(tb, err)
	session.Client = sandboxtest.Client(s)
	session.ShouldReconnectOnError = false
	session.LogLevel = -1
	return session
}

// pingBot connects a plain discordgo bot that answers /ping with an embed and a file.
func pingBot(tb testing.TB, s *sandbox.Sandbox) {
	session := newSession(tb, s)
	session.AddHandler(func(_ *discordgo.Session, i *discordgo.InteractionCreate) {
		_ = session.InteractionRespond(i.Interaction, &discordgo.InteractionResponse{ // A refusal fails the test.
			Type: discordgo.InteractionResponseChannelMessageWithSource,
			Data: &discordgo.InteractionResponseData{
				Embeds: []*discordgo.MessageEmbed{{Title: "pong", Description: i.Member.User.Username}},
				Files:  []*discordgo.File{{Name: "a.txt", Reader: strings.NewReader("text")}},
			},
		})
	})
	check(tb, session.Open())
	everyone := int64(discordgo.PermissionSendMessages)
	_, err := session.ApplicationCommandBulkOverwrite(sandbox.BotID.String(), "", []*discordgo.ApplicationCommand{
		{Name: "ping", Description: "Answers", DefaultMemberPermissions: &everyone},
	})
	check(tb, err)
	check(tb, s.WaitReady(tb.Context()))
}

func TestDiscordgoAnswersACommand(t *testing.T) {
	s := sandboxtest.New(t, sandbox.Options{})
	channel := s.NewServer("Club", "en-US").NewChannel("general")
	pingBot(t, s)
	reply, err := s.NewPlayer("alice").Run(channel, "/ping").Reply(t.Context())
	check(t, err)
	if got := fmt.Sprintf("%s %s", reply.Text(), reply.Files[0].Data); got != "pong\nalice text" {
		t.Errorf("got %q", got)
	}
}

// spy records a test's failures in place of failing.
type spy struct {
	testing.TB
	cleanup func()
	errors  []string
}

func (s *spy) Cleanup(f func()) { s.cleanup = f }

func (s *spy) Errorf(format string, args ...any) {
	s.errors = append(s.errors, fmt.Sprintf(format, args...))
}

// failures returns what a test is told after its bot posts a message.
func failures(t *testing.T, message *discordgo.MessageSend, expected ...sandbox.Code) string {
	test := &spy{TB: t}
	s := sandboxtest.New(test, sandbox.Options{}, expected...)
	channel := s.NewServer("Club", "en-US").NewChannel("general")
	_, _ = newSession(t, s).ChannelMessageSendComplex(channel.ID.String(), message)
	test.cleanup()
	return strings.Join(test.errors, "\n")
}

func TestRefusalsAndPingsFailTheTest(t *testing.T) {
	for content, want := range map[string]string{"": "empty message", "@here": "pinged [@here]"} {
		if got := failures(t, &discordgo.MessageSend{Content: content}); !strings.Contains(got, want) {
			t.Errorf("posting %q: got %q, want %q", content, got, want)
		}
	}
	if got := failures(t, &discordgo.MessageSend{}, sandbox.EmptyMessage); got != "" {
		t.Errorf("an expected refusal failed the test: %s", got)
	}
}

func TestBodiesMustFitTheSchemas(t *testing.T) {
	if os.Getenv("DISCORD_OPENAPI") == "" {
		t.Skip("DISCORD_OPENAPI is not set")
	}
	// The sandbox has no rule of its own about stickers.
	if got := failures(t, &discordgo.MessageSend{Content: "x", StickerIDs: []string{"no"}}); !strings.Contains(got, "sticker_ids") {
		t.Errorf("got %q, want a complaint about sticker_ids", got)
	}
}

// BenchmarkCommand times a command and its reply, the bot's share included.
func BenchmarkCommand(b *testing.B) {
	for _, count := range []int{1, 5000} {
		b.Run(fmt.Sprint(count, " channels"), func(b *testing.B) {
			s := sandboxtest.New(b, sandbox.Options{History: 10})
			server, alice := s.NewServer("Club", "en-US"), s.NewPlayer("alice")
			channels := make([]*sandbox.Channel, count)
			for i := range channels {
				channels[i] = server.NewChannel("general")
			}
			pingBot(b, s)
			for i := 0; b.Loop(); i++ {
				_, err := alice.Run(channels[i%count], "/ping").Reply(b.Context())
				check(b, err)
			}
		})
	}
}
