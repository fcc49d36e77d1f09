package expr

import (
	"slices"

	"make24/solver"
)

// isAttempt reports whether a message in a channel deserves a verdict: it is all
// arithmetic, or holds arithmetic on just the hand's cards.
func isAttempt(cs []clause, hasProse bool, hand solver.Hand) bool {
	onCards := func(side tokens) bool {
		matched, onlyCards := side.match(hand.Numbers)
		// One card twice is "my 4x4"; more often, it is a try.
		return onlyCards && (matched >= 2 || len(side) >= 5) && side.isArithmetic()
	}
	return slices.ContainsFunc(cs, func(c clause) bool {
		return c.isSerious(hand) && (!hasProse || slices.ContainsFunc(c.sides(), onCards))
	})
}

func (c clause) isSerious(hand solver.Hand) bool { return c.isArithmetic() && !c.isCasual(hand) }

// isCasual reports whether the clause is more likely a date, time, score, range,
// size or phone number than a sum: it has the shape of one, and few of the cards.
func (c clause) isCasual(hand solver.Hand) bool {
	if !c.hasCasualShape() {
		return false
	}
	enough := min(3, len(hand.Numbers))
	switch a, sign, b := c.at(0), c.at(1), c.at(2); {
	case len(c.tokens) == 3 && !c.inProse() && (sign.isDash() && a.num-b.num == hand.Target || sign.text == "/" && a.num == b.num*hand.Target):
		return false
	case len(c.tokens) == 5 && sign.text == c.at(3).text: // 1/2/12
		enough = len(hand.Numbers)
	}
	matched, _ := c.match(hand.Numbers)
	return matched < enough
}

func (c clause) inProse() bool { return c.afterWord || c.beforeWord }

// hasCasualShape reports whether the clause joins plain numbers with - / and : only.
func (c clause) hasCasualShape() bool {
	var dash, slash, clock, spaced bool
	for i, t := range c.tokens {
		before, after := c.at(i-1), c.at(i+1)
		switch {
		case t.kind == equals, t.kind == banned && t.text != "%":
			return false
		case t.kind != operator, t.op == solver.Add && i == 0: // a dialling code
			continue
		case before.kind == closing && c.at(i-3).kind != opening, after.kind == opening && c.at(i+3).kind != closing:
			return false
		case t.isDash():
			dash = true
		case t.text == "/":
			slash = true
		case t.text == ":":
			clock = true
		case t.text != "x" || before.num < 100 || after.num < 100: // not 1920x1080
			return false
		}
		spaced = spaced || t.spaced && i > 0
	}
	// With no words around them, "8 - 3" and "12/2-5" are sums.
	return c.inProse() || clock && len(c.tokens) > 3 || !spaced && (!dash || !slash)
}

// match counts the cards that appear, and reports whether no other number does.
func (ts tokens) match(cards []int) (matched int, onlyCards bool) {
	left := slices.Clone(cards)
	onlyCards = true
	for _, t := range ts {
		if t.kind != number {
			continue
		}
		padded := len(t.text) > 1 && t.text[0] == '0' // as in 2027-01-02
		if t.den != 1 || padded || !slices.Contains(cards, t.num) {
			onlyCards = false
		} else if i := slices.Index(left, t.num); i >= 0 {
			left = slices.Delete(left, i, i+1)
		}
	}
	return len(cards) - len(left), onlyCards
}
