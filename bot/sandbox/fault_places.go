package sandbox

// Delete removes a message as a moderator would.
func (m *Message) Delete() {
	c := m.Channel
	defer c.s.lock()()
	if latest := c.messages[m.ID]; latest != nil {
		c.remove(latest, false)
	}
}

// Delete removes a server's channel or thread. A channel takes its threads with
// it, and the bot is told only of the channel.
func (c *Channel) Delete() {
	defer c.s.lock()()
	for _, other := range c.Server.channels {
		if other == c || other.parent == c {
			other.deleted = true
		}
	}
	event := "CHANNEL_DELETE"
	if c.parent != nil {
		event = "THREAD_DELETE"
	}
	c.Server.announce(event, encode(c.wire()))
}

// Deny takes permissions from the bot in a channel and its threads. A thread
// has none of its own, so on one it acts on the parent. In a direct message,
// denying SendMessages blocks the bot.
func (c *Channel) Deny(p Permissions) { c.overwrite(0, p) }

// Allow gives the bot permissions, where Deny would take them.
func (c *Channel) Allow(p Permissions) { c.overwrite(p, 0) }

func (c *Channel) overwrite(allow, deny Permissions) {
	defer c.s.lock()()
	if c.parent != nil {
		c = c.parent
	}
	c.allowed, c.denied = c.allowed&^deny|allow, c.denied&^allow|deny
	if c.Server != nil {
		c.Server.announce("CHANNEL_UPDATE", encode(c.wire()))
	}
}

// Archive closes a thread to edits. A new message reopens it, unless it is locked.
func (c *Channel) Archive(locked bool) {
	defer c.s.lock()()
	c.archived, c.locked = true, locked
	c.Server.announce("THREAD_UPDATE", encode(c.wire()))
}

func (c *Channel) reopen() {
	if c.archived && !c.locked {
		c.archived = false
		c.Server.announce("THREAD_UPDATE", encode(c.wire()))
	}
}

// Kick removes the bot from the server.
func (g *Server) Kick() {
	defer g.s.lock()()
	g.announce("GUILD_DELETE", encode(wireServerStub{ID: g.ID}))
	g.hasBot = false
}

// StartOutage makes the server unavailable: its channels answer 503.
func (g *Server) StartOutage() {
	defer g.s.lock()()
	g.down = true
	g.announce("GUILD_DELETE", encode(wireServerStub{ID: g.ID, Unavailable: true}))
}

// EndOutage brings the server back.
func (g *Server) EndOutage() {
	defer g.s.lock()()
	g.down = false
	g.announce("GUILD_CREATE", encode(g.wire()))
}
