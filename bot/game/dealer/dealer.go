// Package dealer chooses solvable hands. It does no I/O and reads no clock,
// so the same order and random source always give the same hand.
package dealer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"make24/solver"
)

// The limits of an order.
const (
	MinCards  = 4
	MaxCards  = 6
	MaxTarget = 9999
)

// At classicTarget every level is common, so the wanted one is never given up on.
const classicTarget = 24

var (
	// ErrUnreachable means that no hand of the deck makes the target in as many ways as were asked for.
	ErrUnreachable = errors.New("no hand of this deck makes the target")
	// ErrExhausted means that some hands do, but all of them are used.
	ErrExhausted = errors.New("every hand that makes the target has been dealt")
)

// An Order describes the hand to deal.
type Order struct {
	Highest int // cards run from 1 to Highest, four of each; at most 13
	Cards   int // MinCards to MaxCards
	Target  int // 0 to MaxTarget

	Level    solver.Level
	AnyLevel bool // ignore Level

	MinSolutions int // the fewest different solutions; firm
	MaxSolutions int // the most; a preference that yields to Level, 0 for none

	Used [][]int // sorted hands that must not be dealt again
}

// A Deal is a solvable hand with its numbers sorted, its true level and its
// different solutions, simplest first.
type Deal struct {
	Hand      solver.Hand
	Level     solver.Level
	Solutions []solver.Solution
}

// Draw deals a hand, giving all that fit the order an equal chance. If a few
// milliseconds' work turns up none, it deals the closest one it saw: nearest in
// level, then least over MaxSolutions. For target 24 it looks on until the
// level is met or the whole deck has been tried.
//
// It returns [ErrUnreachable] or [ErrExhausted] only once every hand is ruled
// out, and another error for an order outside the limits.
func Draw(order Order, rng *rand.Rand) (Deal, error) {
	if err := order.check(); err != nil {
		return Deal{}, err
	}
	var (
		best    Deal
		bestGap gap
		found   bool
		used    [][]int
		work    int
	)
	hands := pool{hands: allHands(order.Highest, order.Cards)}
	for numbers := range hands.shuffled(rng) {
		if slices.ContainsFunc(order.Used, func(u []int) bool { return slices.Equal(u, numbers) }) {
			used = append(used, numbers)
			continue
		}
		hand, solutions := order.solve(numbers)
		work += order.searchWork() + len(solutions)
		if order.enough(solutions) {
			deal := Deal{hand, solver.Rate(hand, solutions).Level, solutions}
			if g := order.gapTo(deal); !found || g.compare(bestGap) < 0 {
				best, bestGap, found = deal, g, true
			}
		}
		if found && order.settlesFor(bestGap, work) {
			break
		}
		if !found && work >= siftAfter {
			hands.sift(order)
		}
	}
	if found {
		return best, nil
	}
	for _, numbers := range used {
		if _, solutions := order.solve(numbers); order.enough(solutions) {
			return Deal{}, ErrExhausted
		}
	}
	return Deal{}, ErrUnreachable
}

func (o Order) check() error {
	switch {
	case o.Highest < 1 || o.Highest > ranks:
		return fmt.Errorf("the highest card is %d, not from 1 to %d", o.Highest, ranks)
	case o.Cards < MinCards || o.Cards > MaxCards:
		return fmt.Errorf("a hand has %d to %d cards, not %d", MinCards, MaxCards, o.Cards)
	case o.Target < 0 || o.Target > MaxTarget:
		return fmt.Errorf("the target is %d, not from 0 to %d", o.Target, MaxTarget)
	case !o.AnyLevel && (o.Level < solver.Easy || o.Level > solver.Expert):
		return fmt.Errorf("%v is not a level", o.Level)
	}
	return nil
}

func (o Order) solve(numbers []int) (solver.Hand, []solver.Solution) {
	hand := solver.Hand{Numbers: numbers, Target: o.Target}
	// A checked order is within the solver's limits and this context never ends.
	solutions, _ := solver.Solve(context.Background(), hand, solver.Different)
	return hand, solutions
}

func (o Order) enough(solutions []solver.Solution) bool {
	return len(solutions) >= max(1, o.MinSolutions)
}

// Work stands in for time. Its unit, about a microsecond, is what building one
// solution takes.
const (
	siftAfter  = 4000 // with nothing found by then, the target is a rare one
	workBudget = 7000 // after this a near miss will do
)

// searchWork is the work of searching one hand, apart from its solutions.
func (o Order) searchWork() int {
	return [...]int{4: 6, 5: 35, 6: 200}[o.Cards]
}

// A gap is how far a deal is from its order.
type gap struct{ levels, solutions int }

func (g gap) compare(other gap) int {
	return cmp.Or(cmp.Compare(g.levels, other.levels), cmp.Compare(g.solutions, other.solutions))
}

func (o Order) gapTo(deal Deal) gap {
	var g gap
	if !o.AnyLevel {
		g.levels = int(max(deal.Level-o.Level, o.Level-deal.Level))
	}
	if o.MaxSolutions > 0 {
		g.solutions = max(0, len(deal.Solutions)-o.MaxSolutions)
	}
	return g
}

func (o Order) settlesFor(g gap, work int) bool {
	if g.levels > 0 && o.Target == classicTarget {
		return false
	}
	return g == gap{} || work >= workBudget
}
