// Package expr reads hands and answers as people type them, and judges answers
// exactly. All of it is safe for concurrent use.
//
// An answer passes through one file for each stage: clean (characters and
// Discord's markup), scan (tokens), settle (tokens that depend on their
// neighbours), clause (arithmetic apart from talk), parse (trees), steps (stated
// results), fold (one tree over the cards), and judge or explain.
package expr

import (
	"math/big"
	"slices"

	"make24/solver"
)

// Verdict is the judgement of one message.
type Verdict struct {
	// Attempt is false for ordinary chat, which gets no reply in a channel.
	// Problem is set all the same. A right answer is always an attempt.
	Attempt bool
	// Expr is how the answer was read, with its steps folded into one tree. It is
	// nil if the answer could not be read as one.
	Expr *solver.Expr
	// Value is what Expr makes, or nil if it divides by zero.
	Value *big.Rat
	// Problem is nil exactly when the answer is right.
	Problem *Problem
}

// Judge decides whether text makes the hand's target from all of its cards.
func Judge(text string, hand solver.Hand) Verdict {
	_, v := judge(text, hand, func(r *reading) (solver.Hand, Verdict) { return hand, r.judge(hand) })
	return v
}

// JudgeAlone judges an answer that comes without a hand. The hand is the numbers
// in it that are not earlier results, and has none if the answer is unreadable.
// It may be outside the limits of [solver.Check].
func JudgeAlone(text string, target int) (solver.Hand, Verdict) {
	return judge(text, solver.Hand{Target: target}, func(r *reading) (solver.Hand, Verdict) {
		hand := r.handFrom(0, target)
		v := r.judge(hand)
		// Working may come before the answer proper.
		for start := 1; v.Problem != nil && start < min(len(r.steps), solver.MaxNumbers); start++ {
			later := r.handFrom(start, target)
			if tree, _ := r.solution(later); tree != nil {
				return later, right(tree, target)
			}
		}
		return hand, v
	})
}

// A reading is a message's steps under one choice for each doubt.
type reading struct {
	steps  []step
	sealed map[*solver.Expr]string
	tries  *int // shared by all readings of the message
}

// judge gives decide each reading of text, and returns the best verdict. known
// holds the target, and the cards if there are any.
func judge(text string, known solver.Hand, decide func(*reading) (solver.Hand, Verdict)) (solver.Hand, Verdict) {
	text, cut := firstRunes(text, MaxLength)
	text = clean(text)
	var (
		ds       doubts
		tries    int
		attempt  bool
		bestHand solver.Hand
		best     Verdict
	)
	for ; ds.taken <= allDoubts; ds.taken++ {
		if ds.taken&^ds.met != 0 {
			continue
		}
		ts := settle(scan(text, &ds), &ds)
		hasProse := ts.has(word)
		cs := clauses(ts, known.Target, &ds)
		if ds.taken == 0 {
			attempt = isAttempt(cs, hasProse, known)
		}
		if cut {
			return known, Verdict{Attempt: attempt, Problem: &Problem{Kind: TooLong, Limit: MaxLength}}
		}

		p := parser{text: text, doubts: &ds}
		steps, problem := p.steps(cs, known)
		hand, v := known, Verdict{Problem: problem}
		if problem == nil {
			hand, v = decide(&reading{steps, p.sealed, &tries})
		}
		if v.Problem == nil {
			return hand, v
		}
		if ds.taken == 0 || closeness(v.Problem) > closeness(best.Problem) {
			bestHand, best = hand, v
		}
	}
	best.Attempt = attempt
	best.Problem = blameFactorial(best.Problem, text)
	return bestHand, best
}

// closeness ranks the problems of several readings: the reading that got
// furthest is most likely the one that was meant.
func closeness(p *Problem) int {
	switch p.Kind {
	case WrongValue:
		return 2
	case Unreadable, CutShort, Unbalanced, NoArithmetic:
		return 0
	}
	return 1
}

func right(tree *solver.Expr, target int) Verdict {
	return Verdict{Attempt: true, Expr: tree, Value: new(big.Rat).SetInt64(int64(target))}
}

func (r *reading) judge(hand solver.Hand) Verdict {
	switch tree, crowded := r.solution(hand); {
	case tree != nil:
		return right(tree, hand.Target)
	case crowded:
		return Verdict{Problem: &Problem{Kind: ManyAnswers}}
	}
	return r.explain(hand)
}

// solution returns the tree that a run of steps makes, if it solves the hand and
// all other steps are its working. A list of guesses thus never wins; crowded
// reports that other steps were all that stood in the way.
func (r *reading) solution(hand solver.Hand) (solution *solver.Expr, crowded bool) {
	if r.steps[len(r.steps)-1].faulty() {
		return nil, false
	}
	cards := deal(hand.Numbers)
	for start, first := range r.steps {
		s := search{steps: r.steps, sealed: r.sealed, target: hand.Target, tries: r.tries}
		s.accept = func(tree *solver.Expr, end int) bool {
			solution, crowded = tree, true
			return areWorking(slices.Concat(r.steps[:start], r.steps[end:]), tree)
		}
		if !first.chained && s.from(start, cards) {
			return solution, false
		}
	}
	return nil, crowded
}

// areWorking reports whether each step is talk, or makes a value that tree
// makes on its way.
func areWorking(steps []step, tree *solver.Expr) bool {
	if len(steps) == 0 {
		return true
	}
	made := tree.Steps()
	return !slices.ContainsFunc(steps, func(s step) bool {
		return !s.casual && !slices.ContainsFunc(made, func(m solver.Step) bool { return same(m.Result, s.value) })
	})
}

// handFrom returns the numbers that the steps from start on bring in, up to
// where they have made the target and leave it be.
func (r *reading) handFrom(start, target int) solver.Hand {
	l := ledger{sealed: r.sealed}
	for _, s := range r.steps[start:] {
		done := len(l.table) == 1 && isInt(l.table[0].value, target)
		if done && !s.chained && !slices.Contains(s.forms[0].Numbers(), target) {
			break
		}
		l.play(s)
	}
	hand := solver.Hand{Target: target}
	for _, stray := range l.strays {
		if stray.Op == 0 {
			hand.Numbers = append(hand.Numbers, stray.Number)
		}
	}
	return hand
}
