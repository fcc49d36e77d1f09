package expr_test

import (
	"go/constant"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"make24/solver"
	"make24/solver/expr"
)

var digitRun = regexp.MustCompile(`\d+`)

// goVerdict judges text with Go's own exact constant arithmetic. ok is false if
// text is no Go expression, or means something else in Go.
func goVerdict(text string, hand solver.Hand) (right, ok bool) {
	result, err := types.Eval(token.NewFileSet(), nil, token.NoPos, digitRun.ReplaceAllString(text, "$0.0"))
	if err != nil || result.Value == nil || strings.Contains(text, "//") || strings.Contains(text, "/*") {
		return false, false
	}
	used := solver.Hand{Target: hand.Target}
	for _, digits := range digitRun.FindAllString(text, -1) {
		n, _ := strconv.Atoi(digits)
		used.Numbers = append(used.Numbers, n)
	}
	return used.Equal(hand) && constant.Compare(result.Value, token.EQL, constant.MakeInt64(int64(hand.Target))), true
}

func TestTyposAreJudgedAsGoWould(t *testing.T) {
	plain := strings.NewReplacer("×", "*", "÷", "/", "−", "-", " ", "")
	rapid.Check(t, func(t *rapid.T) {
		tree, hand := drawSolved(t)
		text := []byte(plain.Replace(tree.String()))
		for range rapid.IntRange(1, 2).Draw(t, "typos") {
			at := rapid.IntRange(0, len(text)-1).Draw(t, "at")
			typo := pick(t, "typo", "", "+", "-", "*", "/", "1", "-1", "*1", "+0", " ")
			text = slices.Replace(text, at, at+rapid.IntRange(0, 1).Draw(t, "overwritten"), []byte(typo)...)
		}
		want, ok := goVerdict(string(text), hand)
		// A dash and a space at the start are a bullet on Discord.
		if !ok || strings.HasPrefix(strings.TrimSpace(string(text)), "- ") {
			t.Skip("no common ground")
		}
		if v := expr.Judge(string(text), hand); (v.Problem == nil) != want {
			t.Fatalf("%v | %q: got %s, but Go says right is %t", hand, text, describe(v), want)
		}
	})
}
