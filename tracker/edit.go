package tracker

import "github.com/fitd-cli/fitd/tracker/internal/names"

// edit is one effect of a move on the campaign: stress paid, a clock ticked,
// armor spent. A move resolves to a list of them. Whoever makes an edit has
// checked it, so applying one cannot fail, and its names are spelt in full.
type edit interface {
	// apply changes the campaign, and records the change in the event.
	apply(*Campaign, *Event)
}

// applyAll applies edits in order, and returns the event that records them.
func (c *Campaign) applyAll(event Event, edits ...edit) Event {
	event.Words = c.Game.Words
	for _, e := range edits {
		e.apply(c, &event)
	}
	return event
}

// remember keeps a fact on a sheet for a later rule. The log does not mention it.
type remember struct {
	who  Name
	fact func(*Character)
}

func (r remember) apply(c *Campaign, _ *Event) {
	ch := c.sheetOf(r.who)
	r.fact(&ch)
	c.put(ch)
}

// ChangeKind is the sort of thing that a [Change] records.
type ChangeKind string

// The kinds of change, with the fields that each fills.
const (
	// CountChange moved the counter Subject by Amount, from Before to After,
	// clearing it Filled times on the way.
	CountChange ChangeKind = "count"
	// AdvanceChange is Amount advances from the full XP track Subject.
	AdvanceChange ChangeKind = "advance"
	// HarmChange marked the harm Subject. It was dealt at level Before, and
	// landed at level After.
	HarmChange ChangeKind = "harm"
	// HealChange cleared the harm Subject, of level Before.
	HealChange ChangeKind = "heal"
	// ArmorChange spent the armor box Subject.
	ArmorChange ChangeKind = "armor"
	// UseChange spent a use of the ability Subject, leaving After.
	UseChange ChangeKind = "use"
	// SetUpChange offers teammates the [SetUp] in Subject.
	SetUpChange ChangeKind = "set-up"
	// ActivityChange is the [Activity] Subject, number After of this downtime.
	ActivityChange ChangeKind = "activity"
	// GradeChange improved part Amount of a roll of the [Kind] Subject. Before
	// and After are places among its [Kind.Grades].
	GradeChange ChangeKind = "grade"
)

// ChangeKinds lists the kinds of change.
func ChangeKinds() []ChangeKind {
	return []ChangeKind{
		CountChange, AdvanceChange, HarmChange, HealChange, ArmorChange, UseChange, SetUpChange, ActivityChange,
		GradeChange,
	}
}

// Change is something that an event did, other than to stress or to a clock.
type Change struct {
	Kind ChangeKind `json:"kind"`
	// Who is "" for the crew.
	Who     Name `json:"character,omitzero"`
	Subject Name `json:"subject"`
	Amount  int  `json:"amount,omitzero"`
	Before  int  `json:"before"`
	After   int  `json:"after"`
	Filled  int  `json:"filled,omitzero"`
}

// Kills reports whether the change is fatal harm.
func (ch Change) Kills() bool { return ch.Kind == HarmChange && HarmLevel(ch.After) == Fatal }

func (ch Change) validate() error {
	err := firstError(
		oneOf("change", ch.Kind, ChangeKinds()),
		names.CheckOptional("character", ch.Who),
		names.Check("subject", ch.Subject),
		within("amount", ch.Amount, -maxCount, maxCount),
		within("count", ch.Before, 0, maxCount),
		within("count", ch.After, 0, maxCount),
		within("times filled", ch.Filled, 0, 2*maxCount),
	)
	switch ch.Kind {
	case HarmChange:
		return firstError(err, HarmLevel(ch.Before).validate(), HarmLevel(ch.After).validate())
	case HealChange:
		return firstError(err, HarmLevel(ch.Before).validate())
	case GradeChange:
		worst := len(Kind(ch.Subject).Grades()) - 1
		return firstError(err, within("grade", ch.Before, 0, worst), within("grade", ch.After, 0, worst))
	default:
		return err
	}
}
