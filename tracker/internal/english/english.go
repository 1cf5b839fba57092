// Package english replaces words in a phrase, and keeps its endings, articles and capitals right.
package english

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const vowels = "aeiouAEIOU"

// ReplaceWords calls replacement on each word in lower case, and keeps the word
// if that returns "". A flag or a key, such as --stress or stress_boxes, is one word.
func ReplaceWords(phrase string, replacement func(word string) string) string {
	var result string
	for phrase != "" {
		word := firstWord(phrase)
		phrase = phrase[len(word):]
		if other := replacement(strings.ToLower(word)); other != "" {
			result = fixArticle(result, other) + matchCase(word, other)
		} else {
			result += word
		}
	}
	return result
}

// firstWord returns the word that begins a phrase, or else its first byte.
func firstWord(phrase string) string {
	end := strings.IndexFunc(phrase, func(r rune) bool { return !unicode.IsLetter(r) && r != '-' && r != '_' })
	if end < 0 {
		return phrase
	}
	return phrase[:max(end, 1)]
}

// fixArticle turns a final "a" into "an" if the next word begins with a vowel.
func fixArticle(phrase, next string) string {
	endsInArticle := strings.HasSuffix(strings.ToLower(" "+phrase), " a ")
	if endsInArticle && strings.ContainsAny(next[:1], vowels) {
		return strings.TrimSuffix(phrase, " ") + "n "
	}
	return phrase
}

// matchCase gives a word the capitals of the one that it replaces.
func matchCase(replaced, word string) string {
	switch replaced {
	case strings.ToLower(replaced):
		return word
	case strings.ToUpper(replaced):
		return strings.ToUpper(word)
	default:
		first, size := utf8.DecodeRuneInString(word)
		return string(unicode.ToTitle(first)) + word[size:]
	}
}

// InflectVerb puts the ending on a verb's first word, as in "shrugged off".
func InflectVerb(verb, ending string) string {
	first, _, _ := strings.Cut(verb, " ")
	return Inflect(first, ending) + verb[len(first):]
}

// Inflect adds s, ed or ing as English does for a regular word.
func Inflect(word, ending string) string {
	if word == "" || ending == "" {
		return word
	}
	endsInConsonantAndY := strings.HasSuffix(word, "y") && !endsInAny(word, "ay", "ey", "oy", "uy")
	switch {
	case endsInConsonantAndY && ending == "s":
		return strings.TrimSuffix(word, "y") + "ies"
	case endsInConsonantAndY && ending == "ed":
		return strings.TrimSuffix(word, "y") + "ied"
	case ending == "s" && endsInAny(word, "s", "sh", "ch", "x", "z"):
		return word + "es"
	case ending == "s", ending == "ing" && strings.HasSuffix(word, "ee"):
		return word + ending
	case doublesLastLetter(word):
		return word + word[len(word)-1:] + ending
	default:
		return strings.TrimSuffix(word, "e") + ending
	}
}

func endsInAny(word string, endings ...string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(word, ending) })
}

// doublesLastLetter reports whether a word has one vowel and then one consonant, as "shrug" has.
func doublesLastLetter(word string) bool {
	vowel := strings.IndexAny(word, vowels)
	return vowel >= 0 && vowel == len(word)-2 && strings.ContainsAny(word[vowel+1:], "bdgklmnprt")
}
