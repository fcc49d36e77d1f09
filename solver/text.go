package solver

import (
	"strconv"
	"strings"
)

// appendForm writes a form in its natural order. What adds or multiplies comes
// before what subtracts or divides, so no step is negative, and none is a
// fraction that another order would avoid.
func (s *search) appendForm(text []byte, id int32) []byte {
	f := &s.forms[id]
	if f.op == 0 {
		return strconv.AppendUint(text, uint64(s.cards[f.set.first()]), 10)
	}
	chain := f.op.chain()
	var row row
	s.gather(&row, chain, id, false)
	for i, at := range row.places[:row.count] {
		switch {
		case at&placeInverted != 0:
			text = appendOp(text, chain.inverse())
		case i > 0:
			text = appendOp(text, chain)
		}
		if id := int32(at); s.forms[id].op.additive() {
			text = append(s.appendForm(append(text, '('), id), ')')
		} else {
			text = s.appendForm(text, id)
		}
	}
	return text
}

func appendOp(text []byte, op Op) []byte {
	return append(append(append(text, ' '), op.String()...), ' ')
}

// row holds the parts of a sum or product in the order they are written.
type row struct {
	places [MaxNumbers]uint64
	count  int
}

// A place sorts a part: by these bits, then by its lowest card. The low half
// holds the id of its form.
const (
	placeInverted = 1 << 41
	placeCard     = 1 << 40
)

// gather adds to the row the parts that a form brings to a chain.
func (s *search) gather(r *row, chain Op, id int32, inverted bool) {
	f := &s.forms[id]
	if f.op.chain() == chain {
		s.gather(r, chain, f.left, inverted)
		s.gather(r, chain, f.right, inverted != f.op.inverts())
		return
	}
	place := uint64(f.set.first())<<32 | uint64(id)
	if f.op == 0 {
		place |= placeCard
	}
	if inverted && f.worth != chain.neutral() {
		place |= placeInverted
	}
	i := r.count
	for ; i > 0 && r.places[i-1] > place; i-- {
		r.places[i] = r.places[i-1]
	}
	r.places[i] = place
	r.count++
}

// textReader reads back the text of a solution. A solution keeps only its text,
// because most are printed and never looked into.
type textReader struct{ rest string }

// sum = product { ("+" | "−") product }
func (r *textReader) sum() *Expr { return r.chain(Add, r.product) }

// product = operand { ("×" | "÷") operand }
func (r *textReader) product() *Expr { return r.chain(Mul, r.operand) }

func (r *textReader) chain(chain Op, part func() *Expr) *Expr {
	for e := part(); ; {
		op := chain
		if !r.accept(op.String()) {
			if op = chain.inverse(); !r.accept(op.String()) {
				return e
			}
		}
		e = &Expr{Op: op, Left: e, Right: part()}
	}
}

// operand = number | "(" sum ")"
func (r *textReader) operand() *Expr {
	if r.accept("(") {
		e := r.sum()
		r.accept(")")
		return e
	}
	e := new(Expr)
	for ; r.rest != "" && '0' <= r.rest[0] && r.rest[0] <= '9'; r.rest = r.rest[1:] {
		e.Number = 10*e.Number + int(r.rest[0]-'0')
	}
	return e
}

// accept skips spaces, and then the token if it comes next.
func (r *textReader) accept(token string) (ok bool) {
	r.rest, ok = strings.CutPrefix(strings.TrimLeft(r.rest, " "), token)
	return ok
}
