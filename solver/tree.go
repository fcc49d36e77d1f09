package solver

import (
	"errors"
	"math/big"
	"strconv"
	"strings"
)

// Op is one of the four operations. The zero Op marks a plain number.
type Op byte

// The four operations.
const (
	Add Op = iota + 1
	Sub
	Mul
	Div
)

// String gives the sign that is printed: + − × or ÷.
func (op Op) String() string {
	switch op {
	case Add:
		return "+"
	case Sub:
		return "−"
	case Mul:
		return "×"
	case Div:
		return "÷"
	}
	return ""
}

// chain gives Add for the operations of a sum, Mul for those of a product, and
// neither for a number. Arithmetic spares the search a branch it cannot predict.
func (op Op) chain() Op { return (op - 1) | 1 }

// inverse gives Sub for Add, and Div for Mul.
func (op Op) inverse() Op { return op + 1 }

// inverts reports whether op subtracts or divides.
func (op Op) inverts() bool { return op > op.chain() }

func (op Op) additive() bool { return op.chain() == Add }

// apply computes a op b. A divisor must not be 0.
func (op Op) apply(a, b *big.Rat) *big.Rat {
	switch op {
	case Add:
		return new(big.Rat).Add(a, b)
	case Sub:
		return new(big.Rat).Sub(a, b)
	case Mul:
		return new(big.Rat).Mul(a, b)
	}
	return new(big.Rat).Quo(a, b)
}

// ErrDivisionByZero is the error of an expression that has no value.
var ErrDivisionByZero = errors.New("division by zero")

// Expr is an arithmetic expression: Number when Op is 0, else Left Op Right.
// A leading minus is Sub with a nil Left.
type Expr struct {
	Op          Op
	Number      int
	Left, Right *Expr
}

// String writes the expression with no spare brackets: 8 ÷ (3 − 8 ÷ 3).
func (e *Expr) String() string {
	switch {
	case e.Op == 0:
		return strings.Replace(strconv.Itoa(e.Number), "-", Sub.String(), 1)
	case e.Left == nil:
		return Sub.String() + e.rightText()
	}
	left := e.Left.String()
	if !e.Op.additive() && e.Left.isSum() {
		left = "(" + left + ")"
	}
	return left + " " + e.Op.String() + " " + e.rightText()
}

func (e *Expr) rightText() string {
	text := e.Right.String()
	if e.Op == Div && e.Right.Op != 0 || e.Op != Add && e.Right.isSum() || strings.HasPrefix(text, Sub.String()) {
		return "(" + text + ")"
	}
	return text
}

func (e *Expr) isSum() bool { return e.Op.additive() && e.Left != nil }

// Numbers lists the expression's numbers from left to right.
func (e *Expr) Numbers() []int {
	switch {
	case e == nil:
		return nil
	case e.Op == 0:
		return []int{e.Number}
	}
	return append(e.Left.Numbers(), e.Right.Numbers()...)
}

// Value computes the expression exactly. Its only error is [ErrDivisionByZero].
func (e *Expr) Value() (*big.Rat, error) {
	return e.work(func(Step) {})
}

// Steps lists the operations in the order they are worked out, so the last
// gives the value. It stops short of a division by zero. A leading minus is a
// subtraction from 0, and no step when it stands before a plain number.
func (e *Expr) Steps() []Step {
	var steps []Step
	_, _ = e.work(func(s Step) { steps = append(steps, s) })
	return steps
}

// work computes e and reports each step.
func (e *Expr) work(report func(Step)) (*big.Rat, error) {
	switch {
	case e == nil:
		return new(big.Rat), nil
	case e.Op == 0:
		return new(big.Rat).SetInt64(int64(e.Number)), nil
	}
	left, err := e.Left.work(report)
	if err != nil {
		return nil, err
	}
	right, err := e.Right.work(report)
	if err != nil {
		return nil, err
	}
	if e.Op == Div && right.Sign() == 0 {
		return nil, ErrDivisionByZero
	}
	result := e.Op.apply(left, right)
	if e.Left != nil || e.Right.Op != 0 {
		report(Step{left, e.Op, right, result})
	}
	return result, nil
}

// Step is one operation and its result.
type Step struct {
	Left          *big.Rat
	Op            Op
	Right, Result *big.Rat
}

// String writes the step as "3 − 8/3 = 1/3" or "8 ÷ (1/3) = 24".
func (s Step) String() string {
	right := ratText(s.Right)
	if s.Right.Sign() < 0 || s.Op == Div && !s.Right.IsInt() {
		right = "(" + right + ")"
	}
	return ratText(s.Left) + " " + s.Op.String() + " " + right + " = " + ratText(s.Result)
}

func ratText(r *big.Rat) string {
	return strings.Replace(r.RatString(), "-", Sub.String(), 1)
}
