package roller

// Reading is all that the rules use of a roll: the die read, 1 to 6, or
// [Sixes]. A higher reading is better.
type Reading int

// Sixes is the reading of a critical: more than one 6.
const Sixes Reading = 7

// Outcome is the grade of a reading.
type Outcome string

// The four outcomes.
const (
	Bad      Outcome = "bad"
	Partial  Outcome = "partial"
	Success  Outcome = "success"
	Critical Outcome = "critical"
)

// Outcomes lists the outcomes, best first.
func Outcomes() []Outcome { return []Outcome{Critical, Success, Partial, Bad} }

// Face returns the die read, which on a critical is a 6.
func (r Reading) Face() Face { return Face(min(r, 6)) }

// Outcome grades the reading.
func (r Reading) Outcome() Outcome {
	switch {
	case r == Sixes:
		return Critical
	case r == 6:
		return Success
	case r >= 4:
		return Partial
	default:
		return Bad
	}
}
