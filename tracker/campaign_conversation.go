package tracker

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/odds"
	"github.com/fitd-cli/fitd/tracker/internal/check"
	"github.com/fitd-cli/fitd/tracker/internal/lists"
	"github.com/fitd-cli/fitd/tracker/internal/names"
)

// Conversation is what the table has said about rolls that are yet to be made.
// It is no part of the log, so an undo can leave it naming someone who has gone:
// read it through [Campaign.OpenConversation].
type Conversation struct {
	Calls []Call `json:"calls,omitempty"`
	Help  []Help `json:"help,omitempty"`
}

// Call is the GM's terms for a character's next action.
type Call struct {
	// For is "" for whoever acts first.
	For Name `json:"for,omitzero"`
	// Action is only a suggestion, since the player chooses.
	Action Trait `json:"action,omitzero"`
	Stakes
	Clock Name `json:"clock,omitzero"`
	// Price is that of a bargain, if one is on offer.
	Price Consequence `json:"price,omitzero"`
}

// Help is one character's part in what a teammate is about to do.
type Help struct {
	Kind  HelpKind  `json:"kind"`
	By    Name      `json:"by"`
	For   Name      `json:"for"`
	State HelpState `json:"state"`
	// Share is the most that the helper is asked for, or has agreed to.
	Share Share `json:"share"`
	// Push and PushEffect are what a member of a group buys for their own roll.
	Push       bool `json:"push,omitzero"`
	PushEffect bool `json:"push_effect,omitzero"`
}

// HelpKind is a way to help.
type HelpKind string

// The ways to help. To lend is to let a teammate use one of your abilities.
const (
	AssistHelp  HelpKind = "assist"
	ProtectHelp HelpKind = "protect"
	JoinHelp    HelpKind = "join"
	LendHelp    HelpKind = "lend"
)

// HelpState is how far the two have agreed.
type HelpState string

// The states of help.
const (
	HelpAsked    HelpState = "asked"
	HelpOffered  HelpState = "offered"
	HelpDeclined HelpState = "declined"
)

// Share is what helping costs the helper.
type Share struct {
	// Marked is the stress that they had when this was worked out.
	Marked Stress `json:"marked"`
	// Cost is the stress that they pay or, with Resists, the mean of what the dice could ask.
	Cost    odds.Fraction `json:"cost"`
	Resists bool          `json:"resists,omitzero"`
	Trauma  odds.Fraction `json:"trauma"`
	// Faces says what they would face in a teammate's place. It names no clock, since that may be secret.
	Faces Note `json:"faces,omitzero"`
	// Harm is the row in which any harm would land on them.
	Harm HarmLevel `json:"harm,omitzero"`
	// Spends names the armor boxes, uses of abilities and counters that they give up.
	Spends []Name `json:"spends,omitempty"`
}

// OpenConversation returns the conversation, less whatever it says of a character
// who can no longer act, or of a clock that is gone or has become secret.
func (c Campaign) OpenConversation() Conversation {
	canAct := func(who Name) bool { return c.indexOf(who) >= 0 && c.sheetOf(who).CanAct() }
	isOpenClock := func(name Name) bool {
		return slices.ContainsFunc(c.Clocks, func(k Clock) bool { return k.Name == name && !k.Secret })
	}
	var open Conversation
	for _, call := range c.Conversation.Calls {
		if !isOpenClock(call.Clock) {
			call.Clock = ""
		}
		if call.Price.Clock != "" && !isOpenClock(call.Price.Clock) {
			call.Price = Consequence{}
		}
		if call.For == "" || canAct(call.For) {
			open.Calls = append(open.Calls, call)
		}
	}
	open.Help = lists.Filter(c.Conversation.Help, func(h Help) bool { return canAct(h.By) && canAct(h.For) })
	return open
}

// CallFor returns the call for the character with exactly this name, or else the one for anyone.
func (c Campaign) CallFor(who Name) (call Call, found bool) {
	for _, open := range c.OpenConversation().Calls {
		if open.For == who {
			return open, true
		}
		if open.For == "" {
			call, found = open, true
		}
	}
	return call, found
}

// MakeCall opens a call, in place of any for the same character. It returns the call with its names in full.
func (c *Campaign) MakeCall(call Call) (Call, error) {
	if !c.Game.Has(ActionRoll) && !c.Game.Has(ThreatRoll) {
		return call, fmt.Errorf("%s has no action roll to call", c.Game.Name)
	}
	if call.For != "" {
		ch, err := c.playableCharacter(call.For)
		if err != nil {
			return call, err
		}
		call.For = ch.Name
	}
	var badAction, badStakes, badPrice error
	call.Action, badAction = matchOr("action", call.Action, "", c.Game.Actions())
	call.Stakes, badStakes = call.Match()
	call.Price, badPrice = c.matchTrouble(call.Price)
	if err := cmp.Or(badAction, badStakes, badPrice); err != nil {
		return call, err
	}
	for _, name := range []*Name{&call.Clock, &call.Price.Clock} {
		if *name == "" {
			continue
		}
		clock, err := c.Clock(*name)
		if err != nil {
			return call, err
		}
		if clock.Secret {
			return call, fmt.Errorf("the players see a call, and %s is secret: deal its ticks after the roll", clock.Name)
		}
		*name = clock.Name
	}
	c.endCall(call.For)
	c.Conversation.Calls = lists.Append(c.Conversation.Calls, call)
	return call, nil
}

