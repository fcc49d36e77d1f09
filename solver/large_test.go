package solver_test

import (
	"cmp"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"make24/solver"
)

// everyValue gives each value that the numbers make, without its sign.
func everyValue(numbers []int, known map[string][]*big.Rat) []*big.Rat {
	name := solver.Hand{Numbers: numbers}.Cards()
	if len(numbers) == 1 {
		known[name] = []*big.Rat{big.NewRat(int64(numbers[0]), 1)}
	}
	if known[name] != nil {
		return known[name]
	}
	seen, tried := map[string]bool{}, map[string]bool{}
	add := func(value *big.Rat) {
		if text := value.Abs(value).String(); !seen[text] {
			seen[text], known[name] = true, append(known[name], value)
		}
	}
	for mask := 1; mask < 1<<(len(numbers)-1); mask++ {
		left, right := divide(numbers, mask)
		cut := solver.Hand{Numbers: left}.Cards()
		if tried[cut] {
			continue
		}
		tried[cut] = true
		for _, a := range everyValue(left, known) {
			for _, b := range everyValue(right, known) {
				add(new(big.Rat).Add(a, b))
				add(new(big.Rat).Sub(a, b))
				add(new(big.Rat).Mul(a, b))
				if a.Sign() != 0 && b.Sign() != 0 {
					add(new(big.Rat).Quo(a, b))
					add(new(big.Rat).Quo(b, a))
				}
			}
		}
	}
	return known[name]
}

func TestNearestOfLargeHands(t *testing.T) {
	random := rand.New(rand.NewPCG(24, 5))
	for _, cards := range []string{"3 17 59 211 997", "0 2 2 9 9 50", "7 7 7 998 998 998", "999 999 999 999 999 999 999", "1 1 1 5 5 5 5"} {
		values := everyValue(handOf(t, cards, 0).Numbers, map[string][]*big.Rat{})
		slices.SortFunc(values, (*big.Rat).Cmp)
		for _, target := range []int{0, 1, 24, random.IntN(1000), random.IntN(10_000), random.IntN(100_000), solver.MaxTarget} {
			at, _ := slices.BinarySearchFunc(values, big.NewRat(int64(target), 1), (*big.Rat).Cmp)
			want := slices.MinFunc(values[max(at-1, 0):min(at+1, len(values))], func(a, b *big.Rat) int {
				return cmp.Or(distance(a, target).Cmp(distance(b, target)), a.Cmp(b))
			})
			hand := handOf(t, cards, target)
			if got := mustNearest(t, hand); valueOf(got).Cmp(want) != 0 {
				t.Errorf("%v: the nearest is %v, not %s", hand, want, got)
			}
			if got := mustSolve(t, hand, solver.Different); len(got) > 0 != (distance(want, target).Sign() == 0) {
				t.Errorf("%v: got %d solutions, and the nearest is %v", hand, len(got), want)
			}
		}
	}
}
