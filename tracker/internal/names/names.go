// Package names matches what a player types with what the game calls it, and
// keeps a player's text safe to print.
package names

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Match finds the choice that a player means: the whole of it in any letter
// case, or a prefix that no other has. An error names the candidates.
func Match[T ~string](what string, typed T, choices []T) (T, error) {
	if slices.Contains(choices, typed) {
		return typed, nil
	}
	var prefixed, alike []T
	whole := Fold(string(typed))
	prefix := simplify(whole)
	for _, choice := range choices {
		folded := Fold(string(choice))
		if folded == whole {
			return choice, nil
		}
		simple := simplify(folded)
		if simple == prefix {
			alike = append(alike, choice)
		}
		if prefix != "" && strings.HasPrefix(simple, prefix) {
			prefixed = append(prefixed, choice)
		}
	}
	switch {
	case len(alike) == 1:
		return alike[0], nil
	case len(prefixed) == 1:
		return prefixed[0], nil
	case len(prefixed) > 1:
		return "", fmt.Errorf("%s %.60q could be %s", what, typed, Either(prefixed))
	case isInCurlyQuotes(string(typed)):
		// A shell takes off straight quotes, but not those that a phone puts in their place.
		return Match(what, T(strings.Trim(string(typed), curlyQuotes)), choices)
	case len(choices) == 0:
		return "", fmt.Errorf("no %s %.60q: there are none yet", what, typed)
	default:
		return "", fmt.Errorf("no %s %.60q: choose %s", what, typed, Either(choices))
	}
}

const curlyQuotes = "“”„‟‘’‚‛«»"

func isInCurlyQuotes(text string) bool {
	return strings.TrimLeft(text, curlyQuotes) != text && strings.TrimRight(text, curlyQuotes) != text
}

// Fold returns the same text for names that differ only in letter case and spacing.
func Fold(name string) string {
	if !isASCII(name) {
		name = strings.ToUpper(norm.NFKD.String(name))
	}
	if strings.ContainsFunc(name, func(r rune) bool { return r <= ' ' || r >= utf8.RuneSelf }) {
		name = strings.Join(strings.Fields(name), " ")
	}
	return strings.ToLower(name)
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
}

// simplify drops the accents of a folded name, and straightens the quotes and
// dashes that one keyboard gives and another does not.
func simplify(folded string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r >= '\u0300' && r <= '\u036f':
			return -1
		case strings.ContainsRune("‘’‚‛ʼ′`", r):
			return '\''
		case strings.ContainsRune("“”„‟«»", r):
			return '"'
		case r >= '\u2010' && r <= '\u2015', r == '−':
			return '-'
		default:
			return r
		}
	}, folded)
}

// Either lists choices as "a, b or c".
func Either[T ~string](choices []T) string {
	const most = 30
	var words []string
	for _, choice := range choices[:min(len(choices), most)] {
		words = append(words, string(choice))
	}
	if len(choices) > most {
		words = append(words, fmt.Sprintf("one of %d more", len(choices)-most))
	}
	switch last := len(words) - 1; last {
	case -1:
		return "any that there is"
	case 0:
		return words[0]
	default:
		return strings.Join(words[:last], ", ") + " or " + words[last]
	}
}

// The longest name and the longest note, in characters.
const (
	maxName = 60
	maxNote = 500
)

// Parse tidies the spaces in a name, and refuses one that is empty, too long
// or not plain text.
func Parse(text string) (string, error) {
	if !utf8.ValidString(text) || strings.ContainsFunc(strings.TrimSpace(text), isControl) {
		return "", fmt.Errorf("the name %.30q holds a control character: use plain text", text)
	}
	name := norm.NFC.String(strings.Join(strings.Fields(text), " "))
	if !strings.ContainsFunc(name, isVisible) {
		return "", errors.New("a name cannot be empty")
	}
	if n := utf8.RuneCountInString(name); n > maxName {
		return "", fmt.Errorf("a name of %d characters is over the limit of %d", n, maxName)
	}
	return name, nil
}

// ParseNote makes text safe to print, and refuses it if it is too long.
func ParseNote(text string) (string, error) {
	note := strings.TrimSpace(Printable(text))
	if n := utf8.RuneCountInString(note); n > maxNote {
		return "", fmt.Errorf("a note of %d characters is over the limit of %d", n, maxNote)
	}
	return note, nil
}

// Printable returns text as one line, with a visible stand-in for each control character.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case !isControl(r):
			return r
		case unicode.IsSpace(r):
			return ' '
		case r < ' ':
			return '␀' + r
		default:
			return utf8.RuneError
		}
	}, text)
}

func isControl(r rune) bool {
	reordersText := r >= '\u202a' && r <= '\u202e' || r >= '\u2066' && r <= '\u2069'
	return unicode.IsControl(r) || reordersText || r == '\u2028' || r == '\u2029'
}

func isVisible(r rune) bool { return !unicode.In(r, unicode.Space, unicode.Cf, unicode.M) }

// isPlainName reports whether a name is certainly valid: short printable ASCII
// with single spaces inside. It spares most names the cost of [Parse].
func isPlainName(name string) bool {
	previous := byte(' ')
	for _, b := range []byte(name) {
		if b < ' ' || b > '~' || b == ' ' && previous == ' ' {
			return false
		}
		previous = b
	}
	return previous != ' ' && len(name) <= maxName
}

// Check refuses a stored name that [Parse] would not have given.
func Check[T ~string](what string, name T) error {
	if isPlainName(string(name)) {
		return nil
	}
	parsed, err := Parse(string(name))
	if err != nil {
		return fmt.Errorf("%s: %w", what, err)
	}
	if parsed != string(name) {
		return fmt.Errorf("%s %q should be written %q", what, name, parsed)
	}
	return nil
}

// CheckOptional checks names that may be absent, or repeat.
func CheckOptional[T ~string](what string, names ...T) error {
	for _, name := range names {
		if name == "" {
			continue
		}
		if err := Check(what, name); err != nil {
			return err
		}
	}
	return nil
}

// CheckUnique checks names that must differ by more than letter case.
func CheckUnique[T ~string](what string, names []T) error {
	seen := make(map[string]bool, len(names))
	for _, name := range names {
		if err := Check(what, name); err != nil {
			return err
		}
		folded := Fold(string(name))
		if seen[folded] {
			return fmt.Errorf("the name %q is already taken by another %s", name, what)
		}
		seen[folded] = true
	}
	return nil
}

// CheckNote refuses a stored note that is too long or not safe to print.
func CheckNote[T ~string](what string, note T) error {
	text := string(note)
	if Printable(text) != text {
		return fmt.Errorf("the %s %.30q holds a control character: use plain text", what, text)
	}
	if n := utf8.RuneCountInString(text); n > maxNote {
		return fmt.Errorf("characters in a %s: %d is outside the limit of 0 to %d", what, n, maxNote)
	}
	return nil
}
