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
			view.AnswerButton: onPuzzle(openForm),
			view.AnswerForm:   onPuzzle(func(c *call, p view.Puzzle) handler { return answer(c, p, c.Text) }),
			view.KeypadButton: onPuzzle(openKeypad),
			view.KeyButton:    onPuzzle(pressKey),
		},
	}
}

// puzzleRoute is a route for something done to a round's hand or a daily one.
type puzzleRoute func(*call, view.Puzzle) handler

// onPuzzle takes the puzzle from the ID of a button or form.
func onPuzzle(next puzzleRoute) route {
	return func(c *call) handler {
		p, err := view.ParsePuzzle(c.context)
		if err != nil {
			return refuse(err)
		}
		return next(c, p)
	}
}

// onLivePuzzle takes the channel's game, or else the player's open daily hand.
func onLivePuzzle(next puzzleRoute) route {
	return func(c *call) handler {
		if c.bot.games.Game(c.Channel).Phase != game.Over {
			return next(c, view.Puzzle{})
		}
		return func(c *call) error {
			day, err := c.openDaily()
			if err != nil {
				return err
			}
			return next(c, view.Puzzle{Day: day})(c)
		}
	}
}

// hand is a puzzle's hand, if it can still be answered. It does not wait for
// the game's table, because a form cannot be opened late.
func (c *call) hand(p view.Puzzle) (solver.Hand, error) {
	if p.Day != "" {
		return c.dailyHandToPlay(p.Day)
	}
	g := c.bot.games.Game(c.Channel)
	return g.Hand(), g.Takes(p.Round, c.at())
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

func openForm(_ *call, p view.Puzzle) handler {
	return func(c *call) error {
		hand, err := c.hand(p)
		if err != nil {
			return err
		}
		return c.OpenForm(c.ctx, c.own().Form(p, hand))
	}
}
