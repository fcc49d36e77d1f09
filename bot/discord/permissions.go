package discord

import "github.com/bwmarrin/discordgo"

// Permissions is a set of things that a member may do in a channel.
type Permissions int64

// The permissions that matter to the bot.
const (
	Administrator         Permissions = discordgo.PermissionAdministrator
	ManageChannels        Permissions = discordgo.PermissionManageChannels
	ManageServer          Permissions = discordgo.PermissionManageServer
	ViewChannel           Permissions = discordgo.PermissionViewChannel
	SendMessages          Permissions = discordgo.PermissionSendMessages
	ManageMessages        Permissions = discordgo.PermissionManageMessages
	EmbedLinks            Permissions = discordgo.PermissionEmbedLinks
	AttachFiles           Permissions = discordgo.PermissionAttachFiles
	SendMessagesInThreads Permissions = discordgo.PermissionSendMessagesInThreads
)

// Has reports whether p holds all of want. An administrator holds everything.
func (p Permissions) Has(want Permissions) bool { return p&Administrator != 0 || p&want == want }
