package record

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store/internal/codec"
)

// Game mirrors [tracker.Game]. An unchanged built-in game has only BuiltIn, so
// that it is quick to read and takes the corrections of later releases.
type Game struct {
	BuiltIn string `json:"built_in,omitzero" mirror:"-"`

	Name        string      `json:"name,omitzero"`
	Attributes  []attribute `json:"attributes,omitzero"`
	StressBoxes int         `json:"stress_boxes,omitzero"`
	TraumaLimit int         `json:"trauma_limit,omitzero"`
	TraumaOn    string      `json:"trauma_on,omitzero"`
	Conditions  []string    `json:"traumas,omitzero"`
	PushCost    int         `json:"push_cost,omitzero"`
	ResistCost  map[int]int `json:"resist_cost,omitzero"`

	TraumaPasses   bool             `json:"trauma_passes,omitzero"`
	TraumaKills    bool             `json:"trauma_kills,omitzero"`
	NoPush         bool             `json:"no_push,omitzero"`
	Words          words            `json:"words,omitzero"`
	Rolls          []string         `json:"rolls,omitzero"`
	Readings       []string         `json:"readings,omitzero"`
	Healing        healingRule      `json:"healing,omitzero"`
	AttributeXP    int              `json:"attribute_xp,omitzero"`
	Counters       []counter        `json:"counters,omitzero"`
	Overindulgence []overindulgence `json:"overindulgence,omitzero"`
	Entanglements  []entanglements  `json:"entanglements,omitzero"`
	AbilitiesFrom  string           `json:"abilities_from,omitzero"`
	Abilities      []ability        `json:"abilities,omitzero"`
	Common         []ability        `json:"common,omitzero"`
	Ticks          map[string]int   `json:"effect_ticks,omitzero"`
}

type attribute struct {
	Name    string   `json:"name"`
	Actions []string `json:"actions"`
}

type healingRule struct {
	Segments        int    `json:"segments,omitzero"`
	ClearsAll       bool   `json:"clears_all,omitzero"`
	TreatmentClears int    `json:"treatment_clears,omitzero"`
	Action          string `json:"action,omitzero"`
}

type words struct {
	Stress  string `json:"stress,omitzero"`
	Trauma  string `json:"trauma,omitzero"`
	Resist  string `json:"resist,omitzero"`
	Retires string `json:"retires,omitzero"`
	Retired string `json:"retired,omitzero"`
}

type counter struct {
	Name        string   `json:"name"`
	Personal    bool     `json:"personal,omitzero"`
	Start       int      `json:"start,omitzero"`
	Most        int      `json:"most,omitzero"`
	ClearsAt    int      `json:"clears_at,omitzero"`
	Carry       string   `json:"carry,omitzero"`
	Advance     bool     `json:"advance,omitzero"`
	ResetAt     string   `json:"reset_at,omitzero"`
	ResetTo     string   `json:"reset_to,omitzero"`
	EarnOn      []string `json:"earn_on,omitzero"`
	UnlessSpent bool     `json:"unless_spent,omitzero"`
	Boxes       int      `json:"boxes,omitzero"`
	Less        string   `json:"less,omitzero"`
	Pays        string   `json:"pays,omitzero"`
}

type overindulgence struct {
	Name      string `json:"name"`
	Text      string `json:"text,omitzero"`
	Counter   string `json:"counter,omitzero"`
	Amount    int    `json:"amount,omitzero"`
	Heals     bool   `json:"heals,omitzero"`
	Entangles bool   `json:"entangles,omitzero"`
}

type entanglements struct {
	Heat    int      `json:"heat"`
	Results []string `json:"results"`
}

type ability struct {
	Name         string   `json:"name"`
	Crew         bool     `json:"crew,omitzero"`
	Shared       bool     `json:"shared,omitzero"`
	On           []string `json:"on,omitzero"`
	When         string   `json:"when,omitzero"`
	ChooseAction bool     `json:"choose_action,omitzero"`
	Action       string   `json:"action,omitzero"`
	Modifier
	Price
	Used int      `json:"used,omitzero"`
	Also []clause `json:"also,omitzero"`
	Text string   `json:"text,omitzero"`
}

type clause struct {
	On   []string `json:"on,omitzero"`
	When string   `json:"when,omitzero"`
	Modifier
	Price
}

// Modifier mirrors [tracker.Modifier]. It is embedded, so it needs that name.
type Modifier struct {
	Dice            int  `json:"dice,omitzero"`
	Effect          int  `json:"effect,omitzero"`
	Position        int  `json:"position,omitzero"`
	Level           int  `json:"level,omitzero"`
	ResistDice      int  `json:"resist_dice,omitzero"`
	BestRating      bool `json:"best_rating,omitzero"`
	FreePush        bool `json:"free_push,omitzero"`
	FreeAssist      bool `json:"free_assist,omitzero"`
	HarmRelief      int  `json:"harm_relief,omitzero"`
	LeadLimit       int  `json:"lead_limit,omitzero"`
	Synchronized    bool `json:"synchronized,omitzero"`
	ViceSlack       int  `json:"vice_slack,omitzero"`
	StressBoxes     int  `json:"stress_boxes,omitzero"`
	Traumas         int  `json:"traumas,omitzero"`
	HealingSegments int  `json:"healing_segments,omitzero"`

	Quality      int    `json:"quality,omitzero"`
	Ticks        int    `json:"ticks,omitzero"`
	Income       bool   `json:"income,omitzero"`
	Meets        string `json:"meets,omitzero"`
	At           string `json:"at,omitzero"`
	Counter      string `json:"counter,omitzero"`
	Amount       int    `json:"amount,omitzero"`
	IfNo         string `json:"if_no,omitzero"`
	FreeActivity bool   `json:"free_activity,omitzero"`
	Trains       string `json:"trains,omitzero"`
	Load         int    `json:"load,omitzero"`
	Allows       string `json:"allows,omitzero"`
}

// Price mirrors [tracker.Price].
type Price struct {
	Cost         int    `json:"cost,omitzero"`
	SpecialArmor bool   `json:"special_armor,omitzero"`
	Uses         int    `json:"uses,omitzero"`
	Spends       string `json:"spends,omitzero"`
}

// DefaultGame is the game of a campaign that names no other.
const DefaultGame = "blades"

// GameOf returns the record of a game.
func GameOf(game tracker.Game) (Game, error) {
	whole, err := codec.Store[Game](game)
	if err != nil {
		return whole, err
	}
	for id, builtIn := range tracker.Games() {
		other, err := codec.Store[Game](builtIn)
		if err != nil || reflect.DeepEqual(whole, other) {
			return Game{BuiltIn: id}, err
		}
	}
	return whole, nil
}

// UnknownGameError is the error for a built-in game of a later release. Its value is the game's id.
type UnknownGameError string

func (e UnknownGameError) Error() string {
	return fmt.Sprintf("there is no built-in game %.60q", string(e))
}

// Load returns the game, which shares nothing with the record. It is not validated.
func (g Game) Load() (game tracker.Game, err error) {
	if g.BuiltIn == "" {
		err = codec.Load(g, &game)
		return game, err
	}
	if !reflect.DeepEqual(g, Game{BuiltIn: g.BuiltIn}) {
		return game, errors.New(`a game with "built_in" takes no other key: give the whole game instead`)
	}
	game, found := tracker.BuiltInGame(g.BuiltIn)
	if !found {
		return game, UnknownGameError(g.BuiltIn)
	}
	return game, nil
}
