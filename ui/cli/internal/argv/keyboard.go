package argv

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/fitd-cli/fitd/roller"
)

// Phones, word processors and input methods type other characters for digits,
// signs, commas and quotes. roller knows the forms that go into numbers and
// dice, so these functions ask it instead of keeping a second list.

// signOf returns -1 for any minus or dash, 1 for any plus, and otherwise 0.
func signOf(r rune) int {
	if r < utf8.RuneSelf && r != '-' && r != '+' {
		return 0
	}
	// A sign may stand before a digit, but not after one.
	if _, err := roller.ParseNumber("1" + string(r)); err == nil {
		return 0
	}
	sign, err := roller.ParseNumber(string(r) + "1")
	if err != nil {
		return 0
	}
	return sign
}

func isDash(r rune) bool { return signOf(r) < 0 }

// IsPlus reports whether r is a plus in any of its forms.
func IsPlus(r rune) bool { return signOf(r) > 0 }

// IsSign reports whether r is a plus or a minus in any of their forms.
func IsSign(r rune) bool { return signOf(r) != 0 }

// HasSign tells a change, such as +1 or -1, from a plain number.
func HasSign(number string) bool { return strings.ContainsFunc(number, IsSign) }

// IsComma reports whether r is a comma of any script.
func IsComma(r rune) bool {
	if r < utf8.RuneSelf || unicode.IsSpace(r) {
		return r == ','
	}
	faces, err := roller.D20.Parse("1" + string(r) + "1")
	return err == nil && len(faces) == 2
}

// StartsWithDigit counts the digits of any script.
func StartsWithDigit(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsDigit(first)
}

// plainNumber rewrites a number for pflag, which knows only ASCII and reads 010
// as octal. It keeps the sign, and leaves any other text as it is.
func plainNumber(text string) string {
	n, err := roller.ParseNumber(text)
	switch {
	case err != nil:
		return text
	case HasSign(text):
		return fmt.Sprintf("%+d", n)
	default:
		return strconv.Itoa(n)
	}
}

// cutDashes splits the leading dashes, of any form, from a word.
func cutDashes(word string) (rest, dashes string) {
	rest = strings.TrimLeftFunc(word, isDash)
	return rest, strings.TrimSuffix(word, rest)
}

// Hyphenate joins the parts of a flag's name with hyphens, whatever was typed for them.
func Hyphenate(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || isDash(r) {
			return '-'
		}
		return r
	}, name)
}

const equalsSigns = "=＝"

// CutAtEquals is [strings.Cut] around the first equals sign, of either width.
func CutAtEquals(text string) (before, after string, found bool) {
	return CutAt(text, strings.IndexAny(text, equalsSigns))
}

// CutAtLastEquals is [CutAtEquals] around the last one.
func CutAtLastEquals(text string) (before, after string, found bool) {
	return CutAt(text, strings.LastIndexAny(text, equalsSigns))
}

// CutAt is [strings.Cut] around the character at an index, which is -1 if there is none.
func CutAt(text string, index int) (before, after string, found bool) {
	if index < 0 {
		return text, "", false
	}
	_, size := utf8.DecodeRuneInString(text[index:])
	return text[:index], text[index+size:], true
}

// takeWord takes the first argument. A shell does not know curly quotes, and
// splits “Silas Crane” in two, so such a phrase is taken as straight quotes would give it.
func takeWord(args []string) (word string, rest []string) {
	for _, quotes := range [][2]string{{"“", "”"}, {"‘", "’"}, {"„", "“"}, {"”", "”"}, {"«", "»"}} {
		start, opened := strings.CutPrefix(args[0], quotes[0])
		if !opened || strings.Contains(start, quotes[1]) && !isApostrophe(start, quotes[1]) {
			continue
		}
		phrase := start
		for i := 1; i < len(args); i++ {
			phrase += " " + args[i]
			if whole, closed := strings.CutSuffix(phrase, quotes[1]); closed {
				return strings.TrimSpace(whole), args[i+1:]
			}
		}
	}
	return args[0], args[1:]
}

// isApostrophe reports whether a closing quote is only part of a word, as in ‘Vey’s vault’.
func isApostrophe(word, quote string) bool { return quote == "’" && !strings.HasSuffix(word, quote) }

// Split returns the items of a list, trimmed, and without the empty ones.
func Split(list string) []string {
	return SplitNames(list, func(string) bool { return false })
}

// SplitNames is [Split] for names, which may hold commas themselves. Each item is the
// longest stretch of the list that isWhole accepts, or else runs to the next comma.
func SplitNames(list string, isWhole func(item string) bool) []string {
	var items []string
	for list != "" {
		var item string
		item, list, _ = CutAt(list, endOfItem(list, isWhole))
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

// endOfItem returns the index of the comma that ends a list's first item, or -1 if none does.
func endOfItem(list string, isWhole func(item string) bool) int {
	// Trying every stretch of a long list would take minutes.
	const mostCommasInAnItem = 16
	end, commas := -1, 0
	for i, r := range list {
		if !IsComma(r) {
			continue
		}
		if commas == 0 || isWhole(strings.TrimSpace(list[:i])) {
			end = i
		}
		if commas++; commas > mostCommasInAnItem {
			return end
		}
	}
	if isWhole(strings.TrimSpace(list)) {
		return -1
	}
	return end
}
