package rating

import "testing"

// With no costs, every route has a chance of 1, so chance counts them.
func TestEveryOrderOfStepsIsARoute(t *testing.T) {
	plus := func(a, b Term) Term { return a.Join(false, false, b) }
	minus := func(a, b Term) Term { return a.Join(false, true, b) }
	times := func(a, b Term) Term { return a.Join(true, false, b) }
	over := func(a, b Term) Term { return a.Join(true, true, b) }
	for _, c := range []struct {
		text     string
		term     Term
		routes   float64
		fraction bool
	}{
		{"3 × 8", times(Card(3), Card(8)), 1, false},
		{"(1 + 2 + 3) × 4", times(plus(plus(Card(1), Card(2)), Card(3)), Card(4)), 3, false},
		{"3 + 4 + 7 + 10", plus(plus(plus(Card(3), Card(4)), Card(7)), Card(10)), 15, false},
		{"20 + 5 − 1", minus(plus(Card(20), Card(5)), Card(1)), 3, false},
		{"20 + 5 − 7", minus(plus(Card(20), Card(5)), Card(7)), 3, false}, // 20 − (7 − 5), not 20 + (5 − 7)
		{"6 × 8 ÷ 2", over(times(Card(6), Card(8)), Card(2)), 5, false},
		{"0 × 8 ÷ 2", over(times(Card(0), Card(8)), Card(2)), 4, false}, // not 8 ÷ (2 ÷ 0)
		{"8 ÷ (3 − 8 ÷ 3)", over(Card(8), minus(Card(3), over(Card(8), Card(3)))), 1, true},
	} {
		if got := (routes{&Weights{}, 24}).chance(c.term, true); got != c.routes {
			t.Errorf("%s has %g routes, want %g", c.text, got, c.routes)
		}
		if got := (Puzzle{Simplest: []Term{c.term}}).NeedsFraction(); got != c.fraction {
			t.Errorf("%s: NeedsFraction is %t", c.text, got)
		}
	}
}
