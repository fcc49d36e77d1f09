package expr

import (
	"math/big"
	"slices"
	"strconv"

	"make24/solver"
)

// A piece is a card, or a step's result with the tree of cards that made it.
type piece struct {
	tree  *solver.Expr
	value *big.Rat
}

func (p piece) isCard() bool { return p.tree.Op == 0 }

// A table holds the pieces not yet used, cards first. A step takes its operands
// off the table and puts its result on, so no card or result can count twice,
// and a table with one piece left holds a tree of exactly the hand.
type table []piece

func deal(cards []int) table {
	t := make(table, len(cards))
	for i, n := range cards {
		t[i] = piece{&solver.Expr{Number: n}, new(big.Rat).SetInt64(int64(n))}
	}
	return t
}

// without returns a copy that lacks piece i.
func (t table) without(i int) table { return slices.Concat(t[:i], t[i+1:]) }

// with returns a copy that also holds p.
func (t table) with(p piece) table { return append(slices.Clip(t), p) }

// find returns the piece that e stands for, or -1. Pieces of equal value are
// interchangeable, so taking the newest or the oldest only changes how the
// answer is shown.
func (t table) find(e *solver.Expr, sealed, newest bool) int {
	var value *big.Rat
	if sealed {
		value, _ = e.Value()
	} else if e.Op != 0 {
		value = literalValue(e)
	}
	if value == nil && e.Op != 0 {
		return -1
	}
	found := -1
	for i, p := range t {
		if e.Op == 0 && isInt(p.value, e.Number) || e.Op != 0 && same(p.value, value) {
			if found = i; !newest {
				break
			}
		}
	}
	return found
}

// maxTries bounds the search for one message. Honest answers need a few dozen tries.
const maxTries = 4000

// search looks for a way to play steps that leaves only the target on the table.
// Its choices are which forms of a step use pieces and which only restate, and
// whether 8/3 or −2 is an earlier result or is worked out here.
type search struct {
	steps  []step
	sealed map[*solver.Expr]string
	target int
	tries  *int
	// accept is given each tree found, and the index of the step after its last.
	accept func(tree *solver.Expr, end int) bool
}

// from plays the steps from i on, and reports whether a tree was accepted.
func (s *search) from(i int, t table) bool {
	over := i == len(s.steps)
	if len(t) == 1 && !t[0].isCard() && (over || !s.steps[i].chained) {
		return isInt(t[0].value, s.target) && s.accept(t[0].tree, i)
	}
	return !over && s.play(i, s.steps[i].forms, false, t)
}

// play uses at least one of step i's forms, of which these are left.
func (s *search) play(i int, forms []*solver.Expr, played bool, t table) bool {
	if len(forms) == 0 {
		return played && s.from(i+1, t)
	}
	goesOn := played || s.steps[i].chained
	return s.bind(forms[0], t, goesOn, func(tree *solver.Expr, rest table) bool {
		return s.play(i, forms[1:], true, rest.with(piece{tree, s.steps[i].value}))
	}) || s.play(i, forms[1:], played, t)
}

// bind calls then with each way to take e's operands off the table, until one succeeds.
func (s *search) bind(e *solver.Expr, t table, newest bool, then func(*solver.Expr, table) bool) bool {
	if *s.tries++; *s.tries > maxTries {
		return false
	}
	if e == nil {
		return then(nil, t)
	}
	_, sealed := s.sealed[e]
	if i := t.find(e, sealed, newest); i >= 0 && then(t[i].tree, t.without(i)) {
		return true
	}
	if e.Op == 0 || sealed {
		return false
	}
	return s.bind(e.Left, t, newest, func(left *solver.Expr, t table) bool {
		return s.bind(e.Right, t, false, func(right *solver.Expr, t table) bool {
			return then(&solver.Expr{Op: e.Op, Left: left, Right: right}, t)
		})
	})
}

// ledger plays steps in the plainest way and never gives up: a number that is
// not on the table is noted and stays in the tree. It explains wrong answers,
// and finds the hand of an answer that came without one.
type ledger struct {
	table  table
	sealed map[*solver.Expr]string
	strays []*solver.Expr
}

// play puts the step's result on the table.
func (l *ledger) play(s step) {
	// Of "4×6 = (1+3)×(2+4) = 24×1" it plays the second, then the third.
	main := s.forms[0]
	var rest []*solver.Expr
	for _, e := range s.forms[1:] {
		if startsWith(e, s.value) {
			rest = append(rest, e)
		} else if !s.chained && len(e.Numbers()) > len(main.Numbers()) {
			main = e
		}
	}
	for _, e := range append([]*solver.Expr{main}, rest...) {
		tree := l.take(e)
		l.table = append(l.table, piece{tree, s.value})
	}
}

func (l *ledger) take(e *solver.Expr) *solver.Expr {
	if e == nil {
		return nil
	}
	_, sealed := l.sealed[e]
	if i := l.table.find(e, sealed, true); i >= 0 {
		tree := l.table[i].tree
		l.table = slices.Delete(l.table, i, i+1)
		return tree
	}
	if e.Op == 0 || sealed {
		l.strays = append(l.strays, e)
		return e
	}
	return &solver.Expr{Op: e.Op, Left: l.take(e.Left), Right: l.take(e.Right)}
}

// text writes a stray as it was typed.
func (l *ledger) text(stray *solver.Expr) string {
	if text, ok := l.sealed[stray]; ok {
		return text
	}
	return strconv.Itoa(stray.Number)
}
