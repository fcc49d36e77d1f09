package main

import (
	"bufio"
	"context"
	"fmt"
	"strconv"

	"make24/solver"
)

// answer is what is printed for one hand.
type answer struct {
	hand      solver.Hand
	solutions []solver.Solution
	rating    *solver.Rating // nil without --rate
}

// print solves a hand and prints the answer. A failed write stays in out, and
// is reported when out is flushed.
func (c *solveCommand) print(ctx context.Context, out *bufio.Writer, hand solver.Hand) (solved bool, err error) {
	a := answer{hand: hand}
	if a.solutions, err = solver.Solve(ctx, hand, c.Show); err != nil {
		return false, err
	}
	if c.Rate {
		different := a.solutions
		if c.Show != solver.Different {
			if different, err = solver.Solve(ctx, hand, solver.Different); err != nil {
				return false, err
			}
		}
		a.rating = new(solver.Rate(hand, different))
	}
	if c.JSON {
		_, _ = out.Write(a.appendJSON(out.AvailableBuffer()))
	} else {
		a.printText(out, len(c.Numbers) == 0 || c.Rate)
	}
	return len(a.solutions) > 0, nil
}

func (a answer) printText(out *bufio.Writer, heading bool) {
	if heading {
		fmt.Fprintf(out, "# %s = %d: %d solution", a.hand.Cards(), a.hand.Target, len(a.solutions))
		if len(a.solutions) != 1 {
			fmt.Fprint(out, "s")
		}
		if a.rating != nil {
			fmt.Fprintf(out, ", difficulty %.2f, %s", a.rating.Difficulty, a.rating.Level)
		}
		fmt.Fprintln(out)
	}
	for _, solution := range a.solutions {
		fmt.Fprintln(out, solution)
	}
}

// appendJSON does without encoding/json, to keep up with a search that takes
// microseconds. No solution or level holds a character that needs escaping.
func (a answer) appendJSON(b []byte) []byte {
	b = append(b, `{"numbers":[`...)
	for i, number := range a.hand.Numbers {
		if i > 0 {
			b = append(b, ',')
		}
		b = strconv.AppendInt(b, int64(number), 10)
	}
	b = strconv.AppendInt(append(b, `],"target":`...), int64(a.hand.Target), 10)
	b = strconv.AppendInt(append(b, `,"count":`...), int64(len(a.solutions)), 10)
	b = append(b, `,"solutions":[`...)
	for i, solution := range a.solutions {
		if i > 0 {
			b = append(b, ',')
		}
		b = append(append(append(b, '"'), solution.String()...), '"')
	}
	b = append(b, ']')
	if a.rating != nil {
		b = fmt.Appendf(b, `,"difficulty":%g,"level":"%s"`, a.rating.Difficulty, a.rating.Level)
	}
	return append(b, "}\n"...)
}
