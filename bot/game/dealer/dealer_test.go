package dealer

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"make24/solver"
)

func seeded() *rand.Rand { return rand.New(rand.NewPCG(2, 4)) }

// mustDraw deals a hand and checks all that every deal promises.
func mustDraw(t *testing.T, order Order, rng *rand.Rand) Deal {
	t.Helper()
	deal, err := Draw(order, rng)
	if err != nil {
		t.Fatalf("%+v: %v", order, err)
	}
	numbers := deal.Hand.Numbers
	switch hand, solutions := order.solve(numbers); {
	case len(numbers) != order.Cards || !slices.IsSorted(numbers) || numbers[0] < 1 || slices.Max(numbers) > order.Highest:
		t.Fatalf("%+v dealt %v", order, numbers)
	case len(numbers) > suits && (numbers[0] == numbers[suits] || numbers[len(numbers)-1-suits] == numbers[len(numbers)-1]):
		t.Fatalf("%v holds five of a rank", numbers)
	case len(solutions) < max(1, order.MinSolutions):
		t.Fatalf("%+v dealt %v, which has %d solutions", order, numbers, len(solutions))
	case !reflect.DeepEqual(deal, Deal{hand, solver.Rate(hand, solutions).Level, solutions}):
		t.Fatalf("%+v dealt %v, which the solver does not bear out", order, deal)
	case slices.ContainsFunc(order.Used, func(used []int) bool { return slices.Equal(used, numbers) }):
		t.Fatalf("%v was dealt again", numbers)
	}
	return deal
}

func TestDecksHoldEveryHandOnce(t *testing.T) {
	for _, c := range []struct{ highest, size, want int }{
		{10, 4, 715}, {13, 4, 1820}, {10, 5, 1992}, {13, 5, 6175}, {10, 6, 4905}, {13, 6, 18395},
	} {
		hands := allHands(c.highest, c.size)
		if different := len(slices.Compact(slices.Sorted(slices.Values(hands)))); len(hands) != c.want || different != c.want {
			t.Errorf("%+v: got %d hands, %d of them different", c, len(hands), different)
		}
	}
}

func TestAMatchMeetsEveryLevelOf24(t *testing.T) {
	rng := seeded()
	for _, highest := range []int{10, 13} {
		for size := MinCards; size <= MaxCards; size++ {
			for level := solver.Easy; level <= solver.Expert; level++ {
				order := Order{Highest: highest, Cards: size, Target: 24, Level: level}
				for range [...]int{4: 50, 5: 50, 6: 5}[size] { // six cards have thousands of each level
					deal := mustDraw(t, order, rng)
					if deal.Level != level {
						t.Fatalf("%+v dealt a hand that is %v", order, deal.Level)
					}
					order.Used = append(order.Used, deal.Hand.Numbers)
				}
			}
		}
	}
}

func TestALevelOf24IsDealtToItsLastHandAndThenTheNearest(t *testing.T) {
	order := Order{Highest: 10, Cards: 4, Target: 24, Level: solver.Expert, MinSolutions: 3, MaxSolutions: 8}
	experts := 0
	for _, hand := range allHands(10, 4) {
		if h, solutions := order.solve(hand.numbers()); len(solutions) >= 3 && solver.Rate(h, solutions).Level == solver.Expert {
			experts++
		}
	}
	rng := seeded()
	for i := range experts + 1 {
		want := solver.Expert
		if i == experts {
			want = solver.Hard
		}
		deal := mustDraw(t, order, rng)
		if deal.Level != want {
			t.Fatalf("hand %d is %v, want %v with %d experts in the deck", i+1, deal.Level, want, experts)
		}
		order.Used = append(order.Used, deal.Hand.Numbers)
	}
}

func TestHuntsKeepToTheirMaximumWhereTheyCan(t *testing.T) {
	rng := seeded()
	for _, size := range []int{4, 5} {
		for range 50 {
			order := Order{Highest: 13, Cards: size, Target: 24, AnyLevel: true, MinSolutions: 3, MaxSolutions: 4}
			if deal := mustDraw(t, order, rng); len(deal.Solutions) > 4 {
				t.Fatalf("%v has %d solutions, want 3 or 4", deal.Hand, len(deal.Solutions))
			}
		}
	}
}

