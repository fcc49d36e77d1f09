package bot

import (
	"make24/bot/game"
	"make24/bot/host"
	"make24/bot/view"
)

func hintCommand() command {
	return command{name: "hint", run: onLivePuzzle(hint), buttons: map[view.Route]route{view.HintButton: onPuzzle(hint)}}
}

// hint takes its place in line with the answers, so that it costs only those
// that come after it.
func hint(c *call, p view.Puzzle) handler {
	if p.Day != "" {
		return func(c *call) error { return c.hintDaily(p.Day) }
	}
	var given game.Hint
	receipt := c.bot.games.Submit(host.Move{Channel: c.Channel, At: c.at(), Play: func(t *game.Turn) (err error) {
		given, err = t.Hint(c.User, p.Round)
		return err
	}})
	return func(c *call) error {
		if err := (<-receipt).Err; err != nil {
			return err
		}
		return c.reply(c.own().Hint(given))
	}
}
