package game

import "time"

// Mode is a way to play a round.
type Mode string

// play is all that sets one mode apart. To add a mode, copy race.go, list the
// copy in plays, and give it a name and a summary in the message files.
type play struct {
	mode Mode
	// secret modes take no answers in chat.
	secret bool
	// eachSolution makes every different solution score, at once, for its
	// finder. Otherwise each player scores once, when the round closes.
	eachSolution               bool
	minSolutions, maxSolutions int
	// closes is the last moment at which an answer counts.
	closes func(Round) time.Time
	// percent is the part of the hand's worth that a solve earns.
	percent func(r Rules, s Solve, first bool) int
}

var plays = []play{race, everyone, hunt}

// Modes lists the modes.
func Modes() []Mode {
	modes := make([]Mode, len(plays))
	for i, p := range plays {
		modes[i] = p.mode
	}
	return modes
}

// Secret reports whether answers must be given privately.
func (g Game) Secret() bool { return g.Rules.Mode.play().secret && !g.Place.Solo() }

// Collects reports whether players look for every solution of a hand.
func (m Mode) Collects() bool { return m.play().eachSolution }

func (m Mode) play() play {
	for _, p := range plays {
		if p.mode == m {
			return p
		}
	}
	return race
}

func atDeadline(r Round) time.Time { return r.Deadline }
