package dealer

import (
	"math/bits"
	"slices"
)

const (
	ranks = 13
	suits = 4
)

// cards counts the cards of each rank in four bits, the aces lowest, so that
// adding two sets of cards puts them together.
type cards uint64

func card(rank int) cards { return 1 << (4 * (rank - 1)) }

func (c cards) lowest() int { return bits.TrailingZeros64(uint64(c))/4 + 1 }

// numbers lists the cards in ascending order.
func (c cards) numbers() []int {
	numbers := make([]int, 0, MaxCards)
	for rank := 1; c != 0; rank, c = rank+1, c>>4 {
		for range c & 0xf {
			numbers = append(numbers, rank)
		}
	}
	return slices.Clip(numbers)
}

// allHands lists every hand of size cards that a deck up to highest can deal.
func allHands(highest, size int) []cards {
	var hands []cards
	var extend func(hand cards, rank, missing int)
	extend = func(hand cards, rank, missing int) {
		if missing == 0 {
			hands = append(hands, hand)
			return
		}
		for ; rank <= highest; rank++ {
			for n := 1; n <= min(suits, missing); n++ {
				extend(hand+cards(n)*card(rank), rank+1, missing-n)
			}
		}
	}
	extend(0, 1, size)
	return hands
}

// splits lists one side of each way to split c in two.
func (c cards) splits() []cards {
	parts := []cards{0}
	for _, rank := range c.numbers() {
		for _, part := range parts {
			parts = append(parts, part+card(rank))
		}
	}
	slices.Sort(parts)
	return slices.DeleteFunc(slices.Compact(parts), func(part cards) bool { return part == 0 || part > c-part })
}
