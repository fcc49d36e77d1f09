package bot

import "make24/bot/discord"

func helpCommand() command {
	return command{name: "help", scope: discord.Anywhere, run: later(help)}
}

func help(c *call) error {
	var names []string
	for _, cmd := range c.bot.commands {
		names = append(names, cmd.name)
	}
	return c.reply(c.own().Help(names))
}
