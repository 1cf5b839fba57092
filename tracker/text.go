package tracker

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

const (
	maxName = 60
	maxNote = 500
)

// Name is what a player calls a character, a clock, a trauma or a harm: one
// short line with nothing in it that a terminal would act on.
type Name string

// Note is a player's remark on an event: one line, as safe to print as a [Name].
type Note string

// ParseName tidies the spaces in a name, and refuses one that is empty, too
// long or not plain text.
func ParseName(text string) (Name, error) {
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
	return Name(name), nil
}

// ParseNote makes text safe to print, and refuses it if it is too long.
func ParseNote(text string) (Note, error) {
	note := strings.TrimSpace(Printable(text))
	if n := utf8.RuneCountInString(note); n > maxNote {
		return "", fmt.Errorf("a note of %d characters is over the limit of %d", n, maxNote)
	}
	return Note(note), nil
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

// checkName refuses a stored name that ParseName would not have given.
func checkName[T ~string](what string, name T) error {
	tidy, err := ParseName(string(name))
	if err != nil {
		return fmt.Errorf("%s: %w", what, err)
	}
	if string(tidy) != string(name) {
		return fmt.Errorf("%s %q should be written %q", what, name, tidy)
	}
	return nil
}

// checkOptionalNames checks names that may be absent, or repeat.
func checkOptionalNames[T ~string](what string, names ...T) (err error) {
	for _, name := range names {
		if name != "" && err == nil {
			err = checkName(what, name)
		}
	}
	return err
}

// checkUniqueNames checks names that must differ by more than letter case.
func checkUniqueNames[T ~string](what string, names []T) error {
	seen := make(map[string]bool, len(names))
	for _, name := range names {
		if err := checkName(what, name); err != nil {
			return err
		}
		key := fold(string(name))
		if seen[key] {
			return fmt.Errorf("the name %q is already taken by another %s", name, what)
		}
		seen[key] = true
	}
	return nil
}
