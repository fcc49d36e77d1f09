package expr

import (
	"math/big"
	"slices"

	"make24/solver"
)

// A step is a value and the ways it was written. "8/(3-8/3) = 8/(1/3) = 24" is
// one step, and "5×6=30-7=23" is two.
type step struct {
	forms   []*solver.Expr // those with an operation; never empty
	value   *big.Rat       // nil after a division by zero
	chained bool           // it goes on from the step before
	casual  bool           // it may be a date or a score

	falseText  string   // a result stated for it that is not its value
	falseValue *big.Rat // that result, if it is a plain number
}

func (s step) faulty() bool { return s.value == nil || s.falseText != "" }

// steps reads the arithmetic among the clauses, up to the first faulty step.
func (p *parser) steps(cs []clause, hand solver.Hand) ([]step, *Problem) {
	var steps []step
	serious := slices.ContainsFunc(cs, func(c clause) bool { return c.isSerious(hand) })
	first, forms := true, 0
	for _, c := range cs {
		var carried *solver.Expr
		c, goesOn := p.opening(c, first, len(steps) > 0)
		first = first && !c.has(number)
		if goesOn {
			last := steps[len(steps)-1]
			carried = p.seal(new(*last.forms[0]), last.value.RatString())
		} else if t := c.at(0); len(steps) > 0 && t.kind == banned && asProse(t) == word && (!t.soft || t.text == "power") {
			return nil, quoting(NotAllowed, t.text) // "4×6, all squared"
		} else if !c.isArithmetic() {
			continue
		}

		more, problem := p.equation(c.sides(), carried)
		casual := !goesOn && serious && c.isCasual(hand)
		if casual && (problem != nil || more[0].faulty()) {
			continue // 12:00, or a phone number
		}
		if problem != nil {
			return nil, problem
		}
		for _, s := range more {
			if forms += len(s.forms); forms > MaxSteps {
				return nil, &Problem{Kind: TooManySteps, Limit: MaxSteps}
			}
			s.casual = casual
			if steps = append(steps, s); s.faulty() {
				return steps, nil
			}
			p.results = append(p.results, s.value)
		}
	}
	if len(steps) == 0 {
		return nil, &Problem{Kind: NoArithmetic}
	}
	return steps, nil
}

// opening decides what an operator at the start of a clause means. It returns
// the clause without a mere bullet, and whether it goes on from the last step.
// first says that no number came before the clause.
func (p *parser) opening(c clause, first, afterStep bool) (_ clause, goesOn bool) {
	t, rest := c.at(0), c
	rest.tokens = c.tokens[1:]
	if t.kind != operator || !c.has(number) {
		return c, false
	}
	switch alone := rest.isArithmetic(); {
	case t.isDash() && alone && (rest.at(0).spaced || t.text != "-" && c.afterWord):
		// After a word, as in "easy - 4×6", punctuation is the usual thing.
		if p.doubts.other(doubtDash) != c.afterWord {
			return rest, false
		}
	case t.isMinus() && alone && afterStep && p.doubts.other(doubtDash) != slices.ContainsFunc(p.results, isNegative):
		// After a negative result, a minus usually repeats it.
		return c, false
	case !t.isMinus() && t.op != solver.Div && first && !c.afterWord:
		return rest, false
	case afterStep && len(c.tokens) == 2 && c.beforeWord && !t.soft && p.doubts.other(doubtAside): // "+1 for me"
		return c, false
	}
	return c, afterStep
}

func isNegative(r *big.Rat) bool { return r.Sign() < 0 }

// equation reads the sides of one clause, at least one of which has an
// operation. Each side restates the one before, or starts with its result.
func (p *parser) equation(sides []tokens, carried *solver.Expr) ([]step, *Problem) {
	steps := []step{{chained: carried != nil}}
	var lastText string
	for i, side := range sides {
		e, problem := p.parse(side, carried)
		if problem != nil {
			return nil, problem
		}
		carried = nil
		value, err := e.Value()
		_, decimal := p.sealed[e]
		bare := e.Op == 0 || decimal
		s, text := &steps[len(steps)-1], p.source(side)

		switch {
		case err != nil:
			if len(s.forms) == 0 {
				steps = steps[:len(steps)-1]
			}
			return append(steps, step{forms: []*solver.Expr{e}}), nil
		case i == 0 || same(value, s.value):
			s.value = value
			if !bare {
				s.forms = append(s.forms, e)
			}
		case len(s.forms) == 0 && bare:
			return nil, quoting(Unreadable, p.text[side[0].at:])
		case len(s.forms) == 0: // the result came first
			*s = step{forms: []*solver.Expr{e}, value: value, falseText: lastText, falseValue: s.value}
			return steps, nil
		case !bare && startsWith(e, s.value):
			p.results = append(p.results, s.value)
			steps = append(steps, step{forms: []*solver.Expr{e}, value: value, chained: true})
		default:
			if s.falseText = text; bare {
				s.falseValue = value
			}
			return steps, nil
		}
		lastText = text
	}
	return steps, nil
}

// startsWith reports whether the first operand of e is value, written out.
func startsWith(e *solver.Expr, value *big.Rat) bool {
	if literalValue(e) != nil && !value.IsInt() {
		return false
	}
	for e = e.Left; e != nil; e = e.Left {
		if v := literalValue(e); v != nil && same(v, value) {
			return true
		}
	}
	return false
}
