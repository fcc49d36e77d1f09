package expr

import (
	"math/big"
	"slices"

	"make24/solver"
)

// Parse reads one expression over whole numbers, such as the solver's own
// output. It takes the signs and wrappers that [Judge] does, but no prose,
// steps or stated result. Its errors are of type *[Problem].
func Parse(text string) (*solver.Expr, error) {
	if _, cut := firstRunes(text, MaxLength); cut {
		return nil, &Problem{Kind: TooLong, Limit: MaxLength}
	}
	p := parser{text: clean(text), doubts: new(doubts)}
	ts := slices.DeleteFunc(settle(scan(p.text, p.doubts), p.doubts), func(t token) bool { return t.text == "\n" })
	if !ts.has(number) {
		return nil, &Problem{Kind: NoArithmetic}
	}
	e, problem := p.parse(ts, nil)
	if problem != nil {
		return nil, problem
	}
	if i := slices.IndexFunc(ts, func(t token) bool { return t.den > 1 }); i >= 0 {
		return nil, quoting(NotWhole, ts[i].text)
	}
	return e, nil
}

// parser turns the sides of one message's equations into trees.
type parser struct {
	text   string
	doubts *doubts
	// results holds the values of the steps so far.
	results []*big.Rat
	// sealed holds the parts that can only stand for an earlier result, with their
	// text. The decimal 0.2 is the tree 1 ÷ 5, but must never use those two cards.
	sealed map[*solver.Expr]string

	tokens  tokens
	pos     int
	carried *solver.Expr // the first operand, when the tokens start with an operator
	problem *Problem     // the first one met; the trees mean nothing after it
}

// parse reads all of ts as one expression, which starts with carried if that is not nil.
func (p *parser) parse(ts tokens, carried *solver.Expr) (*solver.Expr, *Problem) {
	if i := slices.IndexFunc(ts, func(t token) bool { return t.kind == banned }); i >= 0 {
		return nil, quoting(NotAllowed, ts[i].text)
	}
	p.tokens, p.pos, p.carried, p.problem = ts, 0, carried, nil
	e := p.sum(0)
	if t := p.peek(); t.kind == closing {
		p.failAt(Unbalanced, t)
	} else if p.pos < len(ts) {
		p.failAt(Unreadable, t)
	}
	return e, p.problem
}

func (p *parser) peek() token { return p.tokens.at(p.pos) }

func (p *parser) next() token {
	p.pos++
	return p.tokens.at(p.pos - 1)
}

func (p *parser) fail(problem *Problem) {
	if p.problem == nil {
		p.problem = problem
	}
	p.pos = len(p.tokens)
}

func (p *parser) failAt(kind Kind, t token) { p.fail(quoting(kind, p.text[t.at:])) }

// source returns the text of ts, which is not empty.
func (p *parser) source(ts tokens) string {
	last := ts[len(ts)-1]
	return p.text[ts[0].at : last.at+len(last.text)]
}

func (p *parser) seal(e *solver.Expr, text string) *solver.Expr {
	if p.sealed == nil {
		p.sealed = map[*solver.Expr]string{}
	}
	p.sealed[e] = text
	return e
}

// sum = product { ("+" | "−") product }
func (p *parser) sum(depth int) *solver.Expr {
	e := p.product(depth)
	for p.peek().kind == operator {
		e = &solver.Expr{Op: p.next().op, Left: e, Right: p.product(depth)}
	}
	return e
}

// product = factor { ["×" | "÷"] factor }
//
// Times is implied beside a bracket, and ranks like any other: 6/2(1+2) is 9.
func (p *parser) product(depth int) *solver.Expr {
	e := p.factor(depth)
	for {
		op := solver.Mul
		switch t := p.peek(); {
		case t.kind == operator && (t.op == solver.Mul || t.op == solver.Div):
			op = p.next().op
		case t.kind == opening, t.kind == number && p.tokens.at(p.pos-1).kind == closing:
		default:
			return e
		}
		right := p.earlierFraction(op)
		if right == nil {
			right = p.factor(depth)
		}
		e = &solver.Expr{Op: op, Left: e, Right: right}
	}
}

