package view

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
	"github.com/nicksnyder/go-i18n/v2/i18n"

	"make24/bot/game"
	"make24/bot/sandbox"
	"make24/solver/expr"
)

var placeholder = regexp.MustCompile(`\{\{\.(\w+)\}\}`)

func messagesOf(t *testing.T, locale string) map[string]*i18n.Message {
	t.Helper()
	path := "messages/" + locale + ".toml"
	text, err := messageFiles.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	file, err := i18n.ParseMessageFileBytes(text, path, map[string]i18n.UnmarshalFunc{"toml": toml.Unmarshal})
	if err != nil {
		t.Fatal(err)
	}
	messages := map[string]*i18n.Message{}
	for _, m := range file.Messages {
		messages[m.ID] = m
	}
	return messages
}

func namesIn(text string) []string {
	var names []string
	for _, match := range placeholder.FindAllStringSubmatch(text, -1) {
		names = append(names, match[1])
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func TestEveryLanguageHasEveryMessage(t *testing.T) {
	english := messagesOf(t, defaultLocale)
	for _, v := range Voices() {
		if !sandbox.IsLocale(v.Locale) {
			t.Errorf("%s is not one of Discord's locales", v.Locale)
		}
		messages := messagesOf(t, v.Locale)
		for key := range messages {
			if english[key] == nil {
				t.Errorf("%s has %s, which English lacks", v.Locale, key)
			}
		}
		for key, original := range english {
			if messages[key] == nil {
				t.Errorf("%s lacks %s", v.Locale, key)
				continue
			}
			names := namesIn(messages[key].Other)
			if want := namesIn(original.Other); !slices.Equal(names, want) {
				t.Errorf("%s, %s: names %v, want %v", v.Locale, key, names, want)
			}
			for _, name := range names {
				if _, ok := reflect.TypeFor[with]().FieldByName(name); !ok {
					t.Errorf("%s, %s: there is no value %s", v.Locale, key, name)
				}
			}
		}
	}
}

// Messages are named by literals, by constants of a few types, and by lists.
func TestEveryMessageThatTheCodeNamesExists(t *testing.T) {
	var keys []string
	groups := map[string]string{"Reason": "refusal.", "Refusal": "refusal.", "Ending": "ending."}
	literal := regexp.MustCompile(`^[a-z-]+(\.[a-z_-]+)+$`)
	views, _ := filepath.Glob("*.go")
	rules, _ := filepath.Glob("../game/*.go")
	for _, path := range slices.Concat(views, rules) {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			if spec, ok := node.(*ast.ValueSpec); ok && len(spec.Values) == 1 {
				if name, ok := spec.Type.(*ast.Ident); ok && groups[name.Name] != "" {
					keys = append(keys, groups[name.Name]+unquoted(spec.Values[0]))
				}
			}
			if call, ok := node.(*ast.CallExpr); ok {
				if name, ok := call.Fun.(*ast.Ident); ok && (name.Name == "detailed" || name.Name == "lacks") {
					keys = append(keys, "refusal."+unquoted(call.Args[0]))
				}
			}
			if text := unquoted(node); literal.MatchString(text) && !strings.HasSuffix(path, "_test.go") {
				keys = append(keys, text)
			}
		}
	}
	for _, kind := range expr.Kinds() {
		keys = append(keys, "problem."+string(kind))
	}
	for _, mode := range game.Modes() {
		keys = append(keys, "mode."+string(mode), "summary."+string(mode))
	}

	english := messagesOf(t, defaultLocale)
	unspoken := []string{pictureName, "ending." + string(game.Finished), "ending." + string(game.Replaced)}
	for _, key := range keys {
		if english[key] == nil && !slices.Contains(unspoken, key) {
			t.Errorf("there is no message %s", key)
		}
	}
	if len(keys) < len(english)/2 {
		t.Errorf("only %d keys were found, for %d messages", len(keys), len(english))
	}
}

func unquoted(node ast.Node) string {
	literal, ok := node.(*ast.BasicLit)
	if !ok {
		return ""
	}
	text, _ := strconv.Unquote(literal.Value)
	return text
}

func TestInPicksTheFirstKnownLanguage(t *testing.T) {
	for locales, want := range map[string]string{"zh-CN": "zh-CN", "zh-TW en-US": "zh-CN", "fr zh-CN": "zh-CN", "en-GB zh-CN": "en-US", "fr": "en-US", "": "en-US"} {
		if got := In(strings.Split(locales, " ")...).Locale; got != want {
			t.Errorf("In(%s) speaks %s, want %s", locales, got, want)
		}
	}
}
