// Package code makes and checks the password that lets a player take a seat.
package code

import (
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	_ "embed" // for the words
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/fitd-cli/fitd/tracker"
)

// words has 256, one for each value of a byte. None begins another, so they
// stay distinct when run together, and each has one usual spelling.
//
//go:embed words.txt
var words string

const (
	// wordsInACode makes 40 bits.
	wordsInACode = 5
	maxChosen    = 100
)

// Code is a table's password.
type Code struct {
	text string
	// isSpoken forgives what a listener cannot hear: letter case, and what is between the words.
	isSpoken bool
}

// New draws a code that is easy to read aloud, such as amber-falcon-rope-moth-tulip.
func New() Code {
	var picks [wordsInACode]byte
	rand.Read(picks[:])
	all := strings.Fields(words)
	var picked []string
	for _, pick := range picks {
		picked = append(picked, all[pick])
	}
	return Code{strings.Join(picked, "-"), true}
}

// Chosen returns the host's own code, which must be typed exactly.
func Chosen(text string) (Code, error) {
	switch {
	case strings.TrimSpace(text) == "":
		return Code{}, errors.New("the code is blank")
	case len([]rune(text)) > maxChosen:
		return Code{}, fmt.Errorf("the code is over the limit of %d characters", maxChosen)
	case tracker.Printable(text) != text:
		return Code{}, errors.New("the code has a character that cannot be shown")
	}
	return Code{text: text}, nil
}

func (c Code) String() string { return c.text }

// Matches reports whether a player typed the code. Comparing hashes takes the
// same time however much of it is right, its length included.
func (c Code) Matches(typed string) bool {
	want, got := c.digest(c.text), c.digest(typed)
	return subtle.ConstantTimeCompare(want[:], got[:]) == 1
}

func (c Code) digest(text string) [sha256.Size]byte {
	if c.isSpoken {
		isGap := func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Pd, r) }
		text = strings.ToLower(strings.Join(strings.FieldsFunc(text, isGap), ""))
	}
	return sha256.Sum256([]byte(text))
}
