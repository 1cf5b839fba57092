// Package door decides who may sit at a hosted table, by phone or over SSH. It keeps the table's
// links and the devices that have joined in a file, so that both outlast a restart.
//
// What a guest may do once seated is for package table to say.
package door

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/table"
)

const (
	maxPlayers = 16
	maxDevices = 64
)

// The reasons for turning a device away, worded for its player.
var (
	ErrPutOut = errors.New("the host has put you out of this table")
	ErrLocked = errors.New("the host has locked this table against new devices: ask them to unlock it")
	ErrFull   = fmt.Errorf("all %d seats at this table are taken: try again when someone has left", maxPlayers)
)

// DeviceID tells one device from another. It is no secret.
type DeviceID string

// Device is a browser, or an SSH user at one address.
type Device struct {
	ID DeviceID `json:"id"`
	// Name describes it to the host.
	Name string `json:"name"`
	// Character is the one that it comes back to.
	Character tracker.ID `json:"character,omitzero"`
	IsOut     bool       `json:"put_out,omitzero"`
}

// Door is the way in to one table.
type Door struct {
	table table.Table
	path  string
	// report is told when a device's visit could not be saved. The player is let in all the same.
	report func(error)

	mu    sync.Mutex
	saved record
	seats map[*table.Seat]DeviceID
}

// Open reads a table's file, or starts one. With newLinks it forgets all that the file held.
func Open(path string, hosted table.Table, newLinks bool, report func(error)) (*Door, error) {
	d := &Door{table: hosted, path: path, report: report, saved: newRecord(), seats: map[*table.Seat]DeviceID{}}
	if !newLinks {
		if err := d.saved.read(path); err != nil {
			return nil, err
		}
	}
	return d, d.saved.write(path)
}

// Tokens returns the secret parts of the links for phones and for boards.
func (d *Door) Tokens() (play, board string) { return d.saved.Play, d.saved.Board }

// Knows reports whether a device has joined before, and is still remembered.
func (d *Door) Knows(id DeviceID) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.place(id) >= 0
}

func (d *Door) place(id DeviceID) int {
	return slices.IndexFunc(d.saved.Devices, func(device Device) bool { return device.ID == id })
}

// Admit seats a device with a character. With 0, it gets the one that it is remembered with, if any.
func (d *Door) Admit(id DeviceID, name string, character tracker.ID) (*table.Seat, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	device, place := Device{ID: id}, d.place(id)
	if place >= 0 {
		device = d.saved.Devices[place]
	}
	switch {
	case device.IsOut:
		return nil, ErrPutOut
	case place < 0 && d.saved.Locked:
		return nil, ErrLocked
	case d.isFull():
		return nil, ErrFull
	}

	device.Name = tracker.Printable(name)
	d.forget(id)
	if len(d.saved.Devices) >= maxDevices {
		d.makeRoom()
	}
	d.saved.Devices = append(d.saved.Devices, device)
	d.saveOrReport()

	if _, isInCrew := d.table.Public().Campaign.CharacterWithID(device.Character); character == 0 && isInCrew {
		character = device.Character
	}
	seat := d.table.JoinAsGuest(character)
	d.seats[seat] = id
	return seat, nil
}

func (d *Door) isFull() bool { return len(d.table.Public().Guests) >= maxPlayers }

// Wake brings a phone's seat back to the table. One that has been away needs a free place.
func (d *Door) Wake(seat *table.Seat) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if seat.Presence() == table.Away && d.isFull() {
		return ErrFull
	}
	seat.SetPresence(table.Awake)
	return nil
}

// Leave gives up a seat. It returns [ErrPutOut] if that is why the seat has ended.
func (d *Door) Leave(seat *table.Seat) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	place := d.place(d.seats[seat])
	delete(d.seats, seat)
	seat.Leave()
	if place >= 0 && d.saved.Devices[place].IsOut {
		return ErrPutOut
	}
	return nil
}

// Remember has a device come back to a character, or with 0 to none. No other device then comes back to them.
func (d *Door) Remember(id DeviceID, character tracker.ID) {
	d.mu.Lock()
	defer d.mu.Unlock()
	place := d.place(id)
	if place < 0 || d.saved.Devices[place].Character == character {
		return
	}
	for i, other := range d.saved.Devices {
		if other.Character == character {
			d.saved.Devices[i].Character = 0
		}
	}
	d.saved.Devices[place].Character = character
	d.saveOrReport()
}

func (d *Door) saveOrReport() {
	if err := d.save(); err != nil {
		d.report(err)
	}
}

// save never brings back links that a second host of the same campaign has ended.
func (d *Door) save() error {
	onDisk := d.saved
	if onDisk.read(d.path) == nil && onDisk.Play != d.saved.Play {
		return errors.New("this campaign has been given new links elsewhere: host it again, to use those")
	}
	return d.saved.write(d.path)
}

func (d *Door) forget(id DeviceID) {
	d.saved.Devices = slices.DeleteFunc(d.saved.Devices, func(device Device) bool { return device.ID == id })
}

// makeRoom forgets the device that matters least, and of those the one that joined longest ago.
func (d *Door) makeRoom() {
	worth := func(device Device) int {
		switch {
		case d.playerOf(device).Presence != table.Away:
			return 3
		case device.IsOut:
			return 2
		case device.Character != 0:
			return 1
		default:
			return 0
		}
	}
	least := slices.MinFunc(d.saved.Devices, func(a, b Device) int { return worth(a) - worth(b) })
	d.forget(least.ID)
	d.endSeats(least.ID)
}

func (d *Door) endSeats(id DeviceID) {
	for seat, owner := range d.seats {
		if owner == id {
			seat.Leave()
		}
	}
}

// Player is a device as the host sees it.
type Player struct {
	Device
	Presence table.Presence
}

func (d *Door) playerOf(device Device) Player {
	player := Player{device, table.Away}
	for seat, owner := range d.seats {
		if owner == device.ID && seat.Presence() < player.Presence {
			player.Presence, player.Character = seat.Presence(), seat.Pinned()
		}
	}
	return player
}

// Players lists the devices that are at the table, have a character to come back to, or have been put out.
func (d *Door) Players() (players []Player, isLocked bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, device := range d.saved.Devices {
		if player := d.playerOf(device); player.Presence != table.Away || player.Character != 0 || player.IsOut {
			players = append(players, player)
		}
	}
	return players, d.saved.Locked
}

// PutOut ends a device's seats, and keeps it out. It also locks the table, since a browser
// that drops its cookie is a new device.
func (d *Door) PutOut(id DeviceID) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if place := d.place(id); place >= 0 {
		d.saved.Devices[place].IsOut = true
	}
	d.saved.Locked = true
	d.endSeats(id)
	return d.save()
}

// LetIn takes back [Door.PutOut] for one device. The table stays locked against new ones.
func (d *Door) LetIn(id DeviceID) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if place := d.place(id); place >= 0 {
		d.saved.Devices[place].IsOut = false
	}
	return d.save()
}

// Lock shuts the table against devices that it does not remember, or opens it again.
func (d *Door) Lock(isLocked bool) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.saved.Locked = isLocked
	return d.save()
}
