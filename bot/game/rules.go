package game

import (
	"time"

	"make24/bot/game/dealer"
	"make24/solver"
)

// The bounds of the choices in Rules.
const (
	MinRounds  = 1
	MaxRounds  = 50
	MinSeconds = 10
	MaxSeconds = 600
	MinCards   = dealer.MinCards
	MaxCards   = dealer.MaxCards
	MaxTarget  = dealer.MaxTarget
)

// The pace of every game.
const (
	// Rest is the pause between the end of a round and the next hand.
	Rest = 3 * time.Second
	// PracticeLife is how long an untimed hand stays open.
	PracticeLife = 30 * time.Minute
	// IdleLimit is how many rounds in a row may pass without an attempt.
	IdleLimit = 2
	// DeadAfter is how long a game may be overdue and still go on. It is
	// shorter than Discord remembers a nonce, so no hand is posted twice.
	DeadAfter = 2 * time.Minute
	// maxReposts keeps the bot out of a duel with one that deletes its messages.
	maxReposts = 3
	// lag keeps a round from closing on answers that are still on their way.
	lag = 500 * time.Millisecond
)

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

// Defaults are the rules where nobody has chosen others.
func Defaults() Rules {
	return Rules{Mode: Race, Rounds: 5, Seconds: 60, Deck: NumberDeck, Cards: 4, Target: 24, Difficulty: Rising}
}

// Untimed turns the rules into those of a single hand for practice.
func (r Rules) Untimed() Rules {
	r.Mode, r.Rounds, r.Seconds = Race, 1, 0
	if r.Difficulty == Rising {
		r.Difficulty = Mixed
	}
	return r
}

// Practice reports whether the game is an untimed hand, which earns no points.
func (r Rules) Practice() bool { return r.Seconds == 0 }

// Clock is how long each hand stays open.
func (r Rules) Clock() time.Duration {
	if r.Practice() {
		return PracticeLife
	}
	return time.Duration(r.Seconds) * time.Second
}

// Deck is the range of cards from which hands are dealt.
type Deck string

// The decks.
const (
	NumberDeck Deck = "1-10"
	FullDeck   Deck = "1-13"
)

// Decks lists the decks.
func Decks() []Deck { return []Deck{NumberDeck, FullDeck} }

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

// The difficulties that are not a single level.
const (
	Rising Difficulty = "rising" // from easy in the first round to hard in the last
	Mixed  Difficulty = "any"
)

// Difficulties lists the difficulties.
func Difficulties() []Difficulty {
	return append([]Difficulty{Rising}, HandDifficulties()...)
}

// HandDifficulties lists those that a single hand can have.
func HandDifficulties() []Difficulty {
	all := []Difficulty{Mixed}
	for level := solver.Easy; level <= solver.Expert; level++ {
		all = append(all, Difficulty(level.String()))
	}
	return all
}

// level is the level wanted in a round, unless any will do.
func (r Rules) level(round int) (solver.Level, bool) {
	if r.Difficulty == Rising {
		third := (round - 1) * 3 / max(r.Rounds-1, 1)
		return min(solver.Level(third), solver.Hard), true
	}
	return solver.ParseLevel(string(r.Difficulty))
}
