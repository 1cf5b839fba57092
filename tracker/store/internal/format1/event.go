package format1

import (
	"github.com/fitd-cli/fitd/odds"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/internal/mirror"
)

// Event is what happened in one entry.
type Event struct {
	Kind     string    `json:"kind"`
	Who      string    `json:"character,omitzero"`
	Note     string    `json:"note,omitzero"`
	Marks    []mark    `json:"marks,omitzero"`
	Roll     *roll     `json:"roll,omitzero"`
	D20      *attempts `json:"d20,omitzero"`
	Dice     dice      `json:"source,omitzero"`
	Tick     tick      `json:"tick,omitzero"`
	Subject  string    `json:"subject,omitzero"`
	Level    int       `json:"level,omitzero"`
	MovedUp  bool      `json:"moved_up,omitzero"`
	Settings []setting `json:"settings,omitzero"`
}

type mark struct {
	Who     string `json:"character"`
	Cost    int    `json:"cost"`
	Before  int    `json:"before"`
	After   int    `json:"after"`
	Trauma  bool   `json:"trauma,omitzero"`
	Retires bool   `json:"retires,omitzero"`
}

type roll struct {
	Position     string   `json:"position,omitzero"`
	Effect       string   `json:"effect,omitzero"`
	Push         bool     `json:"push,omitzero"`
	PushEffect   bool     `json:"push_effect,omitzero"`
	PushToAct    bool     `json:"push_to_act,omitzero"`
	Bargain      bool     `json:"bargain,omitzero"`
	Assist       bool     `json:"assist,omitzero"`
	Helper       string   `json:"helper,omitzero"`
	Trait        string   `json:"trait,omitzero"`
	Attribute    string   `json:"attribute,omitzero"`
	Sources      []source `json:"sources"`
	Throws       []throw  `json:"throws"`
	Harm         []int    `json:"harm,omitzero"`
	ResistWith   base     `json:"resist_with,omitzero"`
	Synchronized bool     `json:"synchronized,omitzero"`
	Reading      string   `json:"reading,omitzero"`
	Odds         chances  `json:"odds"`
	Outcome      string   `json:"outcome"`
	Overindulged bool     `json:"overindulged,omitzero"`
}

type source struct {
	From string `json:"from"`
	Dice int    `json:"dice"`
}

type throw struct {
	Who  string `json:"name,omitzero"`
	Pool int    `json:"pool"`
	Dice []int  `json:"dice"`
}

type base struct {
	Trait string `json:"trait,omitzero"`
	Pool  int    `json:"pool"`
}

type chances struct {
	Critical         odds.Fraction         `json:"critical"`
	Success          odds.Fraction         `json:"success"`
	Partial          odds.Fraction         `json:"partial"`
	Bad              odds.Fraction         `json:"bad"`
	Trauma           odds.Fraction         `json:"trauma"`
	MeanCost         odds.Fraction         `json:"mean_cost"`
	TraumaIfResisted odds.Fraction         `json:"trauma_if_resisted,omitzero"`
	Overindulge      odds.Fraction         `json:"overindulge,omitzero"`
	Cost             map[int]odds.Fraction `json:"cost,omitzero"`
}

type attempts struct {
	Target       int           `json:"target"`
	Advantage    bool          `json:"advantage,omitzero"`
	Disadvantage bool          `json:"disadvantage,omitzero"`
	FailBy       int           `json:"fail_by,omitzero"`
	FailOn       int           `json:"fail_on,omitzero"`
	Allowed      int           `json:"attempts"`
	Faces        []int         `json:"dice"`
	Result       string        `json:"result"`
	Success      odds.Fraction `json:"success"`
	Failure      odds.Fraction `json:"failure"`
}

type dice struct {
	Seed   string `json:"seed,omitzero"`
	Number int    `json:"number,omitzero"`
}

type tick struct {
	Clock    string `json:"clock,omitzero"`
	Ticks    int    `json:"ticks"`
	Before   int    `json:"before"`
	After    int    `json:"after"`
	Segments int    `json:"segments"`
	Healed   int    `json:"healed,omitzero"`
}

type setting struct {
	Field string `json:"field"`
	Trait string `json:"trait,omitzero"`
	Value int    `json:"value"`
}

// Load returns the event, if it is valid.
func (e *Event) Load() (tracker.Event, error) {
	var event tracker.Event
	mirror.Load(e, &event)
	return event, event.Validate()
}
