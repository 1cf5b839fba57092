// Package host opens one campaign to the whole table: a screen for each player
// over SSH, and a read-only board for browsers.
package host

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"sync"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store"
	"github.com/fitd-cli/fitd/ui/host/internal/board"
	"github.com/fitd-cli/fitd/ui/host/internal/code"
	"github.com/fitd-cli/fitd/ui/host/internal/seats"
	"github.com/fitd-cli/fitd/ui/internal/live"
)

const (
	// keyFile is kept beside the campaigns.
	keyFile     = "host_key"
	seatTimeout = 20 * time.Second
	// boardTimeout is also the time between pings, which the board's script relies on.
	boardTimeout = 10 * time.Second
	// closeTimeout is how long clients are given to hear that the table has closed.
	closeTimeout = time.Second
	seededNotice = "Fixed seed: the dice can be foreseen"
)

// Options say what is hosted, and where.
type Options struct {
	Store *store.Store
	Now   func() time.Time
	// SSH and Web are the addresses to listen on: HOST:PORT, a port alone for every interface, or "off".
	SSH, Web string
	// Code is the seats' password. Left empty, one is drawn.
	Code string
	// Seed fixes the dice. Left empty, each roll draws a seed of its own.
	Seed roller.Seed
	// Warn is told of trouble that does not end the hosting. While the host's screen is open it is held back.
	Warn func(error)

	// Headless, if set, takes the place of the host's own screen. It is called as soon as the table is open.
	Headless func(Invitation) error
	// As keeps the host's own screen on one character, and ASCII and NoColor are for it alone.
	As             tracker.Name
	ASCII, NoColor bool
	// NoMotion and NoMouse are for every screen, since a player has no flags to give.
	NoMotion, NoMouse bool
	// ShowsOnlyASCII, if set, reports from a player's environment whether their terminal needs ASCII.
	ShowsOnlyASCII func(getenv func(string) string) bool
}

// Invitation says how to join. The parts for a server that is off are empty.
type Invitation struct {
	// SSH is an address and a port, and Board a URL.
	SSH, Code, Fingerprint, Board string
}

// Validate refuses addresses and a code that could not be used.
func (o Options) Validate() error {
	_, sshErr := parseAddress("--ssh", o.SSH)
	_, webErr := parseAddress("--web", o.Web)
	switch {
	case sshErr != nil:
		return sshErr
	case webErr != nil:
		return webErr
	case isOff(o.SSH) && isOff(o.Web):
		return errors.New("with --ssh and --web both off there is nothing to host: leave one on")
	}
	_, err := o.code()
	return err
}

func (o Options) code() (code.Code, error) {
	if o.Code == "" {
		return code.New(), nil
	}
	chosen, err := code.Chosen(o.Code)
	if err != nil {
		return chosen, fmt.Errorf("--code: %w", err)
	}
	return chosen, nil
}

// Run hosts until the host quits their screen, or ctx ends. It then saves every
// change that it has accepted, and tells the seats and boards.
func Run(ctx context.Context, options Options) (err error) {
	if err := options.Validate(); err != nil {
		return err
	}
	table, err := live.OpenTable(options.Store, options.Now)
	if err != nil {
		return err
	}
	h := &host{Options: options, table: table, dice: live.NewDice(options.Seed), opened: make(chan struct{})}
	defer func() { err = errors.Join(err, h.close()) }()

	if err := h.open(); err != nil {
		return err
	}
	if h.Headless == nil {
		return h.showScreen(ctx)
	}
	if err := h.Headless(h.invitation); err != nil {
		return err
	}
	<-ctx.Done()
	return nil
}

// host is the state of one call of [Run].
type host struct {
	Options
	table      live.Table
	dice       func() tracker.Dice
	invitation Invitation
	// opened closes when the invitation is complete.
	opened chan struct{}
	// seats and board are nil if they are off.
	seats *seats.Server
	board *board.Server

	mu sync.Mutex
	// held are the warnings that wait for the host's screen to close.
	held []error
}

func (h *host) open() error {
	defer close(h.opened)
	if err := h.openSeats(); err != nil {
		return err
	}
	return h.openBoard()
}

func (h *host) openSeats() error {
	if isOff(h.SSH) {
		return nil
	}
	password, err := h.code()
	if err != nil {
		return err
	}
	listener, err := listen("--ssh", h.SSH)
	if err != nil {
		return err
	}
	key, err := seats.LoadKey(filepath.Join(string(h.Store.Home()), keyFile))
	if err == nil {
		h.seats, err = seats.Serve(listener, seats.Options{
			Table: h.table, Code: password, Key: key, Screen: h.guestScreen, Timeout: seatTimeout, Report: h.report,
		})
	}
	if err != nil {
		return errors.Join(err, listener.Close())
	}
	h.invitation.SSH, h.invitation.Code = reachableAt(listener), password.String()
	h.invitation.Fingerprint = gossh.FingerprintSHA256(key.PublicKey())
	return nil
}

func (h *host) openBoard() error {
	if isOff(h.Web) {
		return nil
	}
	listener, err := listen("--web", h.Web)
	if err != nil {
		return err
	}
	options := board.Options{Seat: h.table.Watch(), Timeout: boardTimeout, Report: h.report}
	if h.Seed != "" {
		options.Notice = seededNotice
	}
	h.board = board.Serve(listener, options)
	h.invitation.Board = "http://" + reachableAt(listener) + h.board.Path()
	return nil
}

// report passes on a warning, unless it would be printed over the host's screen.
func (h *host) report(err error) {
	const maxHeld = 20
	h.mu.Lock()
	defer h.mu.Unlock()
	switch {
	case h.Warn == nil:
	case h.Headless != nil:
		h.Warn(err)
	case len(h.held) < maxHeld:
		h.held = append(h.held, err)
	}
}

// close saves first, so that the farewell can say whether everything was saved.
func (h *host) close() error {
	if h.seats != nil {
		h.seats.Stop()
	}
	saveErr := h.table.Close()
	farewell := "The host has closed the table. Everything is saved."
	if saveErr != nil {
		farewell = "The host has closed the table. Some changes could not be saved: ask the host which."
	}
	ctx, cancel := context.WithTimeout(context.Background(), closeTimeout)
	defer cancel()
	errs := []error{saveErr}
	if h.seats != nil {
		errs = append(errs, h.seats.Close(ctx, farewell))
	}
	if h.board != nil {
		errs = append(errs, h.board.Close(ctx))
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, warning := range h.held {
		h.Warn(warning)
	}
	return errors.Join(errs...)
}
