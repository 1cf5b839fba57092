package code

import (
	"net/netip"
	"sync"
	"time"
)

const (
	// freeTries is enough for a table of poor typists behind one tunnel.
	freeTries = 10
	// tryInterval is how often one more try is allowed once those are spent.
	tryInterval = 5 * time.Second
	// maxOrigins bounds the record. Past it, newcomers share one allowance.
	maxOrigins = 1024
)

// Guard checks codes, and rations the wrong ones by where they come from.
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

// account returns the origin to which a try is charged.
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
