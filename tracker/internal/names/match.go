// Package names matches what a player types with what the game calls it, and
// keeps a player's text safe to print.
package names

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Match finds the choice that a player means: the whole of it in any letter
// case, or a beginning that no other has. An error names the candidates.
func Match[T ~string](what string, typed T, choices []T) (T, error) {
	if slices.Contains(choices, typed) {
		return typed, nil
	}
	var begun, alike []T
	whole := Fold(string(typed))
	start := simplify(whole)
	for _, choice := range choices {
		folded := Fold(string(choice))
		if folded == whole {
			return choice, nil
		}
		simple := simplify(folded)
		if simple == start {
			alike = append(alike, choice)
		}
		if start != "" && strings.HasPrefix(simple, start) {
			begun = append(begun, choice)
		}
	}
	switch {
	case len(alike) == 1:
		return alike[0], nil
	case len(begun) == 1:
		return begun[0], nil
	case len(begun) > 1:
		return "", fmt.Errorf("%s %.60q could be %s", what, typed, Either(begun))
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
