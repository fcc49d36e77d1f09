package dealer

import (
	"iter"
	"math/rand/v2"
	"slices"
)

// A pool holds the hands that have not been tried yet.
//
// Most hands make a small target, and trying a few at random finds one. Once
// that keeps failing, the pool works back from the target and drops all the
// hands that cannot make it. That is quick exactly when few hands can.
type pool struct {
	order  Order
	hands  []cards
	misses int // hands in a row that had too few solutions
	sifted bool
}

// patience is the work that may be lost on a run of misses before sifting.
const patience = 2000

func newPool(order Order) *pool {
	return &pool{order: order, hands: allHands(order.Highest, order.Cards)}
}

// shuffled takes the hands out in random order.
func (p *pool) shuffled(rng *rand.Rand) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		for len(p.hands) > 0 {
			i, last := rng.IntN(len(p.hands)), len(p.hands)-1
			hand := p.hands[i]
			p.hands[i], p.hands = p.hands[last], p.hands[:last]
			if !yield(hand.numbers()) {
				return
			}
		}
	}
}

// note records whether the latest hand had enough solutions.
func (p *pool) note(enough bool) {
	p.misses++
	if enough {
		p.misses = 0
	}
	if p.sifted || p.misses*p.order.searchWork() < patience {
		return
	}
	p.sifted = true
	able := reach(p.order)
	p.hands = slices.DeleteFunc(p.hands, func(hand cards) bool { return !able[hand] })
}