// earlierFraction reads the 1/3 of "8 ÷ 1/3" as one operand of op, if an earlier
// step made it. Otherwise it returns nil.
func (p *parser) earlierFraction(op solver.Op) *solver.Expr {
	top, slash, bottom := p.peek(), p.tokens.at(p.pos+1), p.tokens.at(p.pos+2)
	if len(p.results) == 0 || top.den != 1 || slash.text != "/" || slash.spaced && op == solver.Div && !top.spaced || bottom.den != 1 {
		return nil
	}
	e := quotient(top.num, bottom.num)
	value := literalValue(e)
	if value == nil || !slices.ContainsFunc(p.results, func(r *big.Rat) bool { return same(r, value) }) || p.doubts.other(doubtFraction) {
		return nil
	}
	p.pos += 3
	return p.seal(e, p.source(p.tokens[p.pos-3:p.pos]))
}

// factor = number | ("−" | "+") factor | "(" sum ")"
func (p *parser) factor(depth int) *solver.Expr {
	if e := p.carried; e != nil {
		p.carried = nil
		return e
	}
	switch t := p.next(); {
	case depth > MaxDepth:
		p.fail(&Problem{Kind: TooDeep, Limit: MaxDepth})
	case p.pos > len(p.tokens):
		p.fail(quoting(CutShort, p.source(p.tokens[max(0, len(p.tokens)-4):])))
	case t.kind == number && t.den == 0:
		p.fail(&Problem{Kind: TooManyDigits, Limit: MaxDigits})
	case t.kind == number && t.den == 1:
		return &solver.Expr{Number: t.num}
	case t.kind == number:
		value := big.NewRat(int64(t.num), int64(t.den))
		return p.seal(quotient(int(value.Num().Int64()), int(value.Denom().Int64())), t.text)
	case t.isMinus():
		return &solver.Expr{Op: solver.Sub, Right: p.factor(depth + 1)}
	case t.kind == operator && t.op == solver.Add && p.pos > 1: // at the start, it would hide the y of "y + 4×6"
		return p.factor(depth + 1)
	case t.kind == opening:
		e := p.sum(depth + 1)
		if end := p.next(); p.pos > len(p.tokens) {
			p.failAt(Unbalanced, t)
		} else if end.kind != closing {
			p.failAt(Unreadable, end)
		}
		return e
	default:
		p.failAt(Unreadable, t)
	}
	return nil
}

func quotient(top, bottom int) *solver.Expr {
	return &solver.Expr{Op: solver.Div, Left: &solver.Expr{Number: top}, Right: &solver.Expr{Number: bottom}}
}

// literalValue returns the value of e if e is how a result is written: 4, −4,
// 8/3 or −8/3, but not 8/2. Otherwise it returns nil.
func literalValue(e *solver.Expr) *big.Rat {
	unsigned := func(e *solver.Expr) *solver.Expr {
		if e.Op == solver.Sub && e.Left == nil {
			return e.Right
		}
		return e
	}
	body := unsigned(e)
	fraction := body.Op == solver.Div && unsigned(body.Left).Op == 0 && body.Right.Op == 0
	if body.Op != 0 && !fraction {
		return nil
	}
	value, err := e.Value()
	if err != nil || fraction && value.IsInt() {
		return nil
	}
	return value
}

// same is a == b. Unlike Cmp, it multiplies nothing.
func same(a, b *big.Rat) bool {
	return a.Num().Cmp(b.Num()) == 0 && a.IsInt() == b.IsInt() && (a.IsInt() || a.Denom().Cmp(b.Denom()) == 0)
}

func isInt(r *big.Rat, n int) bool {
	return r.IsInt() && r.Num().IsInt64() && r.Num().Int64() == int64(n)
}
