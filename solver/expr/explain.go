package expr

import (
	"slices"
	"strings"

	"make24/solver"
)

// explain says what is wrong with steps in which the search found no solution.
func (r *reading) explain(hand solver.Hand) Verdict {
	steps := r.mainSteps(hand)
	l := ledger{table: deal(hand.Numbers), sealed: r.sealed}
	for _, s := range steps {
		l.play(s)
	}
	last, result := steps[len(steps)-1], l.table[len(l.table)-1]
	v := Verdict{Expr: result.tree, Value: result.value}

	var unused []int
	for _, p := range l.table[:len(l.table)-1] {
		if p.isCard() {
			unused = append(unused, p.tree.Number)
		}
	}
	switch {
	// A false "= 24" is only the claim that every answer makes.
	case last.falseText != "" && (last.falseValue == nil || !isInt(last.falseValue, hand.Target)):
		v.Problem = &Problem{Kind: FalseStep, Step: last.forms[0], Value: last.value, Text: snippet(last.falseText)}
	case len(l.strays) > 0:
		v.Problem = strayProblem(&l, steps, hand.Numbers)
	case v.Value == nil:
		v.Problem = &Problem{Kind: DivisionByZero}
	case len(unused) > 0:
		v.Problem = &Problem{Kind: Unused, Numbers: unused}
	case len(l.table) > 1:
		v.Problem = &Problem{Kind: Unfinished}
	case !isInt(v.Value, hand.Target):
		v.Problem = &Problem{Kind: WrongValue, Value: v.Value, Target: hand.Target}
	default: // Only a search that ran out of tries misses a solution.
		v.Problem = &Problem{Kind: TooManySteps, Limit: MaxSteps}
	}
	return v
}

// mainSteps picks the steps to explain: a guess that uses just the hand, if
// there is one, so that the working around it does not count as cards used twice.
func (r *reading) mainSteps(hand solver.Hand) []step {
	if r.steps[len(r.steps)-1].faulty() {
		return r.steps
	}
	for i, s := range r.steps {
		goesOn := i+1 < len(r.steps) && r.steps[i+1].chained
		if !s.chained && !goesOn && hand.Equal(solver.Hand{Numbers: s.forms[0].Numbers(), Target: hand.Target}) && !isInt(s.value, hand.Target) {
			return r.steps[i : i+1]
		}
	}
	return r.steps
}

// strayProblem names a number that was never there, or else one that was used up.
func strayProblem(l *ledger, steps []step, cards []int) *Problem {
	for _, stray := range l.strays {
		value, _ := stray.Value()
		isCard := stray.Op == 0 && slices.Contains(cards, stray.Number)
		if !isCard && !slices.ContainsFunc(steps[:len(steps)-1], func(s step) bool { return same(s.value, value) }) {
			return quoting(NotInHand, l.text(stray))
		}
	}
	return quoting(Overused, l.text(l.strays[0]))
}

// blameFactorial rewords the problem of "(1+1+1+1)!". A final exclamation mark
// is read as excitement, but here the target shows what was meant.
func blameFactorial(p *Problem, text string) *Problem {
	if p.Kind != WrongValue || !strings.Contains(text, "!") {
		return p
	}
	for n, factorial := 3, 6; factorial <= min(p.Target, solver.MaxTarget); n, factorial = n+1, factorial*(n+1) {
		if factorial == p.Target && isInt(p.Value, n) {
			return quoting(NotAllowed, "!")
		}
	}
	return p
}
