package dealer

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"

	"make24/solver"
)

// sweep lists every choice of deck, level and hunt, for targets across the
// whole range and many times over for 24.
func sweep(size int) []Order {
	targets := append(slices.Repeat([]int{24}, 50), 0, 1, 2, 10, 36, 100, 9973, MaxTarget)
	for target := 13; target < MaxTarget; target += 7 + target/30 {
		targets = append(targets, target)
	}
	var orders []Order
	for _, target := range targets {
		for _, highest := range []int{10, 13} {
			for level := solver.Easy; level <= solver.Expert+1; level++ {
				order := Order{Highest: highest, Cards: size, Target: target, Level: level, AnyLevel: level > solver.Expert}
				hunt := order
				hunt.MinSolutions, hunt.MaxSolutions = 3, 8
				orders = append(orders, order, hunt)
			}
		}
	}
	return orders
}

// BenchmarkSweep reports the slowest deal, with the tables already built.
func BenchmarkSweep(b *testing.B) {
	tables()
	timed := func(order Order, seed int) time.Duration {
		start := time.Now()
		_, _ = Draw(order, rand.New(rand.NewPCG(uint64(seed), 0))) // a refusal must be quick too
		return time.Since(start)
	}
	for size := MinCards; size <= MaxCards; size++ {
		b.Run(strconv.Itoa(size), func(b *testing.B) {
			orders := sweep(size)
			var worst time.Duration
			var slowest Order
			for b.Loop() {
				for seed, order := range orders {
					took := timed(order, seed)
					for retry := 0; took > worst && retry < 5; retry++ { // the same deal, in case the machine was busy
						took = min(took, timed(order, seed))
					}
					if took > worst {
						worst, slowest = took, order
					}
				}
			}
			b.ReportMetric(worst.Seconds()*1000, "worst-ms")
			b.Logf("slowest of %d: %+v", len(orders), slowest)
		})
	}
}
