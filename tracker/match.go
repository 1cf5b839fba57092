package tracker

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Match finds the choice that a player means: the whole of it in any letter
// case, or a beginning that no other has. An error names the candidates.
func Match[T ~string](what string, typed T, choices []T) (T, error) {
	if slices.Contains(choices, typed) {
		return typed, nil
	}
	var begun []T
	whole := fold(string(typed))
	start := unaccented(whole)
	for _, choice := range choices {
		key := fold(string(choice))
		if key == whole {
			return choice, nil
		}
		if start != "" && strings.HasPrefix(unaccented(key), start) {
			begun = append(begun, choice)
		}
	}
	switch {
	case len(begun) == 1:
		return begun[0], nil
	case len(begun) > 1:
		return "", fmt.Errorf("%s %.60q could be %s", what, typed, either(begun))
	case len(choices) == 0:
		return "", fmt.Errorf("no %s %.60q: there are none yet", what, typed)
	default:
		return "", fmt.Errorf("no %s %.60q: choose %s", what, typed, either(choices))
	}
}

// SameName reports whether two names differ at most in letter case and spacing.
func SameName(a, b string) bool { return fold(a) == fold(b) }

func fold(name string) string {
	return strings.ToLower(strings.ToUpper(strings.Join(strings.Fields(norm.NFKD.String(name)), " ")))
}

func unaccented(folded string) string {
	return strings.Map(func(r rune) rune {
		if r >= '\u0300' && r <= '\u036f' {
			return -1
		}
		return r
	}, folded)
}

func either[T ~string](choices []T) string {
	const most = 30
	var words []string
	for _, choice := range choices[:min(len(choices), most)] {
		words = append(words, string(choice))
	}
	if len(choices) > most {
		words = append(words, fmt.Sprintf("one of %d more", len(choices)-most))
	}
	if len(words) == 1 {
		return words[0]
	}
	return strings.Join(words[:len(words)-1], ", ") + " or " + words[len(words)-1]
}

// matchOr is Match, with a fallback for when nothing was typed.
func matchOr[T ~string](what string, typed, fallback T, choices []T) (T, error) {
	if typed == "" {
		return fallback, nil
	}
	return Match(what, typed, choices)
}

func looksLikeNumber(text string) bool {
	text = strings.TrimLeft(text, " +-")
	return text != "" && text[0] >= '0' && text[0] <= '9'
}
