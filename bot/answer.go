package bot

import (
	"make24/bot/discord"
	"make24/bot/game"
	"make24/bot/host"
	"make24/bot/view"
	"make24/solver"
)

var answerOption = option{name: "answer", required: true}

func answerCommand() command {
	return command{
		name:    "answer",
		options: []option{answerOption},
		run: onLivePuzzle(func(c *call, p view.Puzzle) handler {
			text, _ := c.String(answerOption.name)
			return answer(c, p, text)
		}),
		buttons: map[view.Route]route{
			view.AnswerButton: onHand(openForm),
			view.AnswerForm:   onPuzzle(func(c *call, p view.Puzzle) handler { return answer(c, p, c.Text) }),
			view.KeypadButton: onHand(openKeypad),
			view.KeyButton:    onHand(pressKey),
		},
	}
}

// judged is what came of an answer.
type judged struct {
	message discord.Message
	right   bool
	replied bool // the host has announced it through the interaction
}

// submit puts an answer in line at once, and returns the wait for its verdict.
func (c *call) submit(p view.Puzzle, text string, reply host.Replier) func() (judged, error) {
	if p.Day != "" {
		return func() (judged, error) { return c.answerDaily(p.Day, text) }
	}
	receipt := c.bot.games.Answer(
		host.Move{Channel: c.Channel, At: c.at(), Reply: reply},
		game.Attempt{Player: c.User, Round: p.Round, Text: text})
	return func() (judged, error) {
		r := <-receipt
		if r.Err != nil || r.Replied {
			return judged{replied: r.Replied}, r.Err
		}
		return judged{message: c.own().Outcome(r.Outcome), right: r.Outcome.Right()}, nil
	}
}

func answer(c *call, p view.Puzzle, text string) handler {
	verdict := c.submit(p, text, c.Interaction)
	return func(c *call) error {
		j, err := verdict()
		if err != nil || j.replied {
			return err
		}
		return c.reply(j.message)
	}
}

func openForm(c *call, p view.Puzzle, hand solver.Hand) error {
	return c.OpenForm(c.ctx, c.own().Form(p, hand))
}
