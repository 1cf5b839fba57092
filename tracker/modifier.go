package tracker

// Modifier is what a push, a row of harm or an ability changes. All of them
// are applied by [plan.addPlayer].
type Modifier struct {
	Dice int `json:"dice,omitzero"`
	// Effect, Position and Level are steps towards more effect, a safer
	// position and a better result.
	Effect   int `json:"effect,omitzero"`
	Position int `json:"position,omitzero"`
	Level    int `json:"level,omitzero"`
	// ResistDice are added when resisting the consequence of this roll.
	ResistDice int `json:"resist_dice,omitzero"`
	// BestRating rolls the character's best rating in place of the action's.
	BestRating bool `json:"best_rating,omitzero"`
	// FreePush pays for one push, and FreeAssist for the helper's stress.
	FreePush   bool `json:"free_push,omitzero"`
	FreeAssist bool `json:"free_assist,omitzero"`
	// HarmRelief gives each row of harm the penalty of one so many levels lower.
	HarmRelief int `json:"harm_relief,omitzero"`
	// LeadLimit is the most that a group's bad rolls cost its leader, or 0 for no limit.
	LeadLimit    Stress `json:"lead_limit,omitzero"`
	Synchronized bool   `json:"synchronized,omitzero"`
	// ViceSlack is how far the vice die may be moved, either way.
	ViceSlack int `json:"vice_slack,omitzero"`

	// These resize the sheet for as long as the ability is on it.
	StressBoxes     Stress `json:"stress_boxes,omitzero"`
	Traumas         int    `json:"traumas,omitzero"`
	HealingSegments int    `json:"healing_segments,omitzero"`
}

func (m Modifier) validate() error {
	const mostDice, mostSteps = 30, 4
	return firstError(
		within("dice", m.Dice, -mostDice, mostDice),
		within("effect", m.Effect, -mostSteps, mostSteps),
		within("position", m.Position, -mostSteps, mostSteps),
		within("level", m.Level, -mostSteps, mostSteps),
		within("resist_dice", m.ResistDice, -mostDice, mostDice),
		within("harm_relief", m.HarmRelief, 0, int(Severe)),
		within("lead_limit", m.LeadLimit, 0, maxMembers),
		within("vice_slack", m.ViceSlack, 0, 6),
		within("stress_boxes", m.StressBoxes, -maxStressBoxes, maxStressBoxes),
		within("traumas", m.Traumas, -maxTraumas, maxTraumas),
		within("healing_segments", m.HealingSegments, -MaxSegments, MaxSegments),
	)
}

// add takes in the part of another modifier that bears on a roll as a whole.
func (m *Modifier) add(other Modifier) {
	m.Effect += other.Effect
	m.Position += other.Position
	m.Level += other.Level
	m.ViceSlack += other.ViceSlack
	m.Synchronized = m.Synchronized || other.Synchronized
	if other.LeadLimit > 0 && (m.LeadLimit == 0 || other.LeadLimit < m.LeadLimit) {
		m.LeadLimit = other.LeadLimit
	}
}

// namedModifier is a modifier in play, with the name that it has in a pool.
type namedModifier struct {
	Modifier
	name Name
}

// harmPenalty returns what a level of harm does to an action. The penalty of
// level 3 is a condition and not a number: see [Boosts.check].
func harmPenalty(felt HarmLevel) Modifier {
	switch felt {
	case Lesser:
		return Modifier{Effect: -1}
	case Moderate:
		return Modifier{Dice: -1}
	default:
		return Modifier{}
	}
}
