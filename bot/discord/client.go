// Package discord connects the bot to Discord through discordgo. It turns
// gateway events into plain structs and plain messages into REST calls, and
// holds every workaround that discordgo needs.
//
// No error or log line from here holds the bot's token or an interaction's.
package discord

import (
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
)

// Client is one bot's link to Discord. It is safe for concurrent use.
type Client struct {
	api       string // the prefix of each REST address, with the version
	rest      *discordgo.Session
	transport *http.Transport
	log       *slog.Logger
	timing    timing
	limits    *limiter
	clock     clock
	app       atomic.Pointer[App]      // set by Login
	shards    atomic.Pointer[[]*shard] // by ID, while Listen runs; nil for another process's

	requests, rateLimited, failed, reconnects atomic.Int64
}

// timing holds the waits that are ours to choose.
type timing struct {
	request    time.Duration // for one try of a REST call
	callback   time.Duration // for the first try of a callback, leaving time for a second
	retry      time.Duration // before the first retry of a REST call
	deferAfter time.Duration // from an interaction's making to its deferral
	handshake  time.Duration // from dialling the gateway to its first event
	reconnect  time.Duration // before the first retry of a gateway connection
	loginGap   time.Duration // between logins that share a max_concurrency slot
}

// maxIdleConns bounds what a burst of requests leaves open without HTTP/2, as
// through a proxy. Too few, and a busy bot spends its time connecting.
const maxIdleConns = 256

// New returns a client for the bot with this token. It does no I/O.
// apiURL stands in for https://discord.com/api in each REST call.
func New(token, apiURL string, log *slog.Logger) (*Client, error) {
	if token == "" || strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return nil, errors.New("the bot token is empty, or holds a space or a character that no token has: " + tokenCure)
	}
	if u, err := url.Parse(apiURL); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, errors.New("DISCORD_API_URL must be an http or https address, such as https://discord.com/api")
	}
	rest, err := newSession("Bot " + token)
	if err != nil {
		return nil, err
	}
	return &Client{
		api:    strings.TrimRight(apiURL, "/") + "/v" + discordgo.APIVersion,
		rest:   rest,
		log:    log,
		limits: newLimiter(),
		transport: &http.Transport{
			Proxy:               http.ProxyFromEnvironment,
			DialContext:         (&net.Dialer{Timeout: 10 * time.Second}).DialContext,
			ForceAttemptHTTP2:   true,
			MaxIdleConnsPerHost: maxIdleConns,
			IdleConnTimeout:     time.Minute,
			TLSHandshakeTimeout: 10 * time.Second,
			// All calls share one HTTP/2 connection, so a dead one must be noticed.
			HTTP2: &http.HTTP2Config{SendPingTimeout: 15 * time.Second, PingTimeout: 5 * time.Second},
		},
		timing: timing{
			request:    10 * time.Second,
			callback:   1500 * time.Millisecond,
			retry:      200 * time.Millisecond,
			deferAfter: 2 * time.Second,
			handshake:  15 * time.Second,
			reconnect:  500 * time.Millisecond,
			loginGap:   5 * time.Second,
		},
	}, nil
}

// newSession returns a session that neither retries, caches nor logs:
// discordgo's retries are unbounded, and its logs hold tokens.
func newSession(authorization string) (*discordgo.Session, error) {
	s, err := discordgo.New(authorization)
	if err != nil {
		return nil, err
	}
	s.LogLevel = discordgo.LogError - 1
	s.StateEnabled = false
	s.ShouldReconnectOnError = false
	s.ShouldRetryOnRateLimit = false
	s.MaxRestRetries = 0
	return s, nil
}

// Stats counts what a client has done since it was made.
type Stats struct {
	Requests    int64 // REST requests sent, retries included
	RateLimited int64 // those answered with 429
	Failed      int64 // REST calls given up on
	Reconnects  int64 // gateway connections lost or refused, and tried again
}

// Stats returns the counters.
func (c *Client) Stats() Stats {
	return Stats{c.requests.Load(), c.rateLimited.Load(), c.failed.Load(), c.reconnects.Load()}
}

// Now is the time by Discord's clock, which stamps messages and interactions.
func (c *Client) Now() time.Time { return c.clock.now() }
