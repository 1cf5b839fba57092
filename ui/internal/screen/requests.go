package screen

import (
	"errors"
	"fmt"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store"
	"github.com/fitd-cli/fitd/ui/internal/live"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// patience is how long a request may take before the screen says that it is waiting.
const patience = 400 * time.Millisecond

// requests is the one request that a screen may have in flight.
type requests struct {
	// number counts the requests made, so that a late timer is not taken for this one's.
	number int
	what   string
	// then is nil when nothing is in flight.
	then func(live.Result)
	// saves is set if it changes the campaign, and waiting once it has outlasted patience.
	saves, waiting bool
	// prompt is the one that made the request. It stays open until that has worked.
	prompt *prompt
}

func (r requests) inFlight() bool { return r.then != nil }

type (
	waitedLong struct{ request int }
	seatClosed struct{}
)

// listen waits for the campaign to change, or a request to be answered.
func (m *Model) listen() tea.Cmd {
	ctx, seat := m.ctx, m.options.Seat
	return func() tea.Msg {
		update, err := seat.Next(ctx)
		if err != nil {
			return seatClosed{}
		}
		return update
	}
}

// request has submit queue a request with the seat. Then runs if it works.
func (m *Model) request(what string, saves bool, submit func(*live.Seat), then func(live.Result)) error {
	if m.requests.inFlight() {
		return fmt.Errorf("still waiting for %s: nothing more is taken until then", m.requests.what)
	}
	m.requests = requests{number: m.requests.number + 1, what: what, then: then, saves: saves}
	submit(m.options.Seat)
	m.run(m.after(patience, waitedLong{m.requests.number}))
	return nil
}

func (m *Model) startWaiting(msg waitedLong) {
	if m.requests.inFlight() && m.requests.number == msg.request {
		m.requests.waiting = true
		m.cutHeldInput()
	}
}

// apply takes on what the campaign has sent, and then the keys that waited for it.
func (m *Model) apply(update live.Update) {
	m.setState(update.State)
	for _, result := range update.Results {
		if bug, isPanic := errors.AsType[live.Panic](result.Err); isPanic {
			panic(string(bug))
		}
		m.finish(result)
	}
	m.refresh()
	m.replayHeldInput()
}

func (m *Model) finish(result live.Result) {
	done := m.requests
	if !done.inFlight() {
		return
	}
	m.requests = requests{number: done.number}
	_, isFailure := errors.AsType[*store.Failure](result.Err)
	switch {
	case done.saves && (isFailure || errors.Is(result.Err, live.ErrHostsFile)):
		m.notices.unsaved = "NOT SAVED: " + tracker.Printable(result.Err.Error())
	case result.Err != nil && done.prompt != nil && done.prompt == m.prompt:
		m.prompt.refuse(result.Err)
	case result.Err != nil:
		m.refuse(result.Err)
	default:
		if done.saves {
			m.notices.unsaved = ""
		}
		if done.prompt == m.prompt {
			m.prompt = nil
		}
		m.refresh()
		done.then(result)
	}
}

// Save queues a change to the campaign.
func (m *Model) Save(save pane.Save) error {
	submit := func(seat *live.Seat) { seat.Write(save.What, save.Note, save.Change) }
	return m.request(save.What, true, submit, func(result live.Result) {
		if save.Then != nil {
			save.Then(result.Entry)
		}
	})
}

// Switch puts the screen on another character. A pinned screen switches only itself.
func (m *Model) Switch(character tracker.ID, then func()) error {
	seat := m.options.Seat
	arrive := func() {
		m.refresh()
		if then != nil {
			then()
		}
	}
	switch {
	case m.table.Pinned || seat.IsGuest():
		if seat.Pin(character); seat.Pinned() != character {
			return errors.New("your seat keeps its own character")
		}
		m.setState(m.table.State)
	case character != m.table.Character.ID:
		submit := func(seat *live.Seat) { seat.Activate(character) }
		return m.request("a switch of character", true, submit, func(live.Result) { arrive() })
	}
	arrive()
	return nil
}

// ReadLog fetches the last entries of the log, or with 0 those of the latest sitting.
func (m *Model) ReadLog(last int, then func([]tracker.Entry)) error {
	submit := (*live.Seat).ReadSitting
	if last > 0 {
		submit = func(seat *live.Seat) { seat.ReadLog(last) }
	}
	return m.request("the log", false, submit, func(result live.Result) { then(result.Log) })
}

// Annotate replaces the note on an entry.
func (m *Model) Annotate(entry int64, note string, then func(tracker.Entry)) error {
	submit := func(seat *live.Seat) { seat.Annotate(entry, note) }
	return m.request("a note", true, submit, func(result live.Result) {
		if then != nil {
			then(result.Entry)
		}
	})
}

// Manage runs a job on the campaign's file or folder, in the queue.
func (m *Model) Manage(what string, job func(*store.Store) (then func(), err error)) error {
	var then func() // set by the queue, and read only after its result has come
	submit := func(seat *live.Seat) {
		seat.Manage(what, func(file *store.Store) (err error) {
			then, err = job(file)
			return err
		})
	}
	return m.request(what, false, submit, func(live.Result) { then() })
}

// SwitchCampaign moves the screen to the campaign that find returns, and makes it the one in use.
func (m *Model) SwitchCampaign(find func(store.Home) (*store.Store, error)) error {
	join := m.options.Join
	if join == nil {
		return errors.New("this table stays on one campaign: quit first to play another")
	}
	return m.Manage("the other campaign", func(file *store.Store) (func(), error) {
		next, err := find(file.Home())
		if err != nil {
			return nil, err
		}
		seat, err := join(next)
		if err != nil {
			return nil, err
		}
		return func() {
			m.options.Seat.Leave()
			m.sitDown(seat)
			m.Say(fmt.Sprintf("Now playing %s (%s).", m.table.Name, m.table.Campaign.Game.Name))
		}, file.Home().Use(next)
	})
}

// step undoes or redoes, and says what that changed.
func (m *Model) step(what, done string, submit func(*live.Seat)) error {
	return m.request(what, true, submit, func(result live.Result) {
		m.Say(done + ": " + view.Sentence(result.Entry.Event).String())
	})
}
