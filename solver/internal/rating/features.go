package rating

import (
	"math"
	"slices"
)

// Weights are the costs of a puzzle's features. A negative one makes it easier.
type Weights struct {
	// Of the hand.
	Base      float64
	Ones      float64 // for each card that is 1
	Courts    float64 // for each card over 10
	OddCards  float64
	Factors   float64 // for each card that divides the target: often a false trail
	Repeats   float64 // for each card equal to an earlier one
	Solutions float64 // times the log of their count

	// Of a step before the last, by kind.
	Add, Subtract, Multiply, Divide float64
	Idle                            float64 // by 1 or with 0, so that nothing changes
	Cancel                          float64 // x − x or x ÷ x

	// Of the value that such a step makes.
	Size     float64 // times its log
	One      float64 // 1, made from unequal numbers
	Factor   float64 // it divides the target
	Target   float64 // it is the target already
	Odd      float64
	Fraction float64

	// Of the last step, by kind.
	LastAdd, LastSubtract, LastMultiply, LastDivide, LastIdle float64

	LastPairs      float64 // neither side of a last sum is a card
	LastFactor     float64 // times the log of the smaller side of a last product
	LastLargerCard float64 // the larger side of a last product is a card

	// Of any step's arithmetic.
	Addend     float64 // times the log of the smaller side of a sum or difference
	Carry      float64 // it carries or borrows
	Twins      float64 // x + x
	PastTables float64 // a product with a side over 10
}

func (w *Weights) handCost(p Puzzle) float64 {
	cost := w.Base + w.Solutions*math.Log(float64(p.Solutions))
	var buffer [MostCards]int
	numbers := append(buffer[:0], p.Numbers...)
	slices.Sort(numbers) // so that rounding does not depend on their order
	for i, n := range numbers {
		cost += when(n == 1, w.Ones) +
			when(n > 10, w.Courts) +
			when(n%2 == 1, w.OddCards) +
			when(divides(float64(n), float64(p.Target)), w.Factors) +
			when(i > 0 && numbers[i-1] == n, w.Repeats)
	}
	return cost
}

// A step is one operation on a route.
type step struct {
	left, right     operand
	product, invert bool
	result          float64
	last            bool
}

func (w *Weights) stepCost(s *step, target float64) float64 {
	small, large := s.left, s.right
	if small.value > large.value {
		small, large = large, small
	}
	var cost float64
	kind := func(early, last float64) float64 { return when(!s.last, early) + when(s.last, last) }
	switch {
	case small.value == 0 || s.product && (s.right.value == 1 || !s.invert && s.left.value == 1):
		cost = kind(w.Idle, w.LastIdle)
	case s.invert && small.value == large.value:
		cost = w.Cancel
	case s.product && s.invert:
		cost = kind(w.Divide, w.LastDivide)
	case s.product:
		cost = kind(w.Multiply, w.LastMultiply+w.LastFactor*math.Log1p(small.value)+when(large.card, w.LastLargerCard)) +
			when(large.value > 10, w.PastTables)
	case s.invert:
		cost = kind(w.Subtract+when(s.result == 1, w.One), w.LastSubtract) +
			w.Addend*math.Log1p(small.value) + when(units(large.value) < units(small.value), w.Carry)
	default:
		cost = kind(w.Add, w.LastAdd+when(!small.card && !large.card, w.LastPairs)) +
			w.Addend*math.Log1p(small.value) + when(units(large.value)+units(small.value) > 10, w.Carry) +
			when(small.value == large.value, w.Twins)
	}
	if s.last {
		return cost
	}
	return cost + w.valueCost(s.result, target)
}

// valueCost is the cost of holding a value in mind on the way to target.
func (w *Weights) valueCost(value, target float64) float64 {
	return w.Size*math.Log1p(value) +
		when(divides(value, target), w.Factor) +
		when(value == target, w.Target) +
		when(value > 1 && whole(value) && units(value)%2 == 1, w.Odd) +
		when(!whole(value), w.Fraction)
}

func when(holds bool, cost float64) float64 {
	if holds {
		return cost
	}
	return 0
}

func divides(value, target float64) bool {
	return value > 1 && value <= target && whole(value) && whole(target/value)
}

func units(value float64) int64 { return int64(value) % 10 }
