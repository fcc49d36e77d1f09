package discord

import (
	"context"
	"net/http"

	"github.com/bwmarrin/discordgo"
)

// The places where a command can be used.
const (
	inServer = iota
	inBotDM
	inOtherDM
)

// wireCommand has the contexts and integration types that discordgo's command lacks.
type wireCommand struct {
	Name         string            `json:"name"`
	Description  string            `json:"description"`
	Descriptions map[string]string `json:"description_localizations,omitempty"`
	Options      []wireOption      `json:"options,omitempty"`
	Needs        Permissions       `json:"default_member_permissions,string,omitempty"`
	Contexts     []int             `json:"contexts"`
	Installs     []int             `json:"integration_types"`
}

type wireOption struct {
	Type         discordgo.ApplicationCommandOptionType `json:"type"`
	Name         string                                 `json:"name"`
	Description  string                                 `json:"description"`
	Descriptions map[string]string                      `json:"description_localizations,omitempty"`
	Required     bool                                   `json:"required,omitempty"`
	Min          *int                                   `json:"min_value,omitempty"`
	Max          *int                                   `json:"max_value,omitempty"`
	Choices      []wireChoice                           `json:"choices,omitempty"`
	Autocomplete bool                                   `json:"autocomplete,omitempty"`
	ChannelTypes []discordgo.ChannelType                `json:"channel_types,omitempty"`
}

// Register replaces all of the application's commands.
func (c *Client) Register(ctx context.Context, commands []Command) error {
	app := c.app.Load()
	if app == nil {
		return errNoLogin
	}
	payload := make([]wireCommand, len(commands))
	for n, command := range commands {
		payload[n] = wireCommandOf(command, app.UserInstall)
	}
	body, err := encode(payload, nil)
	if err != nil {
		return err
	}
	_, err = c.call(ctx, request{
		what: "registering the commands", method: http.MethodPut, path: "/applications/" + app.ID.String() + "/commands", body: body,
	})
	return explained(err)
}

func wireCommandOf(c Command, usersInstall bool) wireCommand {
	w := wireCommand{
		Name: c.Name, Description: c.Description.Default, Descriptions: c.Description.Translations, Needs: c.Needs,
		Contexts: []int{inServer}, Installs: []int{serverInstall},
	}
	if c.Scope != ServersOnly {
		w.Contexts = append(w.Contexts, inBotDM)
	}
	if c.Scope == Anywhere && usersInstall {
		w.Contexts, w.Installs = append(w.Contexts, inOtherDM), append(w.Installs, userInstall)
	}
	for _, o := range c.Options {
		w.Options = append(w.Options, wireOptionOf(o))
	}
	return w
}

func wireOptionOf(o Option) wireOption {
	w := wireOption{
		Name: o.Name, Description: o.Description.Default, Descriptions: o.Description.Translations,
		Required: o.Required, Choices: wireChoicesOf(o.Choices), Autocomplete: o.Autocomplete,
	}
	switch o.Kind {
	case StringOption:
		w.Type = discordgo.ApplicationCommandOptionString
	case IntegerOption:
		w.Type = discordgo.ApplicationCommandOptionInteger
		if o.Max != 0 {
			w.Min, w.Max = &o.Min, &o.Max
		}
	case BooleanOption:
		w.Type = discordgo.ApplicationCommandOptionBoolean
	case UserOption:
		w.Type = discordgo.ApplicationCommandOptionUser
	case ChannelOption:
		w.Type = discordgo.ApplicationCommandOptionChannel
		w.ChannelTypes = []discordgo.ChannelType{
			discordgo.ChannelTypeGuildText, discordgo.ChannelTypeGuildNews, discordgo.ChannelTypeGuildVoice, discordgo.ChannelTypeGuildForum,
			discordgo.ChannelTypeGuildNewsThread, discordgo.ChannelTypeGuildPublicThread, discordgo.ChannelTypeGuildPrivateThread,
		}
	}
	return w
}
