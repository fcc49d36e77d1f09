package solver

import (
	"cmp"
	"math"
	"math/bits"
)

// fraction is a value that is not negative, and as a rule not in lowest terms.
// A den of 0 marks a division by zero.
//
// For any expression over numbers aᵢ, num + den is at most the product of
// (aᵢ + 1). Within the limits that is 10¹² for four cards, and 10¹⁸ for six
// cards or for four cards and the target.
type fraction struct{ num, den int64 }

const (
	// maxWanted is above the size of any value of four cards, and of any value
	// worked back from the target through two cards.
	maxWanted = 1 << 40
	// maxExact is the size up to which a float64 holds every whole number.
	maxExact = 1 << 53
)

func (f fraction) size() int64 { return f.num + f.den }

func (f fraction) isWhole() bool { return f.den == 1 || f.num%f.den == 0 }

// compare orders fractions exactly, in 128 bits.
func (f fraction) compare(g fraction) int {
	fHigh, fLow := bits.Mul64(uint64(f.num), uint64(g.den))
	gHigh, gLow := bits.Mul64(uint64(g.num), uint64(f.den))
	return cmp.Or(cmp.Compare(fHigh, gHigh), cmp.Compare(fLow, gLow))
}

func (f fraction) equal(g fraction) bool {
	fHigh, fLow := bits.Mul64(uint64(f.num), uint64(g.den))
	gHigh, gLow := bits.Mul64(uint64(g.num), uint64(f.den))
	return fLow == gLow && fHigh == gHigh
}

func (f fraction) lowestTerms() fraction {
	a, b := f.num, f.den
	for b != 0 {
		a, b = b, a%b
	}
	return fraction{f.num / a, f.den / a}
}

// hash mixes the value with the subset that makes it. It is the same for equal
// fractions up to maxExact in size, because float division rounds the true
// quotient. That spares a gcd at each step.
func (f fraction) hash(set subset) uint64 {
	return scatter(math.Float64bits(float64(f.num)/float64(f.den))>>28 + uint64(set))
}

// combine gives every value that a and b make; the gap is the larger less the
// smaller. Each of these undoes another, so they are also the values that make
// a together with b.
func combine(a, b fraction) (sum, gap, product, aOverB, bOverA fraction) {
	x, y, den := a.num*b.den, b.num*a.den, a.den*b.den
	return fraction{x + y, den}, fraction{max(x-y, y-x), den}, fraction{a.num * b.num, den}, fraction{x, y}, fraction{y, x}
}

// apply computes f op g, with no sign.
func (f fraction) apply(op Op, g fraction) fraction {
	sum, gap, product, quotient, _ := combine(f, g)
	return [...]fraction{Add: sum, Sub: gap, Mul: product, Div: quotient}[op]
}
