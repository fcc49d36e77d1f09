package dealer

import (
	"iter"
	"math"
)

// A fraction is never negative, since signs can always be pushed outward, and
// is not reduced: num + den stays below (MaxTarget + 1) × 14^cards.
type fraction struct{ num, den int64 }

// key is the same for equal fractions, as division rounds correctly, and
// grows with their value.
func (f fraction) key() uint64 { return math.Float64bits(float64(f.num) / float64(f.den)) }

// A chain is the kind of an expression's last step.
type chain int

const (
	sum     chain = iota // + or −
	product              // × or ÷
)

// with yields what each operation makes of f and g.
func (f fraction) with(g fraction) iter.Seq2[chain, fraction] {
	return func(yield func(chain, fraction) bool) {
		a, b, den := f.num*g.den, g.num*f.den, f.den*g.den
		_ = yield(sum, fraction{a + b, den}) &&
			yield(sum, fraction{max(a-b, b-a), den}) &&
			yield(product, fraction{f.num * g.num, den}) &&
			(b == 0 || yield(product, fraction{a, b})) &&
			(a == 0 || yield(product, fraction{b, a}))
	}
}
