package tracker

import "time"

// Kind is the sort of thing that happened.
type Kind string

// The kinds of event.
const (
	ActionRoll       Kind = "action"
	ResistRoll       Kind = "resist"
	ViceRoll         Kind = "vice"
	GroupRoll        Kind = "group"
	FortuneRoll      Kind = "fortune"
	D20Roll          Kind = "d20"
	StressChanged    Kind = "stress"
	FlashbackTaken   Kind = "flashback"
	ViceSkipped      Kind = "vice-skip"
	TraumaAdded      Kind = "trauma"
	TraumaNamed      Kind = "trauma-name"
	TraumaRemoved    Kind = "trauma-remove"
	HarmTaken        Kind = "harm"
	HarmRemoved      Kind = "harm-remove"
	ArmorSpent       Kind = "armor"
	ArmorRestored    Kind = "armor-restore"
	ClockAdded       Kind = "clock-add"
	ClockTicked      Kind = "clock-tick"
	ClockRemoved     Kind = "clock-remove"
	CharacterAdded   Kind = "character-add"
	CharacterSet     Kind = "character-set"
	CharacterRenamed Kind = "character-rename"
	CharacterRemoved Kind = "character-remove"
)

// Event is the record of one thing that happened: what the log shows, and what
// undo reverses as a whole. Its kind decides which fields are filled.
type Event struct {
	Kind Kind `json:"kind"`
	Who  Name `json:"character,omitzero"`
	Note Note `json:"note,omitzero"`
	// Marks holds the roller's change of stress, then any helper's.
	Marks []Mark    `json:"marks,omitempty"`
	Roll  *Roll     `json:"roll,omitzero"`
	D20   *Attempts `json:"d20,omitzero"`
	Dice  Dice      `json:"source,omitzero"`
	Tick  Tick      `json:"tick,omitzero"`
	// Subject is the trauma, harm or armor box concerned, or a former name.
	Subject  Name      `json:"subject,omitzero"`
	Level    HarmLevel `json:"level,omitzero"`
	MovedUp  bool      `json:"moved_up,omitzero"`
	Settings []Setting `json:"settings,omitempty"`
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
