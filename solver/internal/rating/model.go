// Package rating holds the model of difficulty, shared by the solver and the
// program that fits it.
//
// A player finds a solution by some route: an order in which to work it out.
// Each step has a cost, a route's chance is e to the minus its total cost, and
// a hand is easier the more chance all its routes have together.
package rating

import (
	"math"
	"slices"
)

// Scale is the top of the scale of difficulty, which starts at 0.
const Scale = 100

// FittedCards is the size of the hands for which human times are known, and
// MostCards that of the largest hand.
const (
	FittedCards = 4
	MostCards   = 7
)

// A Puzzle is a solvable hand as the model reads it.
type Puzzle struct {
	Numbers   []int
	Target    int
	Simplest  []Term // the first of its different solutions
	Solutions int    // how many there are in all
}

// NeedsFraction reports whether even the simplest solutions pass through a fraction.
func (p Puzzle) NeedsFraction() bool {
	return !slices.ContainsFunc(p.Simplest, func(t Term) bool { return !t.fraction })
}

// A Model rates puzzles.
type Model struct {
	Weights Weights
	// Sizes maps the scores of larger hands onto those of FittedCards, by count of cards.
	Sizes [MostCards + 1]Line
}

// A Line is Offset + Slope × x.
type Line struct{ Offset, Slope float64 }

// Difficulty estimates the share of hands that people solve sooner than p, out of Scale.
func (m *Model) Difficulty(p Puzzle) float64 {
	score := m.Weights.Score(p)
	cards := len(p.Numbers)
	if cards > FittedCards {
		score = m.Sizes[cards].Offset + m.Sizes[cards].Slope*score
	}
	// A smaller hand is spared first moves: six for each pair of cards.
	for n := cards + 1; n <= FittedCards; n++ {
		score -= math.Log(float64(6 * n * (n - 1) / 2))
	}
	return Scale / (1 + math.Exp(-score))
}

// Score is difficulty before it is brought onto the scale.
func (w *Weights) Score(p Puzzle) float64 {
	r := routes{w, float64(p.Target)}
	var chance float64
	for _, solution := range p.Simplest {
		chance += r.chance(solution, true)
	}
	chance *= float64(p.Solutions) / float64(len(p.Simplest)) // the unread count as much as the read
	return w.handCost(p) - math.Log(chance)
}
