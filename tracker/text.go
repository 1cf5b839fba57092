package tracker

import "github.com/fitd-cli/fitd/tracker/internal/names"

// Name is what a player calls a character, a clock, a trauma or a harm: one
// short line with nothing in it that a terminal would act on.
type Name string

// Note is a player's remark on an event: one line, as safe to print as a [Name].
type Note string

// ParseName tidies the spaces in a name, and refuses one that is empty, too
// long or not plain text.
func ParseName(text string) (Name, error) {
	name, err := names.Parse(text)
	return Name(name), err
}

// ParseNote makes text safe to print, and refuses it if it is too long.
func ParseNote(text string) (Note, error) {
	note, err := names.ParseNote(text)
	return Note(note), err
}

// Printable returns text as one line, with a visible stand-in for each control character.
func Printable(text string) string { return names.Printable(text) }

// SameName reports whether two names differ at most in letter case and spacing.
func SameName(a, b string) bool { return names.Fold(a) == names.Fold(b) }

// Match finds the choice that a player means: the whole of it in any letter
// case, or a beginning that no other has. An error names the candidates.
func Match[T ~string](what string, typed T, choices []T) (T, error) {
	return names.Match(what, typed, choices)
}

// matchOr is Match, with a fallback for when nothing was typed.
func matchOr[T ~string](what string, typed, fallback T, choices []T) (T, error) {
	if typed == "" {
		return fallback, nil
	}
	return Match(what, typed, choices)
}
