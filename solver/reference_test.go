package solver_test

import (
	"math/big"
	"slices"
	"strconv"
	"strings"

	"make24/solver"
)

// This file is a slow, literal reading of docs/solver.md, with no code in common
// with the search.

// everyTree lists each order, operator and bracketing that has a value.
func everyTree(numbers []int) []valued {
	if len(numbers) == 1 {
		return []valued{{&solver.Expr{Number: numbers[0]}, big.NewRat(int64(numbers[0]), 1)}}
	}
	var trees []valued
	for mask := 1; mask < 1<<len(numbers)-1; mask++ {
		left, right := divide(numbers, mask)
		rights := everyTree(right)
		for _, a := range everyTree(left) {
			for _, b := range rights {
				add := func(op solver.Op, value *big.Rat) {
					trees = append(trees, valued{&solver.Expr{Op: op, Left: a.expr, Right: b.expr}, value})
				}
				add(solver.Add, new(big.Rat).Add(a.value, b.value))
				add(solver.Sub, new(big.Rat).Sub(a.value, b.value))
				add(solver.Mul, new(big.Rat).Mul(a.value, b.value))
				if b.value.Sign() != 0 {
					add(solver.Div, new(big.Rat).Quo(a.value, b.value))
				}
			}
		}
	}
	return trees
}

// divide deals the numbers to two sides by the bits of mask.
func divide(numbers []int, mask int) (left, right []int) {
	var sides [2][]int
	for i, n := range numbers {
		sides[mask>>i&1] = append(sides[mask>>i&1], n)
	}
	return sides[0], sides[1]
}

func distance(value *big.Rat, target int) *big.Rat {
	d := big.NewRat(int64(target), 1)
	return d.Abs(d.Sub(d, value))
}

type valued struct {
	expr  *solver.Expr
	value *big.Rat
}

// reduced is a number, or a sum or product of parts. Its value is not negative.
type reduced struct {
	kind        solver.Op // Add, Mul or 0
	number      int
	with, under []reduced // added and subtracted, or multiplying and dividing
}

func (r reduced) String() string {
	if r.kind == 0 {
		return strconv.Itoa(r.number)
	}
	list := func(parts []reduced) string {
		var texts []string
		for _, p := range parts {
			texts = append(texts, p.String())
		}
		slices.Sort(texts)
		return strings.Join(texts, ",")
	}
	return r.kind.String() + "[" + list(r.with) + ";" + list(r.under) + "]"
}

func valueOf(e *solver.Expr) *big.Rat {
	value, err := e.Value()
	if err != nil {
		panic(err)
	}
	return value
}

func kindOf(e *solver.Expr) solver.Op {
	return map[solver.Op]solver.Op{solver.Add: solver.Add, solver.Sub: solver.Add, solver.Mul: solver.Mul, solver.Div: solver.Mul}[e.Op]
}

func reduce(e *solver.Expr) reduced {
	if e.Op == 0 {
		return reduced{number: e.Number}
	}
	if e.Left == nil {
		return reduce(e.Right)
	}
	r, value := reduced{kind: kindOf(e)}, valueOf(e)
	if r.kind == solver.Mul && value.Sign() == 0 {
		return reduced{}
	}
	neutral := map[solver.Op]int{solver.Mul: 1}[r.kind]
	isNeutral := func(v *big.Rat) bool { return new(big.Rat).Abs(v).Cmp(big.NewRat(int64(neutral), 1)) == 0 }

	var flatten func(e *solver.Expr, under bool)
	flatten = func(e *solver.Expr, under bool) {
		switch {
		case e.Op != 0 && e.Left == nil:
			flatten(e.Right, under != (r.kind == solver.Add))
		case kindOf(e) == r.kind:
			flatten(e.Left, under)
			flatten(e.Right, under != (e.Op != r.kind))
		case !isNeutral(valueOf(e)):
			part := reduce(e)
			with, against := []reduced{part}, []reduced(nil)
			if part.kind == r.kind {
				with, against = part.with, part.under
			}
			if under != (r.kind == solver.Add && valueOf(e).Sign() < 0) {
				with, against = against, with
			}
			r.with, r.under = append(r.with, with...), append(r.under, against...)
		}
	}
	flatten(e, r.kind == solver.Add && value.Sign() < 0)

	if isNeutral(value) {
		reverse := reduced{kind: r.kind, with: r.under, under: r.with}
		switch {
		case len(r.with)+len(r.under) == 0:
			return reduced{number: neutral}
		case reverse.String() < r.String():
			return reverse
		}
		return r
	}
	r.with = slices.DeleteFunc(r.with, func(a reduced) bool {
		i := slices.IndexFunc(r.under, func(b reduced) bool { return a.String() == b.String() })
		if i >= 0 {
			r.under = slices.Delete(r.under, i, i+1)
		}
		return i >= 0
	})
	if len(r.with) == 1 && len(r.under) == 0 {
		return r.with[0]
	}
	return r
}
