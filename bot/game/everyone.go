package game

// Everyone lets each player answer in private until the clock ends.
const Everyone Mode = "everyone"

var everyone = play{
	mode:   Everyone,
	secret: true,
	closes: atDeadline,
	// From all of the hand's worth at the start down to half at the end.
	percent: func(r Rules, s Solve, _ bool) int {
		return 100 - int(50*s.Took/r.Clock())
	},
}
