package game

import "time"

// Race is won by the first right answer.
const Race Mode = "race"

// Grace is how long after the winner others may still earn half, so that lag
// does not decide everything.
const Grace = 2 * time.Second

var race = play{
	mode: Race,
	closes: func(r Round) time.Time {
		if len(r.Solves) == 0 {
			return r.Deadline
		}
		return r.Posted.Add(r.Solves[0].Took + Grace)
	},
	percent: func(_ Rules, _ Solve, first bool) int {
		if first {
			return 100
		}
		return 50
	},
}
