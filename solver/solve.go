// Package solver solves the 24 game and its relatives exactly: given two to
// seven whole numbers and a target, it finds the ways to make the target with
// + − × ÷, using each number once.
//
// [Solve] lists solutions, [Same] tells whether two are alike, and [Nearest]
// finds what an impossible hand comes closest to. Every function is safe for
// concurrent use, and no answer is kept from one call to the next.
package solver

import (
	"context"
	"slices"
)

// Solution is one way to make a hand's target.
type Solution struct{ text string }

// String gives the solution as it is shown: 8 ÷ (3 − 8 ÷ 3).
func (s Solution) String() string { return s.text }

// Expr builds the solution's tree, grouped as its text reads.
func (s Solution) Expr() *Expr {
	r := textReader{s.text}
	return r.sum()
}

// Solve lists a hand's solutions, simplest first, in an order that does not
// depend on the order of its numbers. An impossible hand has none, and no
// error. The errors are those of [Check] and of ctx.
func Solve(ctx context.Context, hand Hand, show Show) ([]Solution, error) {
	if err := Check(hand, show); err != nil {
		return nil, err
	}
	if show != Different {
		return listTrees(ctx, hand, show)
	}
	s := newSearch(ctx, hand.Numbers, len(hand.Numbers)/2)
	defer s.release()
	found := s.find(s.whole, fraction{int64(hand.Target), 1})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return s.solutions(found), nil
}

// solutions writes out the forms, cheapest first. They share one string.
func (s *search) solutions(found span) []Solution {
	if found.empty() {
		return nil
	}
	order := s.order[:0]
	for id := found.from; id < found.to; id++ {
		order = append(order, uint64(s.forms[id].cost.straight)<<32|uint64(id))
	}
	slices.Sort(order)

	text := s.text[:0]
	for i, key := range order {
		text = s.appendForm(text, int32(key))
		order[i] = uint64(len(text))
	}
	s.order, s.text = order, text

	all, start := string(text), uint64(0)
	solutions := make([]Solution, len(order))
	for i, end := range order {
		solutions[i], start = Solution{all[start:end]}, end
	}
	return solutions
}
