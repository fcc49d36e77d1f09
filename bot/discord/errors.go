package discord

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/bwmarrin/discordgo"
)

// Refusals that a caller can act on, for errors.Is.
var (
	// ErrChannelGone means that the channel or its server no longer exists.
	ErrChannelGone = errors.New("the channel is gone")
	// ErrForbidden means no access, a missing permission, a locked thread or a refused direct message.
	ErrForbidden = errors.New("the bot may not write there")
	// ErrExpired means that it is too late to answer the interaction.
	ErrExpired = errors.New("the interaction has expired")
)

const tokenCure = "open https://discord.com/developers/applications, choose the application, " +
	"press Reset Token on its Bot page, and put the new token in DISCORD_TOKEN"

var (
	errBadToken     = errors.New("the bot token was refused by Discord: " + tokenCure)
	errAcknowledged = errors.New("the interaction was already acknowledged")
)

// refusal is a REST answer other than success.
type refusal struct {
	status, code int
	text         string
}

// maxRefusalText keeps a long list of faults in a body from filling the log.
const maxRefusalText = 500

// newRefusal keeps only Discord's own words: a proxy's error page may quote the request.
func newRefusal(status int, body []byte, redact func(string) string) *refusal {
	var said struct {
		Code    int             `json:"code"`
		Message string          `json:"message"`
		Errors  json.RawMessage `json:"errors"`
	}
	if json.Unmarshal(body, &said) != nil || said.Message == "" {
		said.Message = http.StatusText(status)
	}
	text := redact(strings.TrimSpace(said.Message + " " + string(said.Errors)))
	return &refusal{status, said.Code, fmt.Sprintf("%.*s", maxRefusalText, text)}
}

func (r *refusal) Error() string {
	return fmt.Sprintf("Discord answered HTTP %d, code %d: %s", r.status, r.code, r.text)
}

// Unwrap gives the kind of refusal, if it is one that callers tell apart.
func (r *refusal) Unwrap() error {
	switch r.code {
	case discordgo.ErrCodeUnknownChannel, discordgo.ErrCodeUnknownGuild:
		return ErrChannelGone
	case discordgo.ErrCodeMissingAccess, discordgo.ErrCodeMissingPermissions, discordgo.ErrCodeCannotSendMessagesToThisUser,
		discordgo.ErrCodeThreadIsLocked, discordgo.ErrCodePerformedOperationOnArchivedThread:
		return ErrForbidden
	case discordgo.ErrCodeUnknownInteraction, discordgo.ErrCodeUnknownWebhook, discordgo.ErrCodeInvalidWebhookTokenProvided:
		return ErrExpired
	case discordgo.ErrCodeInteractionHasAlreadyBeenAcknowledged:
		return errAcknowledged
	}
	switch {
	case r.status == http.StatusUnauthorized:
		return errBadToken
	case r.status == http.StatusForbidden && r.code != 0: // without a code it is a proxy's, and says nothing of the channel
		return ErrForbidden
	}
	return nil
}

// redact removes the bot's token from text that others wrote.
func (c *Client) redact(text string) string {
	return strings.ReplaceAll(text, strings.TrimPrefix(c.rest.Token, "Bot "), "[token]")
}
