package solver

// form is an expression that a search has found: a card, or two forms and an
// operation. Of the forms of a goal that share a shape, the cheapest is kept.
type form struct {
	left, right int32
	shape       shapeID
	// cost says how hard the form is to read: as it stands, and when the sum or
	// product around it subtracts or divides by it, which turns each part over.
	cost     [2]uint16
	op       Op
	set      subset
	worth    worth
	fraction bool
}

// What makes a solution harder to read. Adding and multiplying are free.
const (
	subtractionCost = 1
	bracketCost     = 2
	divisionCost    = 3
	fractionCost    = 32 // more than the rest can add up to
)

func opCost(op Op) uint16 {
	switch op {
	case Sub:
		return subtractionCost
	case Div:
		return divisionCost
	}
	return 0
}

// addCard adds the goal and the form of a single card.
func (s *search) addCard(set subset) {
	number := s.cards[set.first()]
	value := fraction{int64(number), 1}
	g := &s.goals[s.goal(set, value)]
	g.forms = span{int32(len(s.forms)), int32(len(s.forms) + 1)}
	s.forms = append(s.forms, form{shape: s.shapes.number(number), set: set, worth: worthOf(value)})
}

func worthOf(value fraction) worth {
	switch value.num {
	case 0:
		return worthZero
	case value.den:
		return worthOne
	}
	return worthOther
}

// build adds the forms that a goal's links lead to, one for each shape.
func (s *search) build(g goal, links []link) span {
	if len(links) == 0 {
		return span{}
	}
	from := int32(len(s.forms))
	f := form{set: g.set, worth: worthOf(g.value), fraction: !g.value.isWhole()}
	lowest := g.set & -g.set
	for _, l := range links {
		f.op = l.op
		chain := l.op.chain()
		// A sum or product of many parts can be cut in many ways. One is enough:
		// the cut that takes off just the part with the lowest card.
		takesOff := func(side int32) bool {
			return s.forms[side].set&lowest != 0 && s.forms[side].op.chain() != chain
		}
		zeroProduct := chain == Mul && f.worth == worthZero
		for f.left = l.left.from; f.left < l.left.to; f.left++ {
			anyRight := zeroProduct || takesOff(f.left)
			for f.right = l.right.from; f.right < l.right.to; f.right++ {
				if anyRight || takesOff(f.right) {
					s.keep(f, from)
				}
			}
		}
	}
	return span{from, int32(len(s.forms))}
}

// keep adds f to the forms that start at from, unless one of them has its shape
// and costs no more.
func (s *search) keep(f form, from int32) {
	left, right := &s.forms[f.left], &s.forms[f.right]
	f.cost = joinCost(left, f.op, right)
	f.shape = s.shapes.join(left.shape, f.op, right.shape, f.worth)
	if f.set == s.whole {
		f.shape = s.shapes.finish(f.shape)
	}
	switch latest := &s.shapes.list[f.shape].latestForm; {
	case *latest < from:
		*latest = int32(len(s.forms))
		s.forms = append(s.forms, f)
	case f.cost[0] < s.forms[*latest].cost[0]:
		s.forms[*latest] = f
	}
}

func joinCost(left *form, op Op, right *form) [2]uint16 {
	l, r := left.costIn(op.chain()), right.costIn(op.chain())
	if op.inverts() {
		return [2]uint16{l[0] + r[1], l[1] + r[0]}
	}
	return [2]uint16{l[0] + r[0], l[1] + r[1]}
}

// costIn is the cost of f within a sum or product, as it stands and turned over.
func (f *form) costIn(chain Op) [2]uint16 {
	if f.op.chain() == chain {
		return f.cost
	}
	cost := f.cost[0]
	if f.fraction {
		cost += fractionCost
	}
	if f.op.additive() {
		cost += bracketCost
	}
	if f.worth == chain.neutral() {
		return [2]uint16{cost, cost} // always written + 0 or × 1
	}
	return [2]uint16{cost, cost + opCost(chain.inverse())}
}
