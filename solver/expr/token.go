package expr

import (
	"slices"

	"make24/solver"
)

type tokenKind byte

const (
	stop     tokenKind = iota // punctuation, an emoji, "then", or the edge of the text
	word                      // prose
	number                    // worth num/den
	operator                  // one of the four
	equals
	opening
	closing
	banned  // an operator outside the four
	unknown // mathematical, but no more is known
	stars   // times, a power or emphasis, until settled
	colon   // division or punctuation, until settled
	bang    // a factorial or excitement, until settled
)

type token struct {
	text     string
	at       int // where text starts in the cleaned message
	num, den int // den is 0 for a number with too many digits
	kind     tokenKind
	op       solver.Op
	spaced   bool // a space comes before it
	soft     bool // it has this kind only beside arithmetic, like "x", "a" and "is"
}

func (t token) endsOperand() bool   { return t.kind == number || t.kind == closing }
func (t token) startsOperand() bool { return t.kind == number || t.kind == opening }
func (t token) isMinus() bool       { return t.kind == operator && t.op == solver.Sub }
func (t token) separates() bool     { return t.kind == stop || t.kind == word }

// isDash tells a minus that could be punctuation from "−" and "minus".
func (t token) isDash() bool {
	return t.isMinus() && (t.text == "-" || t.text == "–" || t.text == "—")
}

type tokens []token

// at returns token i, or a stop beyond either end.
func (ts tokens) at(i int) token {
	if i < 0 || i >= len(ts) {
		return token{kind: stop, spaced: true}
	}
	return ts[i]
}

// operandAt reports whether an operand, perhaps a negative one, starts at i.
func (ts tokens) operandAt(i int) bool {
	return ts.at(i).startsOperand() || ts.at(i).isMinus() && ts.at(i+1).startsOperand()
}

func (ts tokens) has(kind tokenKind) bool {
	return slices.ContainsFunc(ts, func(t token) bool { return t.kind == kind })
}

// A doubt is a kind of text that honestly reads two ways. An answer is right if
// it is right under some choice for each kind, made once for the whole message.
type doubt byte

const (
	// Is the 2 of "round 2: 4×6" or the 3 of "4×6 :3" part of the arithmetic?
	doubtAside doubt = 1 << iota
	// Does a dash before a step subtract, negate or punctuate?
	doubtDash
	// Is "4,8" two numbers or one?
	doubtComma
	// After a step that made 1/3, does "8 ÷ 1/3" divide by that result?
	doubtFraction

	allDoubts = doubtFraction<<1 - 1
)

// doubts holds the choices of one reading, and notes which of them mattered.
type doubts struct{ taken, met doubt }

// other reports whether this reading takes the less usual side of d.
func (ds *doubts) other(d doubt) bool {
	ds.met |= d
	return ds.taken&d != 0
}
