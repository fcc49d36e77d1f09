package discord

// Command is the definition of a slash command.
type Command struct {
	Name        string
	Description Text
	Options     []Option
	Scope       Scope
	Needs       Permissions // hides the command from members without these
}

// Scope is where a command is offered.
type Scope int

// The scopes of a command.
const (
	WithBot     Scope = iota // servers that have the bot, and direct messages with it
	ServersOnly              // servers that have the bot
	Anywhere                 // also wherever a user who installed the application goes
)

// Option is the definition of one of a command's arguments.
type Option struct {
	Name         string
	Description  Text
	Kind         OptionKind
	Required     bool
	Min, Max     int // bounds of an IntegerOption, when Max is not zero
	Choices      []Choice
	Autocomplete bool
}

// OptionKind is the type of an option's value.
type OptionKind int

// The kinds of option.
const (
	StringOption OptionKind = iota
	IntegerOption
	BooleanOption
	UserOption
	ChannelOption // a server's channel in which people can write
)

// Choice is a value offered for a StringOption.
type Choice struct {
	Name  Text
	Value string
}

// Text is a phrase with its translations, keyed by Discord's locale names.
type Text struct {
	Default      string
	Translations map[string]string
}
