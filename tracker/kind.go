package tracker

// Kind is the sort of thing that happened.
type Kind string

// The kinds of event.
const (
	ActionRoll           Kind = "action"
	ResistRoll           Kind = "resist"
	ViceRoll             Kind = "vice"
	GroupRoll            Kind = "group"
	FortuneRoll          Kind = "fortune"
	ThreatRoll           Kind = "threat"
	D20Roll              Kind = "d20"
	StressChanged        Kind = "stress"
	FlashbackTaken       Kind = "flashback"
	ViceSkipped          Kind = "vice-skip"
	OverindulgenceChosen Kind = "overindulge"
	TraumaAdded          Kind = "trauma"
	TraumaNamed          Kind = "trauma-name"
	TraumaRemoved        Kind = "trauma-remove"
	HarmTaken            Kind = "harm"
	HarmRemoved          Kind = "harm-remove"
	ConsequenceTaken     Kind = "consequence"
	ArmorSpent           Kind = "armor"
	ArmorRestored        Kind = "armor-restore"
	ClockAdded           Kind = "clock-add"
	ClockSet             Kind = "clock-set"
	ClockTicked          Kind = "clock-tick"
	ClockRemoved         Kind = "clock-remove"
	CharacterAdded       Kind = "character-add"
	CharacterSet         Kind = "character-set"
	CharacterRenamed     Kind = "character-rename"
	CharacterRemoved     Kind = "character-remove"
	AbilityAdded         Kind = "ability-add"
	AbilityRemoved       Kind = "ability-remove"
	SetUpDismissed       Kind = "set-up-dismiss"
	Counted              Kind = "count"
	Trained              Kind = "train"
	RollRaised           Kind = "raise"
	ScoreStarted         Kind = "score"
	DowntimeStarted      Kind = "downtime"
)

// kindRule is what the rules know of a kind of event, apart from how it is made.
type kindRule struct {
	kind Kind
	// needs lists the parts that a stored event of this kind must have.
	needs parts
	// dice reads the faces of a [Move]. It is nil for any other kind.
	dice func(s Setup, effectLoss []int) diceRule
	// isLuck is set for the rolls whose outcomes a recap sets against their odds.
	isLuck bool
	// replaces is the roll whose place this one takes in a game that has it.
	replaces Kind
	// grades is the scale of a roll that is read in parts, best first.
	grades []Grade
}

// parts is a set of the things that an event can hold.
type parts int

const (
	hasWho parts = 1 << iota
	hasMark
	hasSubject
	hasStakes
	hasReading
	hasMembers
	hasAttempts
	hasHarm
	hasArmor
	hasClock
	hasTick
	hasChange
	hasConsequence
	hasRaise
)

// allKindRules has a row for every kind of event.
var allKindRules = [...]kindRule{
	{kind: ActionRoll, needs: hasWho | hasMark | hasStakes, dice: readBestDie, isLuck: true},
	{kind: ResistRoll, needs: hasWho | hasMark, dice: readBestDie},
	{kind: ViceRoll, needs: hasWho | hasMark, dice: readBestDie},
	{kind: GroupRoll, needs: hasWho | hasMark | hasStakes | hasMembers, dice: readBestDie, isLuck: true},
	{kind: FortuneRoll, needs: hasWho | hasMark | hasReading, dice: readBestDie, isLuck: true},
	{
		kind: ThreatRoll, needs: hasWho | hasMark | hasStakes, dice: readThreatDice, isLuck: true,
		replaces: ActionRoll, grades: threatGrades[:],
	},
	{kind: D20Roll, needs: hasAttempts},
	{kind: StressChanged, needs: hasWho | hasMark},
	{kind: FlashbackTaken, needs: hasWho | hasMark},
	{kind: ViceSkipped, needs: hasWho | hasMark},
	{kind: OverindulgenceChosen, needs: hasWho | hasSubject},
	{kind: TraumaAdded, needs: hasWho | hasMark},
	{kind: TraumaNamed, needs: hasWho},
	{kind: TraumaRemoved, needs: hasWho},
	{kind: HarmTaken, needs: hasWho | hasHarm},
	{kind: HarmRemoved, needs: hasWho | hasHarm},
	{kind: ConsequenceTaken, needs: hasWho | hasConsequence},
	{kind: ArmorSpent, needs: hasWho | hasArmor},
	{kind: ArmorRestored},
	{kind: ClockAdded, needs: hasClock},
	{kind: ClockSet, needs: hasClock},
	{kind: ClockTicked, needs: hasTick},
	{kind: ClockRemoved, needs: hasClock},
	{kind: CharacterAdded, needs: hasWho},
	{kind: CharacterSet, needs: hasWho},
	{kind: CharacterRenamed, needs: hasWho},
	{kind: CharacterRemoved, needs: hasWho},
	{kind: AbilityAdded, needs: hasSubject},
	{kind: AbilityRemoved, needs: hasSubject},
	{kind: SetUpDismissed, needs: hasWho},
	{kind: Counted, needs: hasSubject | hasChange},
	{kind: Trained, needs: hasWho | hasSubject},
	{kind: RollRaised, needs: hasWho | hasRaise},
	{kind: ScoreStarted},
	{kind: DowntimeStarted},
}

// kindRules returns a kind's row, or an empty one for an unknown kind.
func kindRules(kind Kind) kindRule {
	for i := range allKindRules {
		if allKindRules[i].kind == kind {
			return allKindRules[i]
		}
	}
	return kindRule{}
}

// Kinds lists every kind of event.
func Kinds() []Kind { return mapped(allKindRules[:], func(rule kindRule) Kind { return rule.kind }) }

// RollKinds lists the kinds that a [Move] makes.
func RollKinds() []Kind {
	return filtered(Kinds(), func(kind Kind) bool { return kindRules(kind).dice != nil })
}
