package solver_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"make24/solver"
)

func benchmarkSet(b *testing.B, name string, hands []solver.Hand) {
	b.Run(name, func(b *testing.B) {
		b.ReportAllocs()
		ctx := b.Context()
		for b.Loop() {
			for _, hand := range hands {
				if _, err := solver.Solve(ctx, hand, solver.Different); err != nil {
					b.Fatal(err)
				}
			}
		}
	})
}

// BenchmarkSolve times whole sets: all 1,820 hands of four cards, and 20 hands
// of each larger size.
func BenchmarkSolve(b *testing.B) {
	sets := map[int][]solver.Hand{4: fourCardHands(13)}
	for _, row := range tableRows(b, "testdata/benchmark-hands.tsv")[1:] {
		hand := handOf(b, row[0], atoi(b, row[1]))
		sets[len(hand.Numbers)] = append(sets[len(hand.Numbers)], hand)
	}
	for count := 4; count <= solver.MaxNumbers; count++ {
		benchmarkSet(b, fmt.Sprint(count), sets[count])
	}
}

// BenchmarkRandom times 100 hands of cards from 1 to 13, with the target 24.
func BenchmarkRandom(b *testing.B) {
	random := rand.New(rand.NewPCG(24, 4))
	for count := 4; count <= solver.MaxNumbers; count++ {
		hands := make([]solver.Hand, 100)
		for i := range hands {
			hands[i].Target = 24
			for range count {
				hands[i].Numbers = append(hands[i].Numbers, 1+random.IntN(13))
			}
		}
		benchmarkSet(b, fmt.Sprint(count), hands)
	}
}
