package solver

// values gives a goal for each value of a listed subset.
func (s *search) values(set subset) []goal {
	return s.goals[s.listed[set].from:s.listed[set].to]
}

// listValues lists every value of each subset of up to most cards.
func (s *search) listValues(most int) {
	for _, set := range s.all {
		if set.size() > most {
			continue
		}
		from := len(s.goals)
		if set.size() == 1 {
			s.addCard(set)
		}
		for _, cut := range s.splits(set) {
			for _, a := range s.values(cut.small) {
				for _, b := range s.values(cut.large) {
					s.listCombined(set, a.value, b.value)
				}
			}
		}
		s.listed[set] = span{int32(from), int32(len(s.goals))}
	}
}

func (s *search) listCombined(set subset, a, b fraction) {
	sum, gap, product, aOverB, bOverA := combine(a, b)
	for _, value := range [...]fraction{sum, gap, product, aOverB, bOverA} {
		switch {
		case value.den == 0:
		case set.size() == 2:
			s.addGoal(set, value) // two cards repeat a value too seldom to look for it
		default:
			s.goal(set, value)
		}
	}
}

// fillFilter adds the listed values to the filter, and the values of the subsets
// just over half the hand, which are too many to be worth listing.
func (s *search) fillFilter() {
	// Fewer than one bit in a hundred is set.
	words := [...]int{2: 8, 3: 64, 4: 1 << 10, 5: 1 << 12, 6: 1 << 16, 7: 1 << 17}
	f := zeroed(s.filter, words[len(s.cards)])
	s.filter, s.filtered = f, overHalf(len(s.cards))
	for _, g := range s.goals {
		f.add(g.value.hash(g.set))
	}
	for _, set := range s.all {
		if set.size() != s.filtered {
			continue
		}
		for _, cut := range s.splits(set) {
			small, large := s.values(cut.small), s.values(cut.large)
			for i := range small {
				for j := range large {
					sum, gap, product, aOverB, bOverA := combine(small[i].value, large[j].value)
					f.add(sum.hash(set))
					f.add(gap.hash(set))
					f.add(product.hash(set))
					f.add(aOverB.hash(set))
					f.add(bOverA.hash(set))
				}
			}
		}
	}
}
