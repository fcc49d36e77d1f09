package sandbox

import (
	"slices"
	"time"
)

const (
	dailyLogins    = 1000
	dailyCreations = 200
	day            = 24 * time.Hour
)

func (s *Sandbox) getGateway(*request) (any, error) {
	return object{"url": s.socketURL(gatewayPath)}, nil
}

func (s *Sandbox) getGatewayBot(*request) (any, error) {
	now := s.now()
	s.logins.renew(day, now)
	return object{
		"url":    s.socketURL(gatewayPath),
		"shards": s.options.Shards,
		"session_start_limit": object{
			"total":           max(dailyLogins, s.options.Logins),
			"remaining":       dailyLogins - s.logins.used,
			"reset_after":     s.logins.ends.Sub(now).Milliseconds() + 1,
			"max_concurrency": s.options.MaxConcurrency,
		},
	}, nil
}

func getUser(*request) (any, error) { return botUser().wire(), nil }

func (s *Sandbox) applicationFlags() int {
	const messageContentLimited = 1 << 19
	if s.options.MessageContent {
		return messageContentLimited
	}
	return 0
}

func (s *Sandbox) getApplication(*request) (any, error) {
	installs := object{"0": object{}}
	if s.options.UserInstalls {
		installs["1"] = object{}
	}
	return object{
		"id": BotID, "name": BotName, "description": "", "icon": nil, "bot": botUser().wire(),
		"bot_public": true, "bot_require_code_grant": false, "verify_key": "",
		"flags": s.applicationFlags(), "integration_types_config": installs,
	}, nil
}

// commandSet is the global commands, or those of one server.
type commandSet struct {
	list      []Command
	creations window
}

func (set *commandSet) find(name string) *Command {
	if i := slices.IndexFunc(set.list, func(c Command) bool { return c.Name == name }); i >= 0 {
		return &set.list[i]
	}
	return nil
}

// Commands lists the global commands that the bot has registered.
func (s *Sandbox) Commands() []Command {
	defer s.lock()()
	return slices.Clone(s.commands.list)
}

func (s *Sandbox) commandSet(r *request) (*commandSet, error) {
	if r.id("app") == BotID {
		if r.PathValue("guild") == "" {
			return &s.commands, nil
		}
		for _, g := range s.servers {
			if g.ID == r.id("guild") && g.hasBot {
				return &g.commands, nil
			}
		}
	}
	return nil, refuse(MissingAccess, "Missing Access")
}

func (s *Sandbox) getCommands(r *request) (any, error) {
	set, err := s.commandSet(r)
	if err != nil {
		return nil, err
	}
	return orEmpty(set.list), nil
}

func (s *Sandbox) putCommands(r *request) (any, error) {
	set, err := s.commandSet(r)
	if err != nil {
		return nil, err
	}
	var definitions []struct {
		Command
		ID      string `json:"id"` // Discord ignores these, even when blank.
		App     string `json:"application_id"`
		Version string `json:"version"`
	}
	if err := decode(r.body, &definitions); err != nil {
		return nil, err
	}
	list := make([]Command, len(definitions))
	for i, d := range definitions {
		list[i] = d.Command
	}
	if err := checkCommands(list, s.options.UserInstalls); err != nil {
		return nil, err
	}
	for i := range list {
		c := &list[i]
		c.Type, c.ApplicationID, c.GuildID, c.Version = slashCommand, BotID, r.id("guild"), s.newID(s.now())
		if old := set.find(c.Name); old != nil {
			c.ID = old.ID
		} else if set.creations.take(Limit{dailyCreations, day}, s.now()) {
			c.ID = c.Version
		} else {
			return nil, refuse(TooManyCreations, "Max number of daily application command creates has been reached (200)")
		}
	}
	set.list = list
	return list, nil
}
