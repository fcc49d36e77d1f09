package solver

import (
	"context"
	"sync"
)

// search finds the ways in which subsets of a hand make values.
//
// It lists the values of the subsets that hold up to half of the cards. To make
// a value from a subset, it cuts the subset in two, takes each listed value of
// the small side, and asks the large side for the one value that each operation
// needs. Filters turn away nearly all such questions at once, and expressions
// are built only where the answer is yes.
type search struct {
	ctx context.Context
	subsets

	goals   []goal
	index   index                   // of goals
	listed  [1 << MaxNumbers]span   // the goals that hold each value of a small subset
	filters [1 << MaxNumbers]filter // the values that each subset may make
	words   []uint64                // the memory of the filters
	links   []link                  // a stack: the links of each goal being worked on

	forms  []form
	shapes shapes

	order []uint64
	text  []byte
}

// goal is a value that is wanted of a subset.
type goal struct {
	value fraction
	forms span // the different ways to make it, once done
	set   subset
	done  bool
}

// link is a way to reach a goal: any of the left forms, op, any of the right.
type link struct {
	left, right span
	op          Op
}

// searches recycles the memory of searches, never their findings. A four-card
// search would take longer to allocate than to run.
var searches = sync.Pool{New: func() any { return new(search) }}

// newSearch prepares a search that lists the subsets of up to listed cards,
// which must be at least half of them.
func newSearch(ctx context.Context, numbers []int, listed int) *search {
	s := searches.Get().(*search)
	s.ctx = ctx
	s.subsets.reset(numbers)
	s.goals, s.forms = s.goals[:0], s.forms[:0]
	slots := 2 << (len(numbers) * 3 / 2)
	s.index.reset(slots)
	s.shapes.reset(slots)
	s.listValues(listed)
	s.fillFilters(overHalf(len(numbers)))
	return s
}

// overHalf gives the size of a subset just over half of count cards, or else
// one short of them all.
func overHalf(count int) int { return min(count/2+1, count-1) }

func (s *search) release() {
	s.ctx = nil
	searches.Put(s)
}

// goal gives the id of the goal to make value from set, which it adds if new.
func (s *search) goal(set subset, value fraction) int32 {
	next := int32(len(s.goals))
	id := s.index.intern(value.hash()+scatter(uint64(set)), next, func(id int32) bool {
		return s.goals[id].set == set && s.goals[id].value.equal(value)
	})
	if id == next {
		s.goals = append(s.goals, goal{value: value, set: set})
	}
	return id
}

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
					for _, value := range combine(a.value, b.value) {
						if value.den != 0 {
							s.goal(set, value)
						}
					}
				}
			}
		}
		s.listed[set] = span{int32(from), int32(len(s.goals))}
	}
}

// fillFilters gives each subset of up to most cards a filter of its values. The
// parts of such a subset must be listed. Larger subsets may make anything.
func (s *search) fillFilters(most int) {
	// About one word for each value: up to 1, 5, 47 and 733 for one to four cards.
	lengths := [...]int{1: 1, 2: 4, 3: 32, 4: 512}
	total := 1
	for _, set := range s.all {
		if set.size() <= most {
			total += lengths[set.size()]
		}
	}
	s.words = zeroed(s.words, total)
	anything, free := filter(s.words[:1]), s.words[1:]
	anything[0]--

	for _, set := range s.all {
		if set.size() > most {
			s.filters[set] = anything
			continue
		}
		f := filter(free[:lengths[set.size()]])
		s.filters[set], free = f, free[len(f):]
		if set.size() < most || most == 1 {
			for _, a := range s.values(set) {
				f.add(a.value.hash())
			}
			continue
		}
		for _, cut := range s.splits(set) {
			for _, a := range s.values(cut.small) {
				for _, b := range s.values(cut.large) {
					for _, value := range combine(a.value, b.value) {
						f.add(value.hash())
					}
				}
			}
		}
	}
}

// find gives the different forms in which set makes value.
func (s *search) find(set subset, value fraction) span {
	if value.size() > maxWanted {
		// Only subsets of up to four cards are asked for so much.
		if value = value.lowestTerms(); value.size() > maxWanted {
			return span{}
		}
	}
	return s.reach(s.goal(set, value))
}

// reach gives a goal's forms, and works them out the first time.
func (s *search) reach(id int32) span {
	g := s.goals[id]
	if g.done || g.set.size() == 1 || g.set.size() > 4 && s.ctx.Err() != nil {
		return g.forms
	}
	base := len(s.links)
	for _, cut := range s.splits(g.set) {
		if g.value.num == 0 {
			s.linkZero(cut)
		} else {
			s.linkValue(cut, g.value)
		}
	}
	forms := s.build(g, s.links[base:])
	s.links = s.links[:base]
	s.goals[id].forms, s.goals[id].done = forms, true
	return forms
}

// linkValue finds the links that make want, which is not 0, across a cut.
func (s *search) linkValue(cut split, want fraction) {
	large, listed := s.filters[cut.large], s.listed[cut.small]
	for id := listed.from; id < listed.to; id++ {
		for way, need := range combine(want, s.goals[id].value) {
			if large.mayHold(need.hash()) || need.size() > maxExact {
				s.linkNeed(id, way, cut.large, need, want)
			}
		}
	}
}

// linkNeed links a listed goal with the forms in which large makes need: the
// value that results from combining want with that goal in the given way.
func (s *search) linkNeed(listed int32, way int, large subset, need, want fraction) {
	have := s.goals[listed].value
	if have.num == 0 && way >= aTimesB {
		return
	}
	b := s.find(large, need)
	if b.empty() {
		return
	}
	a := s.reach(listed)
	switch way {
	case aPlusB:
		s.links = append(s.links, link{b, a, Sub})
	case aGapB:
		order := want.compare(have)
		if order >= 0 {
			s.links = append(s.links, link{a, b, Add})
		}
		if order <= 0 {
			s.links = append(s.links, link{a, b, Sub})
		}
	case aTimesB:
		s.links = append(s.links, link{b, a, Div})
	case aOverB:
		s.links = append(s.links, link{a, b, Mul})
	case bOverA:
		s.links = append(s.links, link{a, b, Div})
	}
}

// linkZero finds the links that make 0 across a cut. All products worth 0 are
// the same, so it is enough to multiply a zero by one card after another.
func (s *search) linkZero(cut split) {
	large, listed := s.filters[cut.large], s.listed[cut.small]
	try := func(id int32, op Op, need fraction) {
		if !large.mayHold(need.hash()) {
			return
		}
		if b := s.find(cut.large, need); !b.empty() {
			a := s.reach(id)
			s.links = append(s.links, link{b, a, op})
		}
	}
	for id := listed.from; id < listed.to; id++ {
		have := s.goals[id].value
		try(id, Sub, have)
		if cut.small.size() == 1 {
			try(id, Mul, fraction{0, 1})
		}
		if cut.large.size() == 1 && have.num == 0 {
			try(id, Mul, s.values(cut.large)[0].value)
		}
	}
}
