package main

import (
	"math/rand/v2"
	"slices"

	"make24/solver/internal/rating"
)

// calibrate sets the lines that give larger hands the same middle half of
// scores as hands of four. No human times are known for them.
func calibrate(model *rating.Model) error {
	low, high, err := quartiles(&model.Weights, rating.FittedCards)
	if err != nil {
		return err
	}
	for cards := rating.FittedCards + 1; cards <= rating.MostCards; cards++ {
		from, to, err := quartiles(&model.Weights, cards)
		if err != nil {
			return err
		}
		slope := (high - low) / (to - from)
		model.Sizes[cards] = rating.Line{Offset: rounded(low - slope*from), Slope: rounded(slope)}
	}
	return nil
}

// quartiles returns the lower and upper quartile of the scores of random solvable hands.
func quartiles(weights *rating.Weights, cards int) (low, high float64, err error) {
	const hands = 1000
	rng := rand.New(rand.NewPCG(1, uint64(cards)))
	var scores []float64
	for len(scores) < hands {
		puzzle, err := solve(randomHand(rng, cards))
		if err != nil {
			return 0, 0, err
		}
		if puzzle.Solutions > 0 {
			scores = append(scores, weights.Score(puzzle))
		}
	}
	slices.Sort(scores)
	return scores[hands/4], scores[hands*3/4], nil
}

// randomHand gives each sorted hand of 1 to 13 the same chance, as dealing does.
func randomHand(rng *rand.Rand, cards int) []int {
	numbers := rng.Perm(13 + cards - 1)[:cards]
	slices.Sort(numbers)
	for i := range numbers {
		numbers[i] += 1 - i
	}
	return numbers
}
