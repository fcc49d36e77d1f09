package game

// Hunt deals a hand with several solutions, each for the first to find it.
const Hunt Mode = "hunt"

var hunt = play{
	mode:         Hunt,
	eachSolution: true,
	minSolutions: 3,
	maxSolutions: 8,
	closes:       atDeadline,
	percent:      func(Rules, Solve, bool) int { return 50 },
}
