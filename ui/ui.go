// Package ui shows the screen: the odds, the crew, the clocks and the rolls of
// one campaign, live. The model itself is in ui/internal/screen.
package ui

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"time"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store"
	"github.com/fitd-cli/fitd/tracker/table"
	"github.com/fitd-cli/fitd/ui/internal/screen"
	"github.com/fitd-cli/fitd/ui/session"
)

// Options say what the screen plays, and how it looks.
type Options struct {
	Store *store.Store
	Seed  roller.Seed
	Now   func() time.Time
	// As keeps this screen on its own character, whoever is active elsewhere.
	As      tracker.Name
	ASCII   bool
	NoColor bool
	// NoMotion shows dice at once, and NoMouse leaves the mouse to the terminal.
	NoMotion, NoMouse bool
}

// Run shows the screen until the player quits or ctx ends. Whatever was asked
// for by then is saved first, and the error says so if it could not be.
func Run(ctx context.Context, options Options) (err error) {
	open := campaigns{now: options.Now}
	defer func() { err = errors.Join(err, open.closeAll()) }()
	// The screen stops listening first, or it would collect a failure that it can no longer show.
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	seat, err := open.join(options.Store)
	if err != nil {
		return err
	}
	if options.As != "" {
		ch, err := seat.State().Campaign.Character(options.As)
		if err != nil {
			return err
		}
		seat.Pin(ch.ID)
	}
	model := screen.New(ctx, screen.Options{
		Play: session.Options{
			Seat: seat, Join: open.join, Now: options.Now,
			Dice: func(number int) tracker.Dice { return tracker.Dice{Seed: options.Seed, Number: number} },
		},
		CanSuspend: runtime.GOOS != "windows",
		ASCII:      options.ASCII, NoColor: options.NoColor, NoMotion: options.NoMotion, NoMouse: options.NoMouse,
	})
	return screen.Run(ctx, model)
}

// campaigns are those that a screen has opened, so that none ends with changes in its queue.
type campaigns struct {
	now  func() time.Time
	mu   sync.Mutex
	open []*table.Campaign
}

func (c *campaigns) join(file *store.Store) (*table.Seat, error) {
	campaign, err := table.Open(file, c.now)
	if err != nil {
		return nil, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.open = append(c.open, campaign)
	return campaign.Join(), nil
}

// closeAll goes oldest first, since closing one may finish a request that opens the next.
func (c *campaigns) closeAll() error {
	var errs []error
	for {
		c.mu.Lock()
		open := c.open
		c.open = nil
		c.mu.Unlock()
		if len(open) == 0 {
			return errors.Join(errs...)
		}
		for _, campaign := range open {
			errs = append(errs, campaign.Close())
		}
	}
}
