package solver_test

import (
	"cmp"
	"maps"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"make24/solver"
)

// randomHand favours the numbers that break solvers: zeros, ones, repeats and
// the largest allowed.
func randomHand(random *rand.Rand, count int) solver.Hand {
	ranges := [][2]int{{0, 3}, {0, 6}, {1, 13}, {0, 100}, {solver.MaxNumber - 4, solver.MaxNumber}}
	within := ranges[random.IntN(len(ranges))]
	hand := solver.Hand{Target: []int{0, 1, 2, 24, random.IntN(100), random.IntN(solver.MaxTarget + 1)}[random.IntN(6)]}
	for range count {
		hand.Numbers = append(hand.Numbers, within[0]+random.IntN(within[1]-within[0]+1))
	}
	return hand
}

// randomExpr joins the numbers in a random order, with some leading minuses.
func randomExpr(random *rand.Rand, numbers []int) *solver.Expr {
	e := &solver.Expr{Number: numbers[0]}
	if len(numbers) > 1 {
		random.Shuffle(len(numbers), func(i, j int) { numbers[i], numbers[j] = numbers[j], numbers[i] })
		cut := 1 + random.IntN(len(numbers)-1)
		e = &solver.Expr{Op: solver.Add + solver.Op(random.IntN(4)), Left: randomExpr(random, numbers[:cut]), Right: randomExpr(random, numbers[cut:])}
	}
	if random.IntN(6) == 0 {
		return &solver.Expr{Op: solver.Sub, Right: e}
	}
	return e
}

// fullText brackets every operation, so that it tells any two trees apart.
func fullText(e *solver.Expr) string {
	if e.Op == 0 {
		return e.String()
	}
	return "(" + fullText(e.Left) + e.Op.String() + fullText(e.Right) + ")"
}

func TestAgainstBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(24, 1))
	for _, size := range []struct{ count, hands int }{{2, 100}, {3, 150}, {4, 25}} {
		for range size.hands {
			checkAgainstBruteForce(t, randomHand(random, size.count))
		}
	}
}

func checkAgainstBruteForce(t *testing.T, hand solver.Hand) {
	t.Helper()
	fewestFractions := map[string]int{} // for each different solution
	trees := map[string]bool{}
	var nearest, least *big.Rat
	for _, tree := range everyTree(hand.Numbers) {
		d := distance(tree.value, hand.Target)
		if tree.value.Sign() >= 0 && (least == nil || cmp.Or(d.Cmp(least), tree.value.Cmp(nearest)) < 0) {
			nearest, least = tree.value, d
		}
		if d.Sign() == 0 {
			trees[fullText(tree.expr)] = true
			key, fractions := reduce(tree.expr).String(), fractionSteps(tree.expr)
			if fewest, seen := fewestFractions[key]; !seen || fractions < fewest {
				fewestFractions[key] = fractions
			}
		}
	}

	var different []string
	for _, solution := range mustSolve(t, hand, solver.Different) {
		checkNatural(t, hand, solution)
		key := reduce(solution.Expr()).String()
		different = append(different, key)
		if fewestFractions[key] == 0 && fractionSteps(solution.Expr()) > 0 {
			t.Errorf("%v: %s has a fraction that can be avoided", hand, solution)
		}
	}
	slices.Sort(different)
	if want := slices.Sorted(maps.Keys(fewestFractions)); !slices.Equal(different, want) {
		t.Errorf("%v: got %v, want %v", hand, different, want)
	}

	var all []string
	var flat []solver.Solution
	for _, solution := range mustSolve(t, hand, solver.All) {
		all = append(all, fullText(solution.Expr()))
		if !strings.Contains(solution.String(), "(") {
			flat = append(flat, solution)
		}
	}
	slices.Sort(all)
	if want := slices.Sorted(maps.Keys(trees)); !slices.Equal(all, want) {
		t.Errorf("%v, all: got %d trees, want these %d: %v", hand, len(all), len(want), want)
	}
	if got := mustSolve(t, hand, solver.NoBrackets); !slices.Equal(got, flat) {
		t.Errorf("%v, no-brackets: got %v, want %v", hand, got, flat)
	}

	if got := mustNearest(t, hand); valueOf(got).Cmp(nearest) != 0 {
		t.Errorf("%v: the nearest is %v, not %s", hand, nearest, got)
	}
}

// Brute force is too slow for the larger hands, so each is checked with an answer
// that is known: a random expression whose value is made the target.
func TestEveryRightAnswerIsListedOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(24, 2))
	for count, hands := range []int{2: 50, 200, 500, 200, 30, 6} {
		for hands > 0 {
			hand := randomHand(random, count)
			answer := randomExpr(random, slices.Clone(hand.Numbers))
			value, err := answer.Value()
			if err != nil || !value.IsInt() || value.Sign() < 0 || value.Cmp(big.NewRat(solver.MaxTarget, 1)) > 0 {
				continue
			}
			hands--
			hand.Target = int(value.Num().Int64())
			solutions := mustSolve(t, hand, solver.Different)
			var same []*solver.Expr
			for _, solution := range solutions {
				if e := solution.Expr(); solver.Same(e, answer) {
					checkNatural(t, hand, solution)
					same = append(same, e)
				}
			}
			if len(same) != 1 || reduce(same[0]).String() != reduce(answer).String() {
				t.Errorf("%s is the same as %v, want one solution that reduces to %s", answer, same, reduce(answer))
			}

			slices.Reverse(hand.Numbers)
			if !slices.Equal(solutions, mustSolve(t, hand, solver.Different)) {
				t.Errorf("%v: the list depends on the order of the numbers", hand)
			}
		}
	}
}

func TestSameFollowsTheRule(t *testing.T) {
	random := rand.New(rand.NewPCG(24, 3))
	last := map[string]*solver.Expr{} // by value, so that many pairs are close calls
	for range 5000 {
		numbers := make([]int, 2+random.IntN(7))
		for i := range numbers {
			numbers[i] = random.IntN(4)
		}
		a := randomExpr(random, numbers)
		value, err := a.Value()
		if err != nil {
			continue
		}
		if b := last[value.String()]; b != nil && solver.Same(a, b) != (reduce(a).String() == reduce(b).String()) {
			t.Errorf("Same(%s, %s) = %t, but they reduce to %s and %s", a, b, solver.Same(a, b), reduce(a), reduce(b))
		}
		last[value.String()] = a
		if read := exprOf(t, a.String()); valueOf(read).Cmp(value) != 0 {
			t.Errorf("%s reads as %v, not %v", a, valueOf(read), value)
		}
	}
}

func mustNearest(t testing.TB, hand solver.Hand) *solver.Expr {
	t.Helper()
	e, err := solver.Nearest(t.Context(), hand)
	if err != nil {
		t.Fatalf("%v: %v", hand, err)
	}
	if !hand.Equal(solver.Hand{Numbers: e.Numbers(), Target: hand.Target}) {
		t.Fatalf("%v: %s uses other numbers", hand, e)
	}
	return e
}
