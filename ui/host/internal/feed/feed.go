// Package feed holds the latest picture of a page, for any number of readers.
// One who is slow skips to the latest, and builds up no backlog.
package feed

import (
	"bytes"
	"sync"
)

// Feed is one page's latest picture.
type Feed struct {
	mu     sync.Mutex
	latest Picture
	// outdated is latest's channel, which only the feed may close.
	outdated chan struct{}
}

// Picture is all that a page shows at one moment.
type Picture struct {
	// JSON is nil until the first has been published.
	JSON []byte
	// Farewell is set on the last, and says why there will be no more.
	Farewell string
	// Outdated closes when there is a newer one.
	Outdated <-chan struct{}
}

// New returns a feed with nothing in it yet.
func New() *Feed {
	f := &Feed{outdated: make(chan struct{})}
	f.latest.Outdated = f.outdated
	return f
}

// Latest returns the newest picture.
func (f *Feed) Latest() Picture {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.latest
}

// Publish replaces the picture, unless it is the same.
func (f *Feed) Publish(json []byte) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if !bytes.Equal(json, f.latest.JSON) {
		f.latest.JSON = json
		f.wakeReaders()
	}
}

// End says that the latest picture is the last.
func (f *Feed) End(farewell string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.latest.Farewell = farewell
	f.wakeReaders()
}

func (f *Feed) wakeReaders() {
	close(f.outdated)
	f.outdated = make(chan struct{})
	f.latest.Outdated = f.outdated
}
