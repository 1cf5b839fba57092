// Package code makes and checks the password that lets a player take a seat,
// and limits the rate of wrong tries.
package code

import (
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	_ "embed" // for the words
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"sync"
	"time"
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

// Code is the seats' password.
type Code struct {
	text string
	// isSpoken is set for a code that is read aloud. Letter case and the gaps between its words are ignored.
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

const (
	// freeTries allows for several players who share one address.
	freeTries = 10
	// tryInterval is how often one more try is allowed once those are spent.
	tryInterval = 5 * time.Second
	// maxOrigins bounds the record. Past it, newcomers share one allowance.
	maxOrigins = 1024
)

// Guard checks codes, and limits the wrong ones from each origin.
type Guard struct {
	code Code
	now  func() time.Time

	mu sync.Mutex
	// clearAt has, for each origin, the time when its wrong tries will all be forgotten.
	clearAt map[netip.Addr]time.Time
}

// NewGuard returns a guard that has seen no tries.
func NewGuard(code Code, now func() time.Time) *Guard {
	return &Guard{code: code, now: now, clearAt: map[netip.Addr]time.Time{}}
}

// Try checks a code. If the origin has no tries left, it returns how long that
// will last, and the code is not even looked at: guessing in parallel gains nothing.
func (g *Guard) Try(origin netip.Addr, typed string) (isRight bool, wait time.Duration) {
	g.mu.Lock()
	defer g.mu.Unlock()
	now := g.now()
	origin = g.account(origin, now)
	debt := max(g.clearAt[origin].Sub(now), 0)
	if wait := debt - (freeTries-1)*tryInterval; wait > 0 {
		return false, wait
	}
	if g.code.Matches(typed) {
		return true, 0
	}
	g.clearAt[origin] = now.Add(debt + tryInterval)
	return false, 0
}

// account returns the origin to which a try is charged, after forgetting those whose tries have expired.
func (g *Guard) account(origin netip.Addr, now time.Time) netip.Addr {
	for other, clearAt := range g.clearAt {
		if !clearAt.After(now) {
			delete(g.clearAt, other)
		}
	}
	if _, known := g.clearAt[origin]; !known && len(g.clearAt) >= maxOrigins {
		return netip.Addr{}
	}
	return origin
}
