package view

import (
	"errors"
	"reflect"
	"testing"

	"make24/bot/game"
	"make24/bot/store"
	"make24/solver"
)

// Buttons stay in channels for years, so these IDs must keep their meaning.
func TestIDsAreStable(t *testing.T) {
	const id = 9223372036854775807
	round := Puzzle{Round: game.Ref{Game: id, Round: 50}, Keys: "0p1"}
	check(t, "key 9223372036854775807.50 0p1", round.id(KeyButton), round, ParsePuzzle)
	day := Puzzle{Day: "2027-01-04"}
	check(t, "share 2027-01-04", day.id(ShareButton), day, ParsePuzzle)
	again := Again{id, game.Defaults()}
	check(t, "again 9223372036854775807 race 5 60 1-10 4 24 rising", again.id(), again, ParseAgain)
	query := Query{solver.Hand{Numbers: []int{3, 3, 8, 8}, Target: 24}, solver.NoBrackets, 2, true}
	check(t, "page no-brackets 2 true 24=3 3 8 8", query.id(PageButton), query, ParseQuery)
	board := BoardPage{store.Week, 3, false}
	check(t, "board week 3 false", board.id(), board, ParseBoardPage)
}

func check[T Puzzle | Again | Query | BoardPage](t *testing.T, want, id string, value T, parse func(string) (T, error)) {
	t.Helper()
	_, context := SplitID(id)
	if got, err := parse(context); id != want || err != nil || !reflect.DeepEqual(got, value) {
		t.Errorf("got ID %q, read as %+v (%v); want %q, read as %+v", id, got, err, want, value)
	}
	if _, err := parse("something else"); !errors.Is(err, Outdated) {
		t.Errorf("a foreign ID gave %v", err)
	}
}
