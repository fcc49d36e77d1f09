package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"make24/solver"
	"make24/solver/expr"
)

const impossible exitCode = 1

type solveCommand struct {
	Numbers []string    `arg:"" optional:"" help:"The hand, such as 3 3 8 8. Without one, hands are read from standard input, one a line."`
	Target  int         `default:"24" help:"The number to make, where a hand names none."`
	Show    solver.Show `default:"different" enum:"different,all,no-brackets" help:"Which solutions to list: ${enum}."`
	JSON    bool        `help:"Print one JSON object for each hand."`
	Rate    bool        `help:"Add each hand's difficulty and level."`
}

// Run solves the hand in the arguments, or else each hand on standard input.
func (c *solveCommand) Run(ctx context.Context, std streams) error {
	out := bufio.NewWriterSize(std.out, 64<<10)
	var err error
	if len(c.Numbers) > 0 {
		err = c.solveArguments(ctx, out, std.err)
	} else {
		err = c.solveStream(ctx, std.in, out, std.err)
	}
	if flushErr := out.Flush(); flushErr != nil {
		return flushErr
	}
	return err
}

func (c *solveCommand) solveArguments(ctx context.Context, out *bufio.Writer, errOut io.Writer) error {
	hand, err := c.readHand(strings.Join(c.Numbers, " "))
	if err != nil {
		fmt.Fprintln(errOut, "make24: error:", err)
		return badUsage
	}
	solved, err := c.print(ctx, out, hand)
	if err != nil || solved {
		return err
	}
	if !c.JSON {
		why, err := c.whyUnsolved(ctx, hand)
		if err != nil {
			return err
		}
		fmt.Fprintln(errOut, why)
	}
	return impossible
}

func (c *solveCommand) whyUnsolved(ctx context.Context, hand solver.Hand) (string, error) {
	nearest, err := solver.Nearest(ctx, hand)
	if err != nil {
		return "", err
	}
	value, err := nearest.Value()
	if err != nil {
		return "", err
	}
	cannot := fmt.Sprintf("%s cannot make %d", hand.Cards(), hand.Target)
	if value.RatString() == strconv.Itoa(hand.Target) {
		return fmt.Sprintf("%s without brackets. With them: %s", cannot, nearest), nil
	}
	return fmt.Sprintf("%s. The nearest is %s = %s", cannot, nearest, value.RatString()), nil
}

func (c *solveCommand) solveStream(ctx context.Context, in io.Reader, out *bufio.Writer, errOut io.Writer) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	lines := newLineReader(flushingReader{interruptible(ctx, in), out})
	var status error
	for number := 1; ; number++ {
		line, err := lines.next()
		var hand solver.Hand
		switch {
		case err == nil && strings.TrimSpace(line) == "":
			continue
		case err == nil:
			hand, err = c.readHand(line)
		case errors.Is(err, io.EOF):
			return status
		case !errors.Is(err, errLongLine):
			return err
		}
		if err != nil {
			_ = out.Flush() // keeps both outputs in order; a failure stays in out
			fmt.Fprintf(errOut, "make24: error: line %d: %v\n", number, err)
			status = badUsage
		} else if _, err := c.print(ctx, out, hand); err != nil {
			return err
		}
	}
}

func (c *solveCommand) readHand(text string) (solver.Hand, error) {
	hand, err := expr.ReadHand(text, c.Target)
	if err != nil {
		return hand, err
	}
	return hand, solver.Check(hand, c.Show)
}