// CancelCall ends the call for a character or, with "", the one for anyone.
func (c *Campaign) CancelCall(who Name) error {
	whose := Name("anyone")
	if who != "" {
		ch, err := c.Character(who)
		if err != nil {
			return err
		}
		who, whose = ch.Name, ch.Name
	}
	if call, found := c.CallFor(who); !found || call.For != who {
		return fmt.Errorf("there is no call for %s to cancel", whose)
	}
	c.endCall(who)
	return nil
}

func (c *Campaign) endCall(who Name) {
	c.Conversation = c.OpenConversation()
	c.Conversation.Calls = lists.Filter(c.Conversation.Calls, func(call Call) bool { return call.For != who })
}

// FindHelp returns what has been said of one character's help for another. The names must be exact.
func (c Campaign) FindHelp(kind HelpKind, by, who Name) (help Help, found bool) {
	for _, h := range c.OpenConversation().Help {
		if h.Kind == kind && h.By == by && h.For == who {
			return h, true
		}
	}
	return Help{}, false
}

// PutHelp records help, in place of any of its kind between the same two.
func (c *Campaign) PutHelp(help Help) error {
	by, noHelper := c.playableCharacter(help.By)
	helped, noTeammate := c.playableCharacter(help.For)
	if err := cmp.Or(noHelper, noTeammate); err != nil {
		return err
	}
	if by.Name == helped.Name {
		return fmt.Errorf("%s cannot %s themselves: name a teammate", by.Name, help.Kind)
	}
	help.By, help.For = by.Name, helped.Name
	if err := help.validate(); err != nil {
		return err
	}
	c.EndHelp(func(h Help) bool { return h.Kind == help.Kind && h.By == help.By && h.For == help.For })
	c.Conversation.Help = lists.Append(c.Conversation.Help, help)
	return nil
}

// EndHelp drops the help that passes a test.
func (c *Campaign) EndHelp(hasEnded func(Help) bool) {
	c.Conversation = c.OpenConversation()
	c.Conversation.Help = lists.Filter(c.Conversation.Help, func(h Help) bool { return !hasEnded(h) })
}

// useHelp ends some kinds of help for a character, whether or not they took it, since the moment has passed.
type useHelp struct {
	who   Name
	kinds []HelpKind
}

func (u useHelp) apply(c *Campaign, _ *Event) {
	c.EndHelp(func(h Help) bool { return h.For == u.who && slices.Contains(u.kinds, h.Kind) })
}

// answerCall ends the call that a character's action answers, and any other for those who roll with them.
type answerCall struct{ throws []Throw }

func (a answerCall) apply(c *Campaign, _ *Event) {
	c.EndHelp(func(h Help) bool { return h.State == HelpDeclined }) // a no is for the roll at hand
	for i, throw := range a.throws {
		if call, found := c.CallFor(throw.Who); found && (i == 0 || call.For != "") {
			c.endCall(call.For)
		}
	}
}

// renamed returns the conversation with other names for its characters and its clocks.
func (v Conversation) renamed(character, clock func(Name) Name) Conversation {
	var next Conversation
	for _, call := range v.Calls {
		call.For, call.Clock, call.Price.Clock = character(call.For), clock(call.Clock), clock(call.Price.Clock)
		next.Calls = append(next.Calls, call)
	}
	for _, help := range v.Help {
		help.By, help.For = character(help.By), character(help.For)
		next.Help = append(next.Help, help)
	}
	return next
}

func renaming(old, name Name) func(Name) Name {
	return func(n Name) Name {
		if n == old {
			return name
		}
		return n
	}
}

func keepName(name Name) Name { return name }

// validate looks at nothing but the conversation, since undo changes the sheets around it.
func (v Conversation) validate() error {
	return cmp.Or(
		check.Range("calls", len(v.Calls), 0, maxCharacters+1),
		check.Range("offers and questions", len(v.Help), 0, maxListed),
		check.Each(v.Calls, Call.validate),
		check.Each(v.Help, Help.validate),
	)
}

func (call Call) validate() error {
	return cmp.Or(
		names.CheckOptional("name", call.For, Name(call.Action), call.Clock),
		check.OneOf("position", call.Position, Positions()),
		check.OneOf("effect", call.Effect, Effects()),
		call.Price.validate(),
	)
}

func (h Help) validate() error {
	return cmp.Or(
		check.OneOf("help", h.Kind, []HelpKind{AssistHelp, ProtectHelp, JoinHelp, LendHelp}),
		check.OneOf("state of help", h.State, []HelpState{HelpAsked, HelpOffered, HelpDeclined}),
		names.Check("helper", h.By),
		names.Check("teammate", h.For),
		names.CheckOptional("name", h.Share.Spends...),
		check.Range("stress", h.Share.Marked, 0, MaxStressBoxes),
		checkMeanCost(h.Share.Cost),
		check.Range("harm level", h.Share.Harm, 0, Fatal),
		checkChances(h.Share.Trauma),
		names.CheckNote("consequence", h.Share.Faces),
	)
}
