package tracker

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/odds"
	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker/internal/check"
	"github.com/fitd-cli/fitd/tracker/internal/lists"
)

// result is all that the rules use of everyone's dice.
type result struct {
	best roller.Reading
	// failures counts the players whose roll was bad.
	failures int
	// ownEffect is the steps of effect that belong to the roll that counts.
	ownEffect int
	// grades has each part's index on its kind's scale, for a roll that is read in parts.
	grades [MaxParts]uint8
}

// diceRule is how a kind of roll turns dice into a result.
type diceRule interface {
	// pools returns what each player throws.
	pools() []roller.Pool
	// thrown returns the result of the dice that fell, and its parts if it has any.
	thrown() (result, []Part)
	// results returns every result that could fall.
	results() odds.Dist[result]
}

// bestDie is the usual rule: each player's best die counts, and then the best of those.
type bestDie struct {
	throws       []Throw
	synchronized bool
	ownEffects   []int
}

func newBestDie(s Setup, ownEffects []int) diceRule {
	return bestDie{s.Throws, s.Synchronized, ownEffects}
}

// with adds one player's best die to the result so far. Among the players who
// share the best outcome, the one with the most effect counts.
func (d bestDie) with(r result, player int, die roller.Reading) result {
	effect := 0
	if player < len(d.ownEffects) {
		effect = d.ownEffects[player]
	}
	switch {
	case player > 0 && die.Outcome() == r.best.Outcome():
		r.ownEffect = max(r.ownEffect, effect)
	case die > r.best:
		r.ownEffect = effect
	}
	if die.Outcome() == roller.Bad {
		r.failures++
	}
	if d.synchronized && r.best >= 6 && die >= 6 {
		die = roller.Sixes
	}
	r.best = max(r.best, die)
	return r
}

func (d bestDie) pools() []roller.Pool {
	return lists.Map(d.throws, func(t Throw) roller.Pool { return t.Pool })
}

func (d bestDie) thrown() (result, []Part) {
	var r result
	for player, throw := range d.throws {
		r = d.with(r, player, throw.Pool.Read(throw.Dice))
	}
	return r, nil
}

func (d bestDie) results() odds.Dist[result] {
	after := func(r result, player int, dice odds.Dist[roller.Reading]) odds.Dist[result] {
		return odds.Map(dice, func(die roller.Reading) result { return d.with(r, player, die) })
	}
	results := after(result{}, 0, odds.Readings(d.throws[0].Pool))
	for player := 1; player < len(d.throws); player++ {
		dice := odds.Readings(d.throws[player].Pool)
		results = odds.Then(results, func(r result) odds.Dist[result] { return after(r, player, dice) })
	}
	return results
}

// Grade is how one part of a roll came out. Most rolls are read as a whole. One
// that is read in parts gives each part a die, and grades it on its kind's scale.
type Grade string

// MaxParts is the most parts that one roll can have.
const MaxParts = 6

// Grades returns the scale of a kind of roll, best first, or nil if it is read as a whole.
func (k Kind) Grades() []Grade { return slices.Clone(ruleFor(k).grades) }

// Part is one part of a roll that was made.
type Part struct {
	// Die is the index, among the faces thrown, of the die that the part was given.
	Die   int   `json:"die"`
	Grade Grade `json:"grade"`
}

// GradeOdds is the chance of each grade, for one part.
type GradeOdds map[Grade]odds.Fraction

// PartGrades has the grade of each part of a roll. The zero value is no roll.
type PartGrades struct {
	Kind   Kind    `json:"kind"`
	Grades []Grade `json:"grades"`
}

// Open lists the parts, counted from 1, that are not yet at the best grade.
func (s PartGrades) Open() []int {
	var open []int
	for i, grade := range s.Grades {
		if grade != ruleFor(s.Kind).grades[0] {
			open = append(open, i+1)
		}
	}
	return open
}

