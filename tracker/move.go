package tracker

import (
	"slices"
	"strings"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker/internal/names"
)

// Move is a roll that a player might make: an [Action], a [Resist], a [Fortune]
// and so on, perhaps inside a [Using]. [Campaign.Preview] gives its
// odds and [Campaign.Roll] makes it, both from the same plan.
type Move interface {
	// kind is the kind of event that the move logs.
	kind() Kind
	// fill works out the move's pools, price and rule in a plan that is new.
	fill(*plan) error
}

// Base is where a pool starts: a trait on the sheet or, with none, a bare
// number of dice. That number may be negative until every modifier is in.
type Base struct {
	Trait Trait       `json:"trait,omitzero"`
	Pool  roller.Pool `json:"pool"`
}

// ParseBase reads a number of dice, or else the name of a trait.
func ParseBase(text string) (Base, error) {
	if text != "" && !startsWithNumber(text) {
		return Base{Trait: Trait(text)}, nil
	}
	pool, err := roller.ParsePool(text)
	if err != nil {
		return Base{}, err
	}
	count, _, _ := strings.Cut(names.Fold(text), "d")
	if dice, err := roller.ParseNumber(count); err == nil && dice < 0 {
		pool = roller.Pool(dice)
	}
	return Base{Pool: pool}, nil
}

// startsWithNumber reports whether text is meant as a number of dice, however
// its digits and its sign were typed.
func startsWithNumber(text string) bool {
	count, _, _ := strings.Cut(names.Fold(text), "d")
	_, err := roller.ParseNumber(count)
	return err == nil || startsWithASCIIDigit(text)
}

func startsWithASCIIDigit(text string) bool {
	text = strings.TrimLeft(text, " +-")
	return text != "" && text[0] >= '0' && text[0] <= '9'
}

// source returns the first source of a pool.
func (b Base) source() Source {
	if b.Trait == "" {
		return Source{"pool", int(b.Pool)}
	}
	return Source{Name(b.Trait), int(b.Pool)}
}

// Source is where some of a pool's dice come from: a trait, an ability, or a
// word such as "push". An ability that bore on the roll in another way has 0 dice.
type Source struct {
	From Name `json:"from"`
	Dice int  `json:"dice"`
}

// IsAbility reports whether a source, other than a pool's first, is an ability or a set-up.
func (s Source) IsAbility() bool {
	ordinary := []Name{"push", "bargain", "assist", "harm", "ability", "other"}
	return !slices.Contains(ordinary, s.From) && !slices.ContainsFunc(allKindRules[:], func(rule kindRule) bool {
		return rule.grades != nil && s.From == partsSource(rule.kind)
	})
}

// partsSource names the dice that a roll gains for having several parts.
func partsSource(kind Kind) Name { return Name("extra " + kind + "s") }

func (s Source) validate() error {
	return firstError(names.Check("source", s.From), within("dice", s.Dice, -maxCount, maxCount))
}

// totalPool adds up the sources, and only then treats less than none as 0d.
func totalPool(sources []Source) (roller.Pool, error) {
	dice := 0
	for _, source := range sources {
		dice += source.Dice
	}
	return roller.NewPool(dice)
}

// Throw is one player's part in a roll. A guest has no name.
type Throw struct {
	Who  Name          `json:"name,omitzero"`
	Pool roller.Pool   `json:"pool"`
	Dice []roller.Face `json:"dice"`

	// The rest is for those who follow a leader, whose own is in the [Setup].
	Sources []Source    `json:"sources,omitempty"`
	Boosts  Boosts      `json:"boosts,omitzero"`
	Harm    []HarmLevel `json:"harm,omitempty"`
}

// Setup is a move with its names spelt out and its dice counted.
type Setup struct {
	Stakes
	Boosts
	Trait Trait `json:"trait,omitzero"`
	// Attribute is the one that holds the action rolled.
	Attribute Trait `json:"attribute,omitzero"`
	// Sources make up the first pool.
	Sources []Source `json:"sources"`
	// Throws has one for each player, the leader's first.
	Throws []Throw `json:"throws"`
	// Harm lists the rows that bore on the roll; Effect and Sources already allow for them.
	Harm []HarmLevel `json:"harm,omitempty"`
	// ResistWith is the pool that would resist an action's consequence.
	ResistWith   Base           `json:"resist_with,omitzero"`
	Synchronized bool           `json:"synchronized,omitzero"`
	Reading      FortuneReading `json:"reading,omitzero"`

	// HarmRelief is how many levels lighter the rows in Harm were felt.
	HarmRelief int `json:"harm_relief,omitzero"`
	// Levels is how many result levels the outcome is above what the dice show.
	Levels int `json:"levels,omitzero"`
	// SetUp is what an action offers to teammates if it succeeds.
	SetUp SetUp `json:"set_up,omitzero"`
	// Treatment and Healer are for a recovery.
	Treatment Treatment `json:"treatment,omitzero"`
	Healer    Name      `json:"healer,omitzero"`
	// Tier is the crew's, for a reading that counts from it.
	Tier int `json:"tier,omitzero"`
	// Entanglements are what a bad roll, a partial and anything better would bring.
	Entanglements []Name `json:"entanglements,omitempty"`
	// PartCount is how many parts the roll is read in, or 0 if it is read as a whole.
	PartCount int `json:"part_count,omitzero"`
}

// Pool returns the pool of the roller, or of a group's leader.
func (s Setup) Pool() roller.Pool { return s.Throws[0].Pool }

// Assistant returns the teammate who paid to assist, whichever player they helped.
func (s Setup) Assistant() Name {
	for _, throw := range s.Throws {
		if throw.Boosts.Helper != "" {
			return throw.Boosts.Helper
		}
	}
	return s.Helper
}
