package dealer

// reach returns a set that holds every hand of the order's size that makes its
// target. It works back from the target over the whole deck at once: for each
// value that a few cards can make, and each last step, only one value of the
// remaining cards will do. The set may hold other hands too; the solver decides.
func reach(order Order) map[cards]bool {
	able := map[cards]bool{}
	s := search{tables(), order.Highest}
	s.makers(fraction{int64(order.Target), 1}, order.Cards, func(hand cards) { able[hand] = true })
	return able
}

type search struct {
	tables  [tabled + 1]table
	highest int
}

// makers reports, perhaps more than once, the sets of size cards that make want.
func (s search) makers(want fraction, size int, report func(cards)) {
	if size <= tabled {
		s.tables[size].makers(want, s.highest, report)
		return
	}
	if want.num == 0 { // 0 × anything has no single inverse, so rule out nothing
		for _, hand := range allHands(s.highest, size) {
			report(hand)
		}
		return
	}
	for few := 1; few <= size/2; few++ {
		for _, row := range s.tables[few].rows {
			var parts []cards
			s.makers(row.value, few, func(part cards) { parts = append(parts, part) })
			if len(parts) == 0 {
				continue
			}
			// Each operation is the inverse of another, so the values that
			// want and row.value make are also those that make want with it.
			for rest := range want.with(row.value) {
				s.makers(rest, size-few, func(others cards) {
					for _, part := range parts {
						report(part + others)
					}
				})
			}
		}
	}
}
