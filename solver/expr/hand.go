package expr

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"make24/solver"
)

// ReadHand reads a hand such as "3 3 8 8", "(5,6,7,1)", "3388", "A J Q K" or
// "5 6 7 8 = 31". The hand has the given target unless the text names one.
// Errors are of type *[Problem]. Whether the solver takes that many numbers, or
// numbers that large or negative, is for [solver.Check] to say.
func ReadHand(text string, target int) (solver.Hand, error) {
	if hand, ok := plainHand(text, target); ok {
		return hand, nil
	}
	hand, problem := freeHand(text, target)
	if problem != nil {
		return solver.Hand{}, problem
	}
	return hand, nil
}

// plainHand is the fast path, for "1 2 3 4", "1,2,3,4" and "1 2 3 4 = 36".
func plainHand(text string, target int) (solver.Hand, bool) {
	var numbers [solver.MaxNumbers + 1]int
	count, cards, commas := 0, -1, 0
	if len(text) > MaxLength {
		return solver.Hand{}, false
	}
	for i := 0; i < len(text); {
		switch c := text[i]; {
		case c == ' ' || c == '\t' || c == '\r':
			i++
		case c == ',' && cards < 0 && commas == count-1 && !strings.HasPrefix(text[i+1:], "0"):
			commas++
			i++
		case c == '=' && cards < 0:
			cards = count
			i++
		case isDigit(c) && count < len(numbers):
			start := i
			for ; i < len(text) && isDigit(text[i]); i++ {
				numbers[count] = numbers[count]*10 + int(text[i]-'0')
			}
			if count++; i-start > 9 {
				return solver.Hand{}, false
			}
		default:
			return solver.Hand{}, false
		}
	}
	switch {
	case cards < 0:
		cards = count
	case cards == count-1:
		target = numbers[cards]
	default:
		return solver.Hand{}, false
	}
	if cards < 2 || commas > 0 && commas != cards-1 {
		return solver.Hand{}, false
	}
	return solver.Hand{Numbers: append(make([]int, 0, cards), numbers[:cards]...), Target: target}, true
}

const targetWord = `\b(?:target|goal|makes?|to|for|get|equals?)\b|目标|目標|凑成?|算出?|等于|得到?`

var (
	// The target comes last after a sign or word, or first before or after one.
	targetPlaces = []*regexp.Regexp{
		regexp.MustCompile(`(?i)(?:(?:=+>?|-+>|→|➡|🟰|` + targetWord + `)[\s:*]*)+(-?\d+)点?[^\pL\pN]*$`),
		regexp.MustCompile(`(?i)^[^\pL\pN]*(?:` + targetWord + `)[\s:=]*(-?\d+)点?(?:[\s:;]|, |$)`),
		regexp.MustCompile(`(?i)^[^\pL\pN-]*(\d+)\s*(?:=|点|(?:from|with|using)\b)`),
	}
	handFiller = regexp.MustCompile(`(?i)\b(?:and|with|from|using|use|solve|please|cards?|numbers?|hand)\b|[和与用牌]|数字`)
	// A row has the same sign between all of three or more cards, as in 3-3-8-8.
	row = regexp.MustCompile(`(?i)^[\dajqk]+(?:(?:(?:- ?| - )[\dajqk]+){2,}|(?: ?/ ?[\dajqk]+){2,}|(?:\.[\dajqk]+){2,}|(?: ?\+ ?[\dajqk]+){2,})$`)
	// A comma that joins just two numbers, among spaces, may be inside a number.
	commaInNumber = regexp.MustCompile(`(?:^|\d +)(\d+,\d+) +\d|\d +(\d+,\d+)$|(\d+,0\d\d)\b`)
	fractional    = regexp.MustCompile(`^-?(?:\d*\.\d+|\d+/\d+)$`)
	cardRun       = regexp.MustCompile(`(?i)^(?:-\d+|[\dajqk]+)$`)
	cardPart      = regexp.MustCompile(`-?\d+|.`)
)

