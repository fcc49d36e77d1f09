package dealer

// many is where counts of ways stop.
const many = 100

// ways counts, by last step, the expressions in which some cards make a value.
// Up to many, it is never less than the count of different solutions, and for
// a rare value it is seldom more. A single card has no last step and one way.
type ways [2]uint8

func (w ways) total() int { return max(1, int(w[sum])+int(w[product])) }

func (w *ways) add(last chain, count int) { w[last] = uint8(min(int(w[last])+count, many)) }

// A maker is some cards and their ways to make one value.
type maker struct {
	cards cards
	ways  ways
}

// joinings counts the ways to put a and b together by one step of a chain.
// A long sum or product can be cut in two in many places. To count it once,
// only the cut that takes off just the part with the lowest card is allowed.
func joinings(a, b maker, last chain) int {
	if a.cards.lowest() > b.cards.lowest() {
		a, b = b, a
	}
	onePart := func(m maker) int { return m.ways.total() - int(m.ways[last]) }
	count := onePart(a) * b.ways.total()
	if a.cards.lowest() == b.cards.lowest() {
		count += int(a.ways[last]) * onePart(b)
	}
	return count
}
