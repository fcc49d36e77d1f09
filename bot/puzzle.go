package bot

import (
	"make24/bot/game"
	"make24/bot/view"
	"make24/solver"
)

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

// laterOnPuzzle is onPuzzle for a handler whose order does not matter.
func laterOnPuzzle(next func(*call, view.Puzzle) error) route {
	return onPuzzle(func(_ *call, p view.Puzzle) handler {
		return func(c *call) error { return next(c, p) }
	})
}

// onHand is laterOnPuzzle for a puzzle that must still be open.
func onHand(next func(*call, view.Puzzle, solver.Hand) error) route {
	return laterOnPuzzle(func(c *call, p view.Puzzle) error {
		hand, err := c.hand(p)
		if err != nil {
			return err
		}
		return next(c, p, hand)
	})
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
