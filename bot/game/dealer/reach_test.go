package dealer

import "testing"

// ErrUnreachable is true only if reach never counts a hand short.
func TestReachBoundsTheSolver(t *testing.T) {
	rng := seeded()
	check := func(order Order, hands int) {
		found, all := reach(order), allHands(order.Highest, order.Cards)
		for _, i := range rng.Perm(len(all))[:min(hands, len(all))] {
			numbers := all[i].numbers()
			_, solutions := order.solve(numbers)
			w, ok := found[all[i]]
			if len(solutions) > 0 && (!ok || w.total() < min(len(solutions), many)) {
				t.Fatalf("%v makes %d in %d ways, but reach counted %v", numbers, order.Target, len(solutions), w)
			}
			// Only a card equal to the target brings in the guess about zero.
			if ok && len(solutions) == 0 && order.Target > ranks {
				t.Fatalf("%v cannot make %d, but reach counted %v", numbers, order.Target, w)
			}
		}
	}
	for _, target := range []int{0, 1, 2, 13, 24, 97, 360, 1001, 5040, 9999} {
		check(Order{Highest: 13, Cards: 4, Target: target}, 600)
		check(Order{Highest: 13, Cards: 5, Target: target}, 300)
	}
	for _, target := range []int{0, 5, 719, 3001, 7200} {
		check(Order{Highest: 10, Cards: 6, Target: target}, 60)
	}
}

func BenchmarkBuildTables(b *testing.B) {
	for b.Loop() {
		buildTables()
	}
}
