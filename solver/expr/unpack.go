package expr

import (
	"slices"
	"strings"

	"make24/solver"
)

const (
	usualCards = 4
	king       = 13
)

// unpack cuts digits typed without spaces, which spell the number n, into cards.
// others counts the cards typed against them. Digits that are no row of cards
// stay one number.
func unpack(digits string, n, others int) ([]int, *Problem) {
	ways := splits(digits)
	if len(digits)+others == usualCards {
		single := make([]int, len(digits))
		for i := range single {
			single[i] = int(digits[i] - '0')
		}
		// 1234 is the usual four cards, but 1023 may be 10 2 3.
		if !strings.Contains(digits, "10") {
			return single, nil
		}
		ways = append(ways, single)
	}
	switch len(ways) {
	case 0:
		return []int{n}, nil
	case 1:
		return ways[0], nil
	}
	// The question offers hands of the usual size first.
	distance := func(way []int) int { return max(len(way)+others-usualCards, usualCards-len(way)-others) }
	slices.SortStableFunc(ways, func(a, b []int) int { return distance(a) - distance(b) })
	return nil, ambiguous(digits, solver.Hand{Numbers: ways[0]}.Cards(), solver.Hand{Numbers: ways[1]}.Cards())
}

// splits lists the ways to cut digits into at most [solver.MaxNumbers] cards from ace to king.
func splits(digits string) [][]int {
	var ways [][]int
	var cut func(rest string, cards []int)
	cut = func(rest string, cards []int) {
		if rest == "" {
			ways = append(ways, slices.Clone(cards))
			return
		}
		if rest[0] == '0' || len(cards) == solver.MaxNumbers {
			return
		}
		first := int(rest[0] - '0')
		cut(rest[1:], append(cards, first))
		if len(rest) > 1 {
			if both := first*10 + int(rest[1]-'0'); both <= king {
				cut(rest[2:], append(cards, both))
			}
		}
	}
	cut(digits, nil)
	return ways
}
