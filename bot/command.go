package bot

import (
	"cmp"
	"slices"

	"make24/bot/discord"
	"make24/bot/view"
)

// commands is the table from which registration, routing and /help derive.
// To add one, copy stats.go, list it here, and word it in the message files.
func commands() []command {
	return []command{
		challengeCommand(), dealCommand(), dailyCommand(), answerCommand(), hintCommand(), skipCommand(), stopCommand(),
		solveCommand(), checkCommand(), leaderboardCommand(), statsCommand(), settingsCommand(), forgetCommand(), helpCommand(),
	}
}

// command is a slash command. Its description is the message command.NAME.
type command struct {
	name    string
	options []option
	scope   discord.Scope
	needs   discord.Permissions
	run     route
	buttons map[view.Route]route // and forms, on the messages that it sends
}

// option is a command's argument. Its description is the message option.ABOUT,
// or else option.NAME.
type option struct {
	name, about string
	kind        discord.OptionKind
	required    bool
	min, max    int
	choices     []choice
	suggest     func(typed string) []string
}

// choice is a value that an option offers. It is named only when the commands
// are registered, so that declaring one does not load the message files.
type choice struct {
	value string
	name  func() discord.Text
}

// choices offers values under the names that the messages GROUP.VALUE give them.
func choices[T ~string](group string, values ...T) []choice {
	offered := make([]choice, len(values))
	for i, value := range values {
		offered[i] = choice{string(value), func() discord.Text { return view.Everywhere(group + "." + string(value)) }}
	}
	return offered
}

func (o option) definition() discord.Option {
	definition := discord.Option{
		Name: o.name, Description: view.Everywhere("option." + cmp.Or(o.about, o.name)), Kind: o.kind,
		Required: o.required, Min: o.min, Max: o.max, Autocomplete: o.suggest != nil,
	}
	for _, offered := range o.choices {
		definition.Choices = append(definition.Choices, discord.Choice{Name: offered.name(), Value: offered.value})
	}
	return definition
}

func (b *bot) definitions() []discord.Command {
	var definitions []discord.Command
	for _, cmd := range b.commands {
		definition := discord.Command{Name: cmd.name, Description: view.Everywhere("command." + cmd.name), Scope: cmd.scope, Needs: cmd.needs}
		for _, o := range cmd.options {
			definition.Options = append(definition.Options, o.definition())
		}
		definitions = append(definitions, definition)
	}
	return definitions
}

// route checks again what Discord should have checked: a server can override
// who sees a command, and a client can hold an older definition.
func (cmd command) route(c *call) handler {
	switch {
	case c.Kind == discord.Autocomplete:
		return cmd.suggest
	case cmd.scope == discord.ServersOnly && c.Server == 0:
		return refuse(view.ServersOnly)
	case cmd.scope != discord.Anywhere && !c.BotPresent:
		return refuse(view.NotInvited)
	case !c.Member.Has(cmd.needs):
		return refuse(view.MemberLacks(cmd.needs))
	}
	for _, o := range cmd.options {
		if err := o.check(c); err != nil {
			return refuse(err)
		}
	}
	return cmd.run(c)
}

func (o option) check(c *call) error {
	if o.max != 0 {
		if n, given := c.Int(o.name); given && (n < o.min || n > o.max) {
			return view.OutOfRange(o.name, o.min, o.max)
		}
	}
	if len(o.choices) > 0 {
		text, given := c.String(o.name)
		if given && !slices.ContainsFunc(o.choices, func(offered choice) bool { return offered.value == text }) {
			return view.Outdated
		}
	}
	return nil
}

func (cmd command) suggest(c *call) error {
	var offered []discord.Choice
	for _, o := range cmd.options {
		if o.name == c.Focused && o.suggest != nil {
			for _, text := range o.suggest(c.Text) {
				offered = append(offered, discord.Choice{Name: discord.Text{Default: text}, Value: text})
			}
		}
	}
	// An autocomplete takes no message, so a failure has nowhere to be shown.
	if err := c.Suggest(c.ctx, offered); err != nil {
		c.bot.log.Debug("suggestions not sent", "error", err)
	}
	return nil
}