func TestRareTargetsAreDealtUntilTheyRunOut(t *testing.T) {
	for _, order := range []Order{
		{Highest: 10, Cards: 4, Target: 997},
		{Highest: 10, Cards: 5, Target: 4999},
		{Highest: 10, Cards: 5, Target: 9999},
		{Highest: 10, Cards: 6, Target: 4001, MinSolutions: 3},
	} {
		want := 0
		for _, hand := range allHands(order.Highest, order.Cards) {
			if _, solutions := order.solve(hand.numbers()); order.enough(solutions) {
				want++
			}
		}
		if want == 0 {
			t.Fatalf("%+v is not rare but unreachable", order)
		}
		rng := seeded()
		for range want {
			order.Used = append(order.Used, mustDraw(t, order, rng).Hand.Numbers)
		}
		if _, err := Draw(order, rng); !errors.Is(err, ErrExhausted) {
			t.Errorf("%+v: got %v, want ErrExhausted", order, err)
		}
	}
}

func TestUnreachableTargets(t *testing.T) {
	for _, order := range []Order{
		{Highest: 13, Cards: 4, Target: 9973},
		{Highest: 10, Cards: 5, Target: 9973, Used: [][]int{{1, 2, 3, 4, 5}}},
		{Highest: 13, Cards: 6, Target: 9973, MinSolutions: 3},
		{Highest: 13, Cards: 4, Target: 24, MinSolutions: 12, Used: [][]int{{2, 4, 8, 10}}},
	} {
		if deal, err := Draw(order, seeded()); !errors.Is(err, ErrUnreachable) {
			t.Errorf("%+v: got %v, %v, want ErrUnreachable", order, deal.Hand, err)
		}
	}
}

func TestHandsGetEqualChances(t *testing.T) {
	const hands, each = 566, 15
	counts, rng := map[string]float64{}, seeded()
	for range hands * each {
		deal, err := Draw(Order{Highest: 10, Cards: 4, Target: 24, AnyLevel: true}, rng)
		if err != nil {
			t.Fatal(err)
		}
		counts[deal.Hand.Cards()]++
	}
	var chiSquared float64
	for _, count := range counts {
		chiSquared += (count - each) * (count - each) / each
	}
	if len(counts) != hands || chiSquared > 700 { // four standard deviations over its mean
		t.Errorf("dealt %d of %d hands, with χ² = %.0f", len(counts), hands, chiSquared)
	}
}

func TestTheSameSourceDealsTheSameHand(t *testing.T) {
	for _, target := range []int{24, 9973} {
		order := Order{Highest: 13, Cards: 6, Target: target, Level: solver.Hard}
		if a, b := mustDraw(t, order, seeded()), mustDraw(t, order, seeded()); !a.Hand.Equal(b.Hand) {
			t.Errorf("got %v, then %v", a.Hand, b.Hand)
		}
	}
}

func TestOrdersOutsideTheLimitsAreRefused(t *testing.T) {
	for _, order := range []Order{
		{},
		{Highest: 14, Cards: 4},
		{Highest: 10, Cards: 3},
		{Highest: 10, Cards: 7},
		{Highest: 10, Cards: 4, Target: -1},
		{Highest: 10, Cards: 4, Target: 10_000},
		{Highest: 10, Cards: 4, Level: solver.Expert + 1},
	} {
		if _, err := Draw(order, seeded()); err == nil || errors.Is(err, ErrUnreachable) {
			t.Errorf("%+v: got %v, want it refused", order, err)
		}
	}
}

func BenchmarkDraw(b *testing.B) {
	for _, order := range []Order{
		{Highest: 10, Cards: 4, Target: 24},
		{Highest: 10, Cards: 5, Target: 24},
		{Highest: 10, Cards: 6, Target: 24},
		{Highest: 13, Cards: 6, Target: 9973},
	} {
		b.Run(fmt.Sprintf("%d-cards-for-%d", order.Cards, order.Target), func(b *testing.B) {
			tables()
			rng := seeded()
			for i := 0; b.Loop(); i++ {
				order.Level = solver.Level(i % 4)
				if _, err := Draw(order, rng); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
