package dealer

import (
	"slices"
	"sync"
)

// tabled is the most cards whose values are tabulated.
const tabled = 4

// A table lists every value that some number of cards can make.
type table struct {
	hands []cards
	rows  []row
	index map[uint64]int32 // into rows, by the value's key
}

type row struct {
	value   fraction
	entries []entry
}

// An entry is a maker in four bytes.
type entry struct {
	hand uint16 // into the table's hands
	ways ways
}

func (t *table) find(value fraction) []entry {
	if i, ok := t.index[value.key()]; ok {
		return t.rows[i].entries
	}
	return nil
}

// makers unpacks those of the entries that hold no card over highest.
func (t *table) makers(entries []entry, highest int) []maker {
	makers := make([]maker, 0, len(entries))
	for _, e := range entries {
		if hand := t.hands[e.hand]; hand < card(highest+1) {
			makers = append(makers, maker{hand, e.ways})
		}
	}
	return makers
}

// waysOf returns the tally of a hand's ways to make value, starting one if
// need be. Hands must be tallied one after another.
func (t *table) waysOf(hand int, value fraction) *ways {
	i, ok := t.index[value.key()]
	if !ok {
		i = int32(len(t.rows))
		t.index[value.key()] = i
		t.rows = append(t.rows, row{value: value})
	}
	r := &t.rows[i]
	if !ok || r.entries[len(r.entries)-1].hand != uint16(hand) {
		r.entries = append(r.entries, entry{hand: uint16(hand)})
	}
	return &r.entries[len(r.entries)-1].ways
}

// tables holds a table for each count of cards. Only rare targets need them.
var tables = sync.OnceValue(buildTables)

// An outcome is a value that some cards make.
type outcome struct {
	maker
	value fraction
}

func buildTables() *[tabled + 1]table {
	var all [tabled + 1]table
	outcomes := map[cards][]outcome{}
	for size := 1; size <= tabled; size++ {
		t := &all[size]
		t.hands, t.index = allHands(ranks, size), map[uint64]int32{}
		for i, hand := range t.hands {
			if size == 1 {
				t.waysOf(i, fraction{int64(hand.lowest()), 1})
			}
			for _, side := range hand.splits() {
				t.combine(i, outcomes[side], outcomes[hand-side])
			}
		}
		for i, r := range t.rows {
			t.rows[i].entries = slices.Clone(r.entries) // drops the spare room
			if size < tabled {
				for _, m := range t.makers(r.entries, ranks) {
					outcomes[m.cards] = append(outcomes[m.cards], outcome{m, r.value})
				}
			}
		}
	}
	return &all
}

// combine tallies all that a hand makes from the outcomes of its two sides.
func (t *table) combine(hand int, left, right []outcome) {
	for _, a := range left {
		for _, b := range right {
			counts := [...]int{sum: joinings(a.maker, b.maker, sum), product: joinings(a.maker, b.maker, product)}
			for last, value := range a.value.with(b.value) {
				if counts[last] > 0 {
					t.waysOf(hand, value).add(last, counts[last])
				}
			}
		}
	}
}
