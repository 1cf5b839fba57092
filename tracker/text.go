package tracker

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/fitd-cli/fitd/tracker/internal/names"
)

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

// Words are a game's own words for things that every game has. One that is
// left empty is the word of Blades.
type Words struct {
	Stress Name `json:"stress,omitzero"`
	Trauma Name `json:"trauma,omitzero"`
	// Resist is a verb, such as "push".
	Resist Name `json:"resist,omitzero"`
	// Retires and Retired say what the last trauma does, such as "dies" and "dead".
	Retires Name `json:"retires,omitzero"`
	Retired Name `json:"retired,omitzero"`
}

// maxWordLength keeps a word short enough for the heading of a column.
const maxWordLength = 16

func (w Words) validate() error {
	return checkEach([]Name{w.Stress, w.Trauma, w.Resist, w.Retires, w.Retired}, func(word Name) error {
		return firstError(
			names.CheckOptional("word", word),
			within("letters in a word", utf8.RuneCountInString(string(word)), 0, maxWordLength),
		)
	})
}

// Say puts a phrase that is written in the words of Blades into the game's:
// "Mark a trauma" may become "Mark an eclipse". A player's text must never go
// through it. Give that to [Words.Sayf] as an argument.
func (w Words) Say(phrase string) string { return w.translate(phrase, "%") }

// Sayf is [fmt.Sprintf] with the format, and only the format, in the game's words.
func (w Words) Sayf(format string, args ...any) string {
	return fmt.Sprintf(w.translate(format, "%%"), args...)
}

func (w Words) errorf(format string, args ...any) error {
	return fmt.Errorf(w.translate(format, "%%"), args...)
}

// translate replaces whole words, and writes any % in the game's word as percent.
func (w Words) translate(phrase, percent string) string {
	if w == (Words{}) {
		return phrase
	}
	if w.Retired != "" {
		phrase = strings.ReplaceAll(phrase, "has retired", "is retired")
	}
	var said string
	for phrase != "" {
		word := firstWord(phrase)
		phrase = phrase[len(word):]
		own := w.wordFor(strings.ToLower(word))
		if own == "" {
			said += word
			continue
		}
		said = withArticleFor(said, own) + strings.ReplaceAll(inCaseOf(word, own), "%", percent)
	}
	return said
}

// firstWord returns the word that begins a phrase, or else its first byte. A
// flag or a key, such as --stress or stress_boxes, is one word, and so is kept.
func firstWord(phrase string) string {
	end := strings.IndexFunc(phrase, func(r rune) bool { return !unicode.IsLetter(r) && r != '-' && r != '_' })
	if end < 0 {
		return phrase
	}
	return phrase[:max(end, 1)]
}

// wordFor returns the game's own form of a word of Blades, or "" if it has none.
func (w Words) wordFor(word string) string {
	switch word {
	case "stress":
		return string(w.Stress)
	case "trauma", "traumas":
		return withEnding(string(w.Trauma), strings.TrimPrefix(word, "trauma"))
	case "resist", "resists", "resisted", "resisting":
		return verbWithEnding(string(w.Resist), strings.TrimPrefix(word, "resist"))
	case "resistance":
		return string(w.Resist)
	case "retires":
		return string(w.Retires)
	case "retired":
		return string(w.Retired)
	default:
		return ""
	}
}

// verbWithEnding puts the ending on a verb's first word, as in "shrugged off".
func verbWithEnding(verb, ending string) string {
	first, _, _ := strings.Cut(verb, " ")
	return withEnding(first, ending) + verb[len(first):]
}

// withEnding adds s, ed or ing as English does for a regular word.
func withEnding(word, ending string) string {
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
	case doublesItsLastLetter(word):
		return word + word[len(word)-1:] + ending
	default:
		return strings.TrimSuffix(word, "e") + ending
	}
}

func endsInAny(word string, endings ...string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(word, ending) })
}

// doublesItsLastLetter reports whether a word has one vowel and then one consonant, as "shrug" has.
func doublesItsLastLetter(word string) bool {
	vowel := strings.IndexAny(word, "aeiouAEIOU")
	return vowel >= 0 && vowel == len(word)-2 && strings.ContainsAny(word[vowel+1:], "bdgklmnprt")
}

// withArticleFor turns a last "a" into "an" if the next word begins with a vowel.
func withArticleFor(said, next string) string {
	endsInArticle := strings.HasSuffix(strings.ToLower(" "+said), " a ")
	if endsInArticle && strings.ContainsAny(next[:1], "aeiouAEIOU") {
		return strings.TrimSuffix(said, " ") + "n "
	}
	return said
}

// inCaseOf gives a word the capitals of its model.
func inCaseOf(model, word string) string {
	switch model {
	case strings.ToLower(model):
		return word
	case strings.ToUpper(model):
		return strings.ToUpper(word)
	default:
		first, size := utf8.DecodeRuneInString(word)
		return string(unicode.ToTitle(first)) + word[size:]
	}
}
