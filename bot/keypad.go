package bot

import (
	"make24/bot/game"
	"make24/bot/view"
	"make24/solver"
)

func openKeypad(c *call, p view.Puzzle, hand solver.Hand) error {
	return c.reply(c.own().Keypad(p, hand, game.NewKeypad(hand.Numbers, "")))
}

// pressKey redraws the keypad. The last merge is an attempt: a right one takes
// the keypad's place, and a wrong one leaves it there to be undone.
func pressKey(c *call, p view.Puzzle, hand solver.Hand) error {
	keypad := game.NewKeypad(hand.Numbers, p.Keys)
	if text, merged := keypad.Answer(); merged {
		j, err := c.submit(p, text, nil)()
		if err != nil {
			return err
		}
		if j.right {
			return c.Update(c.ctx, j.message)
		}
	}
	return c.Update(c.ctx, c.own().Keypad(p, hand, keypad))
}