func freeHand(text string, target int) (solver.Hand, *Problem) {
	if _, cut := firstRunes(text, MaxLength); cut {
		return solver.Hand{}, &Problem{Kind: TooLong, Limit: MaxLength}
	}
	text = strings.Map(handRune, clean(text))
	for _, place := range targetPlaces {
		if at := place.FindStringSubmatchIndex(text); at != nil {
			var problem *Problem
			if target, problem = wholeNumber(text[at[2]:at[3]]); problem != nil {
				return solver.Hand{}, problem
			}
			text = text[:at[0]] + " " + text[at[1]:]
			break
		}
	}
	text = strings.Trim(handFiller.ReplaceAllString(text, " "), " ,.:*")
	if row.MatchString(text) {
		text = strings.NewReplacer("-", " ", "/", " ", ".", " ", "+", " ").Replace(text)
	}
	if m := commaInNumber.FindStringSubmatch(text); m != nil {
		pair := m[1] + m[2] + m[3]
		joint := "."
		if strings.Index(pair, ",") == len(pair)-4 {
			joint = "" // thousands
		}
		return solver.Hand{}, ambiguous(pair, strings.Replace(pair, ",", " ", 1), strings.Replace(pair, ",", joint, 1))
	}

	fields := strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || r == ',' })
	hand := solver.Hand{Target: target}
	for _, field := range fields {
		cards, problem := readCards(strings.TrimRight(strings.Trim(field, "*"), ".:"), len(fields) == 1)
		if problem != nil {
			return solver.Hand{}, problem
		}
		hand.Numbers = append(hand.Numbers, cards...)
	}
	if len(hand.Numbers) == 0 {
		return solver.Hand{}, &Problem{Kind: NoNumbers}
	}
	return hand, nil
}

// handRune turns what only wraps or separates cards, suits included, into a space.
func handRune(r rune) rune {
	switch t := signToken(r); {
	case unicode.IsLetter(r), unicode.IsNumber(r), strings.ContainsRune(",.*<>\ufffd", r):
		return r
	case t.isMinus():
		return '-'
	case t.kind == stop, t.kind == opening, t.kind == closing, strings.ContainsRune("|·•・", r):
		return ' '
	}
	return r
}

// readCards reads text that has no separator in it. alone says that it is the whole hand.
func readCards(field string, alone bool) ([]int, *Problem) {
	switch named := wordToken(strings.ToLower(field)); {
	case field == "" || field == ">":
		return nil, nil
	case named.kind == number:
		return []int{named.num}, nil
	case fractional.MatchString(field):
		return nil, quoting(NotWhole, field)
	case !cardRun.MatchString(field):
		return chineseCards(field)
	}
	parts := cardPart.FindAllString(strings.ToLower(field), -1)
	var cards []int
	for _, part := range parts {
		if letter := wordToken(part); letter.kind == number {
			cards = append(cards, letter.num)
			continue
		}
		n, problem := wholeNumber(part)
		more := []int{n}
		// Alone, "24" is a number and not two cards. Beside a letter, "13" may be either.
		if problem == nil && n >= 0 && (alone && len(part) > 2 || len(parts) > 1) {
			more, problem = unpack(part, n, len(parts)-1)
		}
		if problem != nil {
			return nil, problem
		}
		cards = append(cards, more...)
	}
	return cards, nil
}

// chineseCards reads a run of digits like 三三八八.
func chineseCards(field string) ([]int, *Problem) {
	var cards []int
	for _, r := range field {
		n, ok := chineseNumber(string(r))
		if !ok || n == 10 {
			return nil, quoting(Unreadable, field)
		}
		cards = append(cards, n)
	}
	return cards, nil
}

func wholeNumber(digits string) (int, *Problem) {
	n, err := strconv.Atoi(digits)
	if err != nil || len(strings.TrimPrefix(digits, "-")) > MaxDigits {
		return 0, &Problem{Kind: TooManyDigits, Limit: MaxDigits}
	}
	return n, nil
}

func ambiguous(text, one, other string) *Problem {
	return &Problem{Kind: Ambiguous, Text: snippet(text), Readings: [2]string{snippet(one), snippet(other)}}
}
