package sandbox

import (
	"fmt"
	"unicode/utf8"
)

// Form is a modal that the bot has opened for a player.
type Form struct {
	ID, Title string
	Inputs    []Input

	opener *Interaction
}

// Input is a text box in a form.
type Input struct {
	ID, Label, Placeholder string
	MinLength, MaxLength   int
	Required               bool
}

const maxInputLength = 4000

func readForm(data []byte, opener *Interaction) (*Form, error) {
	var modal struct {
		CustomID   string      `json:"custom_id"`
		Title      string      `json:"title"`
		Components []component `json:"components"`
	}
	if err := decode(data, &modal); err != nil {
		return nil, err
	}
	f := &Form{ID: modal.CustomID, Title: modal.Title, opener: opener}
	var p problems
	var ids []string
	p.length("modal custom_id", f.ID, 1, 100)
	p.length("modal title", f.Title, 1, 45)
	p.count("modal components", len(modal.Components), 1, 5)
	for _, row := range modal.Components {
		if row.Type != rowComponent || len(row.Components) != 1 || row.Components[0].Type != textInputComponent {
			p.require(false, "each of a modal's rows must hold one text input")
			continue
		}
		c := row.Components[0]
		input := Input{c.CustomID, c.Label, c.Placeholder, c.MinLength, orDefault(c.MaxLength, maxInputLength), orDefault(c.Required, true)}
		p.customID(c.CustomID, &ids)
		p.count("text input style", c.Style, 1, 2)
		p.length("text input label", c.Label, 1, 45)
		p.length("text input placeholder", c.Placeholder, 0, 100)
		p.length("text input value", c.Value, 0, maxInputLength)
		p.count("text input max_length", input.MaxLength, 1, maxInputLength)
		p.count("text input min_length", input.MinLength, 0, input.MaxLength)
		f.Inputs = append(f.Inputs, input)
	}
	return f, p.err()
}

// submission is a filled form. An input left blank is sent too, with the value "".
type submission struct {
	CustomID string         `json:"custom_id"`
	Rows     []submittedRow `json:"components"`
}

type submittedRow struct {
	Type   componentType    `json:"type"`
	Inputs []submittedInput `json:"components"`
}

type submittedInput struct {
	Type     componentType `json:"type"`
	CustomID string        `json:"custom_id"`
	Value    string        `json:"value"`
}

// Submit fills in a form, one value for each input, however long ago it opened.
func (p Player) Submit(f *Form, values ...string) *Interaction {
	defer p.s.lock()()
	i := p.newInteraction(f.opener.channel, formInteraction)
	switch {
	case p.ID != f.opener.player.ID:
		return i.fail(fmt.Errorf("the form is %s's", f.opener.player.Name))
	case len(values) != len(f.Inputs):
		return i.fail(fmt.Errorf("the form takes %d values, not %d", len(f.Inputs), len(values)))
	}
	rows := make([]submittedRow, len(values))
	for n, input := range f.Inputs {
		length, least := utf8.RuneCountInString(values[n]), max(input.MinLength, 1)
		if (length > 0 || input.Required) && (length < least || length > input.MaxLength) {
			return i.fail(fmt.Errorf("%q takes %d to %d characters", input.Label, least, input.MaxLength))
		}
		rows[n] = submittedRow{rowComponent, []submittedInput{{textInputComponent, input.ID, values[n]}}}
	}
	i.source = f.opener.source
	return i.send(encode(submission{f.ID, rows}))
}
