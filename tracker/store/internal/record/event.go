package record

import (
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store/internal/codec"
)

// Event mirrors [tracker.Entry], apart from what a [Row] holds. Every event of
// format 1 is also one of these, so a migration keeps its text.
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

	Changes     []sheetChange `json:"changes,omitzero"`
	Consequence *consequence  `json:"consequence,omitzero"`
	Raised      raisable      `json:"raised,omitzero"`
	HarmRelief  int           `json:"harm_relief,omitzero"`
	Words       words         `json:"words,omitzero"`
	Paid        string        `json:"paid,omitzero"`
	PriceTick   tick          `json:"price_tick,omitzero"`
	Dealt       []consequence `json:"dealt,omitzero"`
	Retracts    int64         `json:"retracts,omitzero"`
	Secret      bool          `json:"secret,omitzero"`

	Actor        tracker.ID `json:"actor_id,omitzero"`
	WhoID        tracker.ID `json:"character_id,omitzero"`
	ClockID      tracker.ID `json:"clock_id,omitzero"`
	EarlierNotes []string   `json:"earlier_notes,omitzero"`
}

type mark struct {
	Who     string `json:"character"`
	Cost    int    `json:"cost"`
	Before  int    `json:"before"`
	After   int    `json:"after"`
	Trauma  bool   `json:"trauma,omitzero"`
	Retires bool   `json:"retires,omitzero"`
	Passes  bool   `json:"passes,omitzero"`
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
	Odds         odds     `json:"odds"`
	Outcome      string   `json:"outcome"`
	Overindulged bool     `json:"overindulged,omitzero"`

	HarmRelief    int      `json:"harm_relief,omitzero"`
	Levels        int      `json:"levels,omitzero"`
	SetUp         string   `json:"set_up,omitzero"`
	Treatment     string   `json:"treatment,omitzero"`
	Healer        string   `json:"healer,omitzero"`
	Tier          int      `json:"tier,omitzero"`
	Entanglements []string `json:"entanglements,omitzero"`
	Choices       []string `json:"choices,omitzero"`
	PartCount     int      `json:"part_count,omitzero"`
	Parts         []part   `json:"parts,omitzero"`

	Quality    int  `json:"quality,omitzero"`
	Ticks      int  `json:"ticks,omitzero"`
	Spared     bool `json:"spared,omitzero"`
	OwnThreats bool `json:"own_threats,omitzero"`

	Trade string      `json:"trade,omitzero"`
	Price consequence `json:"price,omitzero"`
	Call  call        `json:"call,omitzero"`
}

type part struct {
	Die   int    `json:"die"`
	Grade string `json:"grade"`
}

type source struct {
	From string `json:"from"`
	Dice int    `json:"dice"`
}

type throw struct {
	Who  string `json:"name,omitzero"`
	Pool int    `json:"pool"`
	Dice []int  `json:"dice"`

	Sources []source `json:"sources,omitzero"`
	Boosts  boosts   `json:"boosts,omitzero"`
	Harm    []int    `json:"harm,omitzero"`
}

type base struct {
	Trait string `json:"trait,omitzero"`
	Pool  int    `json:"pool"`
}

type odds struct {
	Critical         codec.Fraction         `json:"critical"`
	Success          codec.Fraction         `json:"success"`
	Partial          codec.Fraction         `json:"partial"`
	Bad              codec.Fraction         `json:"bad"`
	Trauma           codec.Fraction         `json:"trauma"`
	MeanCost         codec.Fraction         `json:"mean_cost"`
	TraumaIfResisted codec.Fraction         `json:"trauma_if_resisted,omitzero"`
	Overindulge      codec.Fraction         `json:"overindulge,omitzero"`
	Cost             map[int]codec.Fraction `json:"cost,omitzero"`

	Parts []map[string]codec.Fraction `json:"parts,omitzero"`
}

type attempts struct {
	Target       int            `json:"target"`
	Advantage    bool           `json:"advantage,omitzero"`
	Disadvantage bool           `json:"disadvantage,omitzero"`
	FailBy       int            `json:"fail_by,omitzero"`
	FailOn       int            `json:"fail_on,omitzero"`
	Allowed      int            `json:"attempts"`
	Faces        []int          `json:"dice"`
	Result       string         `json:"result"`
	Success      codec.Fraction `json:"success"`
	Failure      codec.Fraction `json:"failure"`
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
	Danger   bool   `json:"danger,omitzero"`
	Secret   bool   `json:"secret,omitzero"`
}

type setting struct {
	Field string `json:"field"`
	Trait string `json:"trait,omitzero"`
	Value int    `json:"value"`
}

type boosts struct {
	Push       bool   `json:"push,omitzero"`
	PushEffect bool   `json:"push_effect,omitzero"`
	PushToAct  bool   `json:"push_to_act,omitzero"`
	Bargain    bool   `json:"bargain,omitzero"`
	Assist     bool   `json:"assist,omitzero"`
	Helper     string `json:"helper,omitzero"`
}

type sheetChange struct {
	Kind    string `json:"kind"`
	Who     string `json:"character,omitzero"`
	Subject string `json:"subject"`
	Amount  int    `json:"amount,omitzero"`
	Before  int    `json:"before"`
	After   int    `json:"after"`
	Filled  int    `json:"filled,omitzero"`
}

type consequence struct {
	Harm    harm     `json:"harm,omitzero"`
	Clock   string   `json:"clock,omitzero"`
	Ticks   int      `json:"ticks,omitzero"`
	Armor   []string `json:"armor,omitzero"`
	Avoid   bool     `json:"avoid,omitzero"`
	For     string   `json:"for,omitzero"`
	Ability string   `json:"ability,omitzero"`
	Counter string   `json:"counter,omitzero"`
	Amount  int      `json:"amount,omitzero"`
	Text    string   `json:"text,omitzero"`
	Dealt   int      `json:"dealt,omitzero"`
}
