package dealer

// reach finds, over the whole deck at once, the hands that make an order's
// target, and bounds how many different solutions each has. Any hand that it
// leaves out has none; the solver has the last word on the others.
func reach(order Order) map[cards]ways {
	return search{tables(), order.Highest}.workBack(fraction{int64(order.Target), 1}, order.Cards)
}

type search struct {
	tables  *[tabled + 1]table
	highest int
}

// makers lists the sets of size cards that make want.
func (s search) makers(want fraction, size int) []maker {
	if size <= tabled {
		t := &s.tables[size]
		return t.makers(t.find(want), s.highest)
	}
	var makers []maker
	for hand, w := range s.workBack(want, size) {
		makers = append(makers, maker{hand, w})
	}
	return makers
}

// workBack splits size cards in two. For each value of the smaller side and
// each last step, only one value of the other side makes want.
func (s search) workBack(want fraction, size int) map[cards]ways {
	found := map[cards]ways{}
	if want.num == 0 { // 0 × anything has no single inverse, so rule out nothing
		for _, hand := range allHands(s.highest, size) {
			found[hand] = ways{many, many}
		}
		return found
	}
	for few := 1; few <= size/2; few++ {
		t, even := &s.tables[few], 2*few == size
		for _, row := range t.rows {
			// Each operation undoes another, so the values that want and
			// row.value make are also those that make want with row.value.
			for last, rest := range want.with(row.value) {
				if last == product && rest.num == 0 { // but nothing undoes × 0
					continue
				}
				if even && rest.key() < row.value.key() { // met from the other side
					continue
				}
				if others := s.makers(rest, size-few); len(others) > 0 {
					parts := t.makers(row.entries, s.highest)
					pair(found, parts, others, last)
					if rest.num == 0 { // it may be added or subtracted
						pair(found, parts, others, last)
					}
				}
			}
		}
	}
	return found
}

// pair tallies each of these makers joined to each of those.
func pair(found map[cards]ways, these, those []maker, last chain) {
	for _, a := range these {
		for _, b := range those {
			if count := joinings(a, b, last); count > 0 {
				w := found[a.cards+b.cards]
				w.add(last, count)
				found[a.cards+b.cards] = w
			}
		}
	}
}
