package solver

import "make24/solver/internal/rating"

// Each level is a quarter of the scale of difficulty.
const levelWidth = rating.Scale / 4

// ratedSolutions is how many of the simplest solutions are read. Four cards
// have at most 11 for 24; for more, the bound keeps rating cheap beside solving.
func ratedSolutions(cards int) int {
	if cards == 5 {
		return 6
	}
	return 12
}

// Rate estimates how hard people find a hand, given its [Different] solutions
// in the order of [Solve]. A hand with none gets the highest rating.
//
// The model was validated only for four cards and 24. A hand of more than four
// cards is rated against hands of its own size.
func Rate(hand Hand, solutions []Solution) Rating {
	if len(solutions) == 0 {
		return Rating{rating.Scale, Expert}
	}
	model, puzzle := rating.Fitted(), RatingInput(hand, solutions)
	difficulty := model.Difficulty(puzzle)
	if puzzle.NeedsFraction() {
		difficulty = max(difficulty, float64(Hard)*levelWidth)
	}
	return Rating{difficulty, min(Level(difficulty/levelWidth), Expert)}
}

// RatingInput is what the model behind [Rate] reads. It is of use only to the
// program that fits the model.
func RatingInput(hand Hand, solutions []Solution) rating.Puzzle {
	read := make([]rating.Term, min(len(solutions), ratedSolutions(len(hand.Numbers))))
	for i := range read {
		read[i] = ratingTerm(solutions[i].Expr())
	}
	return rating.Puzzle{Numbers: hand.Numbers, Target: hand.Target, Simplest: read, Solutions: len(solutions)}
}

func ratingTerm(e *Expr) rating.Term {
	if e.Op == 0 {
		return rating.Card(e.Number)
	}
	return ratingTerm(e.Left).Join(!e.Op.additive(), e.Op.inverts(), ratingTerm(e.Right))
}
