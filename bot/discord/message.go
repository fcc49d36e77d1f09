package discord

// Message is something the bot says. It never pings anyone.
type Message struct {
	Embeds    []Embed
	Rows      [][]Button
	Files     []File
	KeepFiles bool // in an update, the files that are there stay
	Private   bool // only the asker sees it; for replies to interactions
}

// Embed is one coloured box in a message.
type Embed struct {
	Title       string
	Description string
	Color       int
	Fields      []Field
	Footer      string
	Image       string // the name of one of the message's files
}

// Field is a headed paragraph in an embed.
type Field struct {
	Name, Value string
	Inline      bool
}

// Button sends an interaction with its ID when pressed.
type Button struct {
	ID       string
	Label    string
	Style    Style
	Disabled bool
}

// Style is a button's colour.
type Style int

// The button styles.
const (
	Grey Style = iota
	Blue
	Green
	Red
)

// File is an attachment.
type File struct {
	Name, ContentType string
	AltText           string
	Data              []byte
}

// Form is a pop-up with one text box.
type Form struct {
	ID                        string
	Title, Label, Placeholder string
	MaxLength                 int
}
