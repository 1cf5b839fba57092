package tracker

import "time"

// Event is the record of one thing that happened: what the log shows, and what
// undo reverses as a whole. Its kind decides which fields are filled.
type Event struct {
	Kind Kind `json:"kind"`
	Who  Name `json:"character,omitzero"`
	Note Note `json:"note,omitzero"`
	// Marks holds the change of stress of Who, then that of anyone else who
	// paid. Who has a second mark if they paid again after a trauma, or took a
	// trauma that stress did not cause.
	Marks []Mark    `json:"marks,omitempty"`
	Roll  *Roll     `json:"roll,omitzero"`
	D20   *Attempts `json:"d20,omitzero"`
	Dice  Dice      `json:"source,omitzero"`
	Tick  Tick      `json:"tick,omitzero"`
	// Subject is the trauma, harm, armor box, ability, counter or choice
	// concerned, or a former name.
	Subject  Name      `json:"subject,omitzero"`
	Level    HarmLevel `json:"level,omitzero"`
	MovedUp  bool      `json:"moved_up,omitzero"`
	Settings []Setting `json:"settings,omitempty"`

	// Changes lists whatever else the event did, in order.
	Changes []Change `json:"changes,omitempty"`
	// Consequence is the one that was faced, as it was before any reduction.
	Consequence *Consequence `json:"consequence,omitzero"`
	// Raised is the downtime roll that coin raised, with its new outcome.
	Raised Raisable `json:"raised,omitzero"`
	// HarmRelief is how many levels lighter than Level a harm that was taken is felt.
	HarmRelief int `json:"harm_relief,omitzero"`
	// Words are the game's, so that the event can be told without its campaign.
	Words Words `json:"words,omitzero"`
}

// Entry is an event in its place in the log.
type Entry struct {
	Event
	ID     int64
	Time   time.Time
	Undone bool
	// Actor is the character from whose own screen the event came. It is 0 for
	// the shell, and for a screen that the whole table shares.
	Actor ID
	// WhoID and ClockID identify the character named by Who, and the clock named
	// by Tick. Each is 0 if there is none, or if it is not known.
	WhoID, ClockID ID
	// EarlierNotes are the notes that the entry had before this one, oldest first.
	EarlierNotes []Note
}
