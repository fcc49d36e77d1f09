package dealer

import (
	"iter"
	"math/rand/v2"
	"slices"
)

// A pool holds the hands that have not been tried yet.
type pool struct {
	hands  []cards
	sifted bool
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

// sift drops hands that cannot have enough solutions. It is quick when few
// hands have, which is when trying them at random is slow.
func (p *pool) sift(order Order) {
	// The smallest hands are all tried sooner than their table is built.
	if p.sifted || order.Cards <= tabled {
		return
	}
	p.sifted = true
	found := reach(order)
	p.hands = slices.DeleteFunc(p.hands, func(hand cards) bool {
		w, ok := found[hand]
		return !ok || w.total() < min(order.MinSolutions, many)
	})
}
