package game

import "time"

// Rules are the choices with which a game is started. Their text forms are
// stored, and are the values of the commands' options.
type Rules struct {
	Mode       Mode       `json:"mode"`
	Rounds     int        `json:"rounds"`
	Seconds    int        `json:"seconds"`
	Deck       Deck       `json:"deck"`
	Cards      int        `json:"cards"`
	Target     int        `json:"target"`
	Difficulty Difficulty `json:"difficulty"`
}

// Mode is a way to play a round.
type Mode string

// Deck is the range of cards from which hands are dealt.
type Deck string

// The decks.
const (
	NumberDeck Deck = "1-10"
	FullDeck   Deck = "1-13"
)

// Highest is the value of the deck's highest card.
func (d Deck) Highest() int {
	if d == FullDeck {
		return 13
	}
	return 10
}

// Difficulty is how hard a game's hands are: the name of a solver.Level, or
// one of the constants below.
type Difficulty string

// Day is a calendar date, as in 2027-01-31.
type Day string

// DayOf is the date at t in t's own time zone.
func DayOf(t time.Time) Day { return Day(t.Format(time.DateOnly)) }

// Start is the day's first instant in UTC, for calendar arithmetic.
func (d Day) Start() time.Time {
	t, _ := time.Parse(time.DateOnly, string(d)) // a malformed day is the zero time, which nothing matches
	return t
}

// Add is the day n days later.
func (d Day) Add(n int) Day { return DayOf(d.Start().AddDate(0, 0, n)) }
