package game

import (
	"math/big"
	"slices"

	"make24/solver"
)

// Keypad is a hand being merged two cards at a time. Its whole state is the
// keys pressed so far, which are few enough to ride in a button's ID: a digit
// for the card in that position, and one of "pmtd" for + − × ÷.
type Keypad struct {
	Keys   string
	Cards  []KeypadCard
	Merges []solver.Step
	Chosen int       // the position of the first card of the next merge, or -1
	Op     solver.Op // its operator, or 0
}

// KeypadCard is a dealt card, or the result of a merge.
type KeypadCard struct {
	Expr  *solver.Expr
	Value *big.Rat
}

// KeypadOps are the operators, in the order of opKeys.
var KeypadOps = [...]solver.Op{solver.Add, solver.Sub, solver.Mul, solver.Div}

const opKeys = "pmtd"

// CardKey is the key for the card at a position.
func CardKey(position int) byte { return '0' + byte(position) }

// OpKey is the key for an operator.
func OpKey(op solver.Op) byte { return opKeys[slices.Index(KeypadOps[:], op)] }

// NewKeypad replays keys on a hand, passing over any that do nothing.
func NewKeypad(cards []int, keys string) Keypad {
	k := Keypad{Chosen: -1}
	for _, n := range cards {
		k.Cards = append(k.Cards, KeypadCard{&solver.Expr{Number: n}, big.NewRat(int64(n), 1)})
	}
	for _, key := range []byte(keys) {
		k, _ = k.Press(key)
	}
	return k
}

// Press returns the keypad after a key, and whether that key can be pressed.
func (k Keypad) Press(key byte) (Keypad, bool) {
	if len(k.Cards) == 1 {
		return k, false
	}
	merged := k.Keys[:3*len(k.Merges)]
	if i := slices.Index([]byte(opKeys), key); i >= 0 {
		if k.Chosen < 0 {
			return k, false
		}
		k.Keys, k.Op = merged+string([]byte{CardKey(k.Chosen), key}), KeypadOps[i]
		return k, true
	}
	position := int(key - '0')
	switch {
	case position >= len(k.Cards), position == k.Chosen && k.Op != 0:
		return k, false
	case k.Op == 0:
		k.Keys, k.Chosen = merged+string(key), position
		return k, true
	}
	return k.merge(position)
}

// merge puts the result where the second card was, and leaves it chosen,
// since it is most often the next card wanted.
func (k Keypad) merge(second int) (Keypad, bool) {
	tree := &solver.Expr{Op: k.Op, Left: k.Cards[k.Chosen].Expr, Right: k.Cards[second].Expr}
	value, err := tree.Value()
	if err != nil {
		return k, false
	}
	step := solver.Step{Left: k.Cards[k.Chosen].Value, Op: k.Op, Right: k.Cards[second].Value, Result: value}
	cards := slices.Clone(k.Cards)
	cards[second] = KeypadCard{tree, value}
	next := Keypad{
		Keys:   k.Keys + string(CardKey(second)),
		Cards:  slices.Delete(cards, k.Chosen, k.Chosen+1),
		Merges: append(slices.Clip(k.Merges), step),
		Chosen: second,
	}
	if k.Chosen < second {
		next.Chosen--
	}
	return next, true
}

// Undo is the keys without the merge being made, or else without the last one.
func (k Keypad) Undo() string {
	merged := 3 * len(k.Merges)
	if len(k.Keys) == merged {
		merged = max(merged-3, 0)
	}
	return k.Keys[:merged]
}

// Answer is the expression made, once every card has been merged.
func (k Keypad) Answer() (string, bool) { return k.Cards[0].Expr.String(), len(k.Cards) == 1 }
