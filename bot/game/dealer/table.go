package dealer

import (
	"iter"
	"sync"
)

// A fraction is never negative, since signs can always be pushed outward, and
// is not reduced: num + den stays below (MaxTarget + 1) × 14^cards.
type fraction struct{ num, den int64 }

// key is the same for equal fractions, as division rounds correctly.
func (f fraction) key() float64 { return float64(f.num) / float64(f.den) }

// with yields what one operation makes of f and g.
func (f fraction) with(g fraction) iter.Seq[fraction] {
	return func(yield func(fraction) bool) {
		a, b, den := f.num*g.den, g.num*f.den, f.den*g.den
		for _, made := range [...]fraction{{a + b, den}, {max(a-b, b-a), den}, {f.num * g.num, den}, {a, b}, {b, a}} {
			if made.den != 0 && !yield(made) {
				return
			}
		}
	}
}

// tabled is the most cards whose values are tabulated.
const tabled = 4

// A table lists every value that some number of cards can make.
type table struct {
	hands []cards
	rows  []row
	index map[float64]int32 // into rows, by key
}

type row struct {
	value  fraction
	makers []uint16 // into hands
}

// makers reports the hands, of cards up to highest, that make value.
func (t *table) makers(value fraction, highest int, report func(cards)) {
	i, ok := t.index[value.key()]
	if !ok {
		return
	}
	for _, maker := range t.rows[i].makers {
		if hand := t.hands[maker]; hand < card(highest+1) {
			report(hand)
		}
	}
}

// add notes that the hand with this index makes value, and reports whether
// that is new. Hands must be added one after another.
func (t *table) add(hand int, value fraction) bool {
	i, ok := t.index[value.key()]
	if !ok {
		i = int32(len(t.rows))
		t.index[value.key()] = i
		t.rows = append(t.rows, row{value: value})
	}
	r := &t.rows[i]
	if ok && r.makers[len(r.makers)-1] == uint16(hand) {
		return false
	}
	r.makers = append(r.makers, uint16(hand))
	return true
}

// tables holds a table for each count of cards. Only rare targets need them.
var tables = sync.OnceValue(func() (tables [tabled + 1]table) {
	values := map[cards][]fraction{}
	for size := 1; size <= tabled; size++ {
		t := table{hands: allHands(ranks, size), index: map[float64]int32{}}
		for i, hand := range t.hands {
			add := func(value fraction) {
				if t.add(i, value) && size < tabled {
					values[hand] = append(values[hand], value)
				}
			}
			if size == 1 {
				add(fraction{int64(hand.numbers()[0]), 1})
			}
			for _, part := range hand.smallerParts() {
				others := values[hand-part]
				for _, f := range values[part] {
					for _, g := range others {
						for value := range f.with(g) {
							add(value)
						}
					}
				}
			}
		}
		tables[size] = t
	}
	return tables
})
