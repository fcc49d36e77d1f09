package rating

// A Term is a card, or a sum or product of terms in no particular grouping.
type Term struct {
	value    ratio
	parts    []Term
	product  bool
	inverted bool // subtracted or divided by, in the term that holds it
	fraction bool // some step, as written, is not a whole number
}

// Card is the term of a single number.
func Card(number int) Term { return Term{value: ratio{float64(number), 1}} }

// Join adds or multiplies t by other, or if invert is set subtracts or divides.
// The result takes over t's parts.
func (t Term) Join(product, invert bool, other Term) Term {
	joined := Term{value: t.value.join(product, invert, other.value), parts: t.parts, product: product}
	joined.fraction = t.fraction || other.fraction || !whole(joined.value.float())
	if t.parts == nil || t.product != product {
		joined.parts = append(make([]Term, 0, 3), t)
	}
	other.inverted = invert
	joined.parts = append(joined.parts, other)
	return joined
}

// A ratio is exact: within the solver's limits both sides are whole numbers below 2⁵³.
type ratio struct{ num, den float64 }

func (r ratio) float() float64 { return r.num / r.den }

func (r ratio) join(product, invert bool, other ratio) ratio {
	if invert {
		other = other.inverse(product)
	}
	if product {
		return ratio{r.num * other.num, r.den * other.den}
	}
	return ratio{r.num*other.den + other.num*r.den, r.den * other.den}
}

func (r ratio) inverse(product bool) ratio {
	if product {
		return ratio{r.den, r.num}
	}
	return ratio{-r.num, r.den}
}

func whole(v float64) bool { return v == float64(int64(v)) }
