package rating

import (
	"math"
	"math/bits"
)

// routes adds up the chances of the routes to a target.
type routes struct {
	weights *Weights
	target  float64
}

// An operand is a value on the way, with the chance of all the routes to it.
type operand struct {
	value, chance float64
	card          bool
}

// chance sums over every order in which t can be worked out with no negative
// step. last says that t is a whole solution.
func (r routes) chance(t Term, last bool) float64 {
	if t.parts == nil {
		return 1
	}
	// A group is a set of t's parts, one bit each. It can be made as it stands
	// in t, or turned over and then subtracted or divided by.
	type group struct {
		value  ratio
		turned [2]operand
	}
	var few [1 << FittedCards]group
	groups, all := few[:], 1<<len(t.parts)-1
	if all >= len(groups) {
		groups = make([]group, all+1)
	}
	for set := 1; set <= all; set++ {
		g, lowest := &groups[set], set&-set
		if set == lowest {
			part := &t.parts[bits.TrailingZeros(uint(set))]
			turn := 0
			if g.value = part.value; part.inverted {
				g.value, turn = part.value.inverse(t.product), 1
			}
			g.turned[turn] = operand{part.value.float(), r.chance(*part, false), part.parts == nil}
			continue
		}
		g.value = groups[lowest].value.join(t.product, false, groups[set^lowest].value)
		for turn, value := range [2]ratio{g.value, g.value.inverse(t.product)} {
			if value.num < 0 || value.den == 0 || set == all && turn == 1 {
				continue
			}
			made := &g.turned[turn]
			made.value = value.float()
			s := step{product: t.product, result: made.value, last: last && set == all}
			for left := (set - 1) & set; left > 0; left = (left - 1) & set {
				a, b := groups[left].turned[turn], &groups[set^left].turned
				if left&lowest != 0 { // a + b is b + a
					made.chance += r.take(s, a, false, b[turn])
				}
				made.chance += r.take(s, a, true, b[1-turn])
			}
		}
	}
	return groups[all].turned[0].chance
}

// take is the chance of making both operands and then taking the step.
func (r routes) take(s step, left operand, invert bool, right operand) float64 {
	if left.chance == 0 || right.chance == 0 {
		return 0
	}
	s.left, s.invert, s.right = left, invert, right
	return left.chance * right.chance * math.Exp(-r.weights.stepCost(&s, r.target))
}
