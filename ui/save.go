package ui

import (
	"errors"
	"reflect"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store"
	"github.com/fitd-cli/fitd/ui/report"
)

const (
	logDepth     = 40
	pollInterval = 500 * time.Millisecond
)

var errStale = errors.New("the sheets have just changed elsewhere: check these odds, then roll")

type fileChanged struct{}

// watch waits for the file to change. It polls outside the update loop, so an
// idle screen draws nothing.
func (m *model) watch() tea.Cmd {
	file, seen, retry, done := m.Store, m.stamp, m.unread != "", m.done
	return func() tea.Msg {
		for {
			select {
			case <-done:
				return nil
			case <-time.After(pollInterval):
			}
			// On an error, the reload meets it again and shows it.
			if stamp, err := file.Stamp(); err != nil || stamp != seen || retry {
				return fileChanged{}
			}
		}
	}
}

func (m *model) load() error {
	// The stamp comes first, so that a write in between is seen by the next poll.
	stamp, err := m.Store.Stamp()
	if err != nil {
		return err
	}
	snapshot, err := m.Store.Read(max(m.depth, m.height))
	if err != nil {
		return err
	}
	m.campaign, m.log, m.stamp = m.pinned(snapshot.Campaign), snapshot.Log, stamp
	return nil
}

func (m *model) pinned(c tracker.Campaign) tracker.Campaign {
	if slices.Contains(c.Names(), m.As) {
		c.Active = m.As
	}
	return c
}

func (m *model) reload() {
	m.unread = ""
	if err := m.load(); err != nil {
		m.unread = err.Error()
	}
}

// settle follows every write: it shows the file as it now is, and keeps a
// failure on the screen until a later write works.
func (m *model) settle(err error) error {
	if _, failed := errors.AsType[*store.Failure](err); failed {
		m.unsaved = "NOT SAVED: " + err.Error()
	} else if err == nil {
		m.unsaved = ""
	}
	m.reload()
	return err
}

// save makes a change. It runs inside Update, because Bubble Tea does not wait
// for commands when it quits.
func (m *model) save(note string, change store.Change) error {
	_, err := m.Store.Write(m.Now(), note, change)
	return m.settle(err)
}

// roll saves a roll, unless its odds are no longer the ones on the screen.
// With nothing typed it takes the next seeded dice.
func (m *model) roll(typed string, throw func(*tracker.Campaign, tracker.Dice) (tracker.Event, error)) error {
	dice := tracker.Dice{Typed: typed}
	if typed == "" {
		dice = tracker.Dice{Seed: m.Seed, Number: m.rolled + 1}
	}
	err := m.save("", func(c *tracker.Campaign) (tracker.Event, error) {
		if !reflect.DeepEqual(m.pinned(*c), m.campaign) {
			return tracker.Event{}, errStale
		}
		return throw(c, dice)
	})
	if err == nil {
		m.rolled = max(m.rolled, dice.Number)
	}
	return err
}

// travel undoes or redoes, and says what that changed.
func (m *model) travel(verb string, step func() (tracker.Entry, error)) error {
	entry, err := step()
	if err == nil {
		m.flash = verb + ": " + report.Theme{}.Sentence(entry.Event)
	}
	return m.settle(err)
}

// activate switches character. A pinned screen switches only itself.
func (m *model) activate(who tracker.Name) error {
	switch {
	case m.As != "":
		m.As, m.campaign.Active = who, who
		return nil
	case who == m.campaign.Active:
		return nil
	default:
		return m.settle(m.Store.Use(who))
	}
}
