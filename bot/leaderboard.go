package bot

import (
	"make24/bot/discord"
	"make24/bot/store"
	"make24/bot/view"
)

var periodOption = option{name: "period", choices: choices("period", store.Week, store.Month, store.AllTime)}

func leaderboardCommand() command {
	return command{
		name:    "leaderboard",
		options: []option{periodOption},
		scope:   discord.ServersOnly,
		run:     later(leaderboard),
		buttons: map[view.Route]route{view.BoardButton: later(turnBoard)},
	}
}

func leaderboard(c *call) error {
	at := view.BoardPage{Period: store.AllTime, Private: !c.allowedHere()}
	choose(c, &at.Period, periodOption)
	m, err := c.board(at)
	if err != nil {
		return err
	}
	return c.reply(m)
}

func turnBoard(c *call) error {
	at, err := view.ParseBoardPage(c.context)
	if err != nil {
		return err
	}
	m, err := c.board(at)
	if err != nil {
		return err
	}
	return c.Update(c.ctx, m)
}

func (c *call) board(at view.BoardPage) (discord.Message, error) {
	board, err := c.bot.store.Leaderboard(c.ctx, c.Server, at.Period, c.today(), c.User, at.Page*view.PageSize, view.PageSize)
	if err != nil {
		return discord.Message{}, err
	}
	if last := view.Pages(board.Players) - 1; at.Page > last { // a new week has emptied it
		at.Page = last
		return c.board(at)
	}
	return c.voice(at.Private).Leaderboard(at, board, c.User), nil
}
