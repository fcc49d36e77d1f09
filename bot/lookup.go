package bot

import (
	"make24/bot/game"
	"make24/bot/view"
	"make24/solver"
)

// mayLookUp refuses to solve a hand that the player could score with, and says
// whether its solutions would spoil it for others.
func (c *call) mayLookUp(hand solver.Hand) (private bool, err error) {
	if c.bot.InPlay(c.place(), hand) {
		return true, view.InPlay
	}
	// Other time zones are up to a day ahead or behind, and a hand stays open for one more.
	today := c.today()
	dailies, err := c.bot.store.DailyHands(c.ctx, today.Add(-2), today.Add(1))
	if err != nil {
		return true, err
	}
	for day, cards := range dailies {
		if !game.DailyHand(cards).Equal(game.DailyHand(hand.Numbers)) {
			continue
		}
		d, started, err := c.bot.store.Daily(c.ctx, c.User, day)
		if err != nil || started && d.Open(c.at()) || !started && day >= today {
			return true, view.DailyFirst
		}
		private = true
	}
	return private, nil
}