func (s PartGrades) validate() error {
	if s.Kind == "" && s.Grades == nil {
		return nil
	}
	return validateGrades(s.Kind, s.Grades)
}

func validateGrades(kind Kind, grades []Grade) error {
	scale := ruleFor(kind).grades
	if scale == nil {
		return fmt.Errorf("a %.60q roll has no parts", kind)
	}
	return cmp.Or(
		check.Range("parts of a roll", len(grades), 1, MaxParts),
		check.Each(grades, func(grade Grade) error { return check.OneOf("grade", grade, scale) }),
	)
}

// gradesOf returns a result's grades, or nil for a roll that is read as a whole.
func (p *preparedMove) gradesOf(r result) []Grade {
	var grades []Grade
	for _, index := range r.grades[:p.PartCount] {
		grades = append(grades, ruleFor(p.kind).grades[index])
	}
	return grades
}

// partOdds returns the chance of every grade for each part.
func (p *preparedMove) partOdds(results odds.Dist[result]) []GradeOdds {
	var all []GradeOdds
	for part := range p.PartCount {
		chances := GradeOdds{}
		for index, grade := range ruleFor(p.kind).grades {
			chances[grade] = results.Chance(func(r result) bool { return int(r.grades[part]) == index })
		}
		all = append(all, chances)
	}
	return all
}

// leavesConsequence reports whether a result leaves the roller something to resist.
func (p *preparedMove) leavesConsequence(r result) bool {
	if p.PartCount > 0 {
		return r.grades != [MaxParts]uint8{} // 0 is the best grade
	}
	return p.Severity(p.outcome(r)) > 0
}

// openRollEdits puts a result's grades on the roller's sheet, in place of their last roll's.
func (p *preparedMove) openRollEdits(r result) []edit {
	if p.PartCount == 0 && p.sheet.OpenRoll.Kind == "" {
		return nil
	}
	// The grades are looked up only when the edit is applied, which a preview never does.
	update := func(ch *Character) { ch.setOpenRoll(PartGrades{p.kind, p.gradesOf(r)}) }
	return []edit{updateSheet{p.sheet.Name, update}}
}

// setOpenRoll keeps a roll's grades only for as long as a part of it is open.
func (ch *Character) setOpenRoll(open PartGrades) {
	if open.Open() == nil {
		open = PartGrades{}
	}
	ch.OpenRoll = open
}

// improvePart moves one part of a character's open roll, counted from 1, a step up its scale.
type improvePart struct {
	who  Name
	part int
}

func (i improvePart) apply(c *Campaign, e *Event) {
	ch := c.sheetOf(i.who)
	open := ch.OpenRoll
	scale := ruleFor(open.Kind).grades
	step := slices.Index(scale, open.Grades[i.part-1])
	open.Grades = lists.Replace(open.Grades, i.part-1, scale[step-1])
	ch.setOpenRoll(open)
	c.putSheet(ch)
	e.Changes = append(e.Changes, Change{
		Kind: GradeChange, Who: i.who, Subject: Name(open.Kind), Amount: i.part, Before: step, After: step - 1,
	})
}

// improveOpenRoll returns what resisting does to a character's open roll. Part 0 is the first that is open, if any is.
func (g Game) improveOpenRoll(ch Character, part int) ([]edit, error) {
	open := ch.OpenRoll.Open()
	switch {
	case part == 0 && open == nil:
		return nil, nil
	case part == 0:
		return []edit{improvePart{ch.Name, open[0]}}, nil
	case open == nil:
		return nil, g.Words.errorf("%s's latest roll left nothing open: resist without a number", ch.Name)
	}
	kind, grades := ch.OpenRoll.Kind, ch.OpenRoll.Grades
	if err := check.Range(string(kind), part, 1, len(grades)); err != nil {
		return nil, err
	}
	if !slices.Contains(open, part) {
		return nil, fmt.Errorf("%s %d is already %s: choose another", kind, part, grades[part-1])
	}
	return []edit{improvePart{ch.Name, part}}, nil
}
