package main

import (
	"math"
	"math/rand/v2"
	"slices"
	"sort"
	"sync"
)

const folds = 10

// crossValidate scores each hand with weights fitted to the other folds, and
// returns the rank correlation of those scores with time.
func crossValidate(samples []sample) float64 {
	order := rand.New(rand.NewPCG(1, 1)).Perm(len(samples))
	scores := make([]float64, len(samples))
	var group sync.WaitGroup
	for fold := range folds {
		group.Go(func() {
			var others []sample
			for i, s := range samples {
				if order[i]%folds != fold {
					others = append(others, s)
				}
			}
			weights := fit(others)
			for i, s := range samples {
				if order[i]%folds == fold {
					scores[i] = weights.Score(s.puzzle)
				}
			}
		})
	}
	group.Wait()
	return spearman(scores, times(samples))
}

func times(samples []sample) []float64 {
	seconds := make([]float64, len(samples))
	for i, s := range samples {
		seconds[i] = s.seconds
	}
	return seconds
}

// shares replaces each value by the share of values below it, ties counting half.
func shares(values []float64) []float64 {
	sorted := slices.Sorted(slices.Values(values))
	result := make([]float64, len(values))
	for i, v := range values {
		below, upTo := sort.SearchFloat64s(sorted, v), sort.SearchFloat64s(sorted, math.Nextafter(v, math.Inf(1)))
		result[i] = float64(below+upTo) / float64(2*len(values))
	}
	return result
}

func spearman(xs, ys []float64) float64 {
	xs, ys = shares(xs), shares(ys)
	xMean, xSpread := meanAndSpread(xs)
	yMean, ySpread := meanAndSpread(ys)
	var sum float64
	for i := range xs {
		sum += (xs[i] - xMean) * (ys[i] - yMean)
	}
	return sum / float64(len(xs)) / (xSpread * ySpread)
}

// meanAndSpread returns the mean and the standard deviation.
func meanAndSpread(values []float64) (mean, spread float64) {
	var sum, squares float64
	for _, v := range values {
		sum, squares = sum+v, squares+v*v
	}
	n := float64(len(values))
	return sum / n, math.Sqrt(squares/n - sum*sum/(n*n))
}
