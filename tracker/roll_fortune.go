package tracker

import (
	"errors"
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/roller"
)

// Treatment says who treats a recovery, when no healer does.
type Treatment string

// No treatment costs 1 stress and rolls 0d. Treating yourself costs 2 stress.
const (
	NoTreatment   Treatment = "none"
	SelfTreatment Treatment = "self"
)

// Treatments lists the ways to recover without a healer.
func Treatments() []Treatment { return []Treatment{NoTreatment, SelfTreatment} }

// Cost returns the stress that a treatment costs the patient.
func (t Treatment) Cost() Stress {
	switch t {
	case NoTreatment:
		return 1
	case SelfTreatment:
		return 2
	default:
		return 0
	}
}

// Fortune is a fortune roll. Its reading says what the result means, and what it changes.
type Fortune struct {
	Who     Name
	Pool    roller.Pool
	Bonus   int
	Reading FortuneReading
	// Clock, if named, is ticked by a project.
	Clock Name

	// Trait, if named, is rolled in place of Pool. See [Game.FortuneTraits].
	Trait Trait
	Push  bool
	// Treatment and Healer are for a recovery, and make an unnamed reading one.
	// The Trait is then the healer's.
	Treatment Treatment
	Healer    Name
}

// FortuneTraits lists what a fortune roll can be made with: the actions, the
// attributes, and the crew's Tier and wanted level.
func (g Game) FortuneTraits() []Trait {
	traits := append(g.Actions(), g.AttributeNames()...)
	for _, name := range []Name{TierCounter, WantedCounter} {
		if _, found := g.counter(name); found {
			traits = append(traits, Trait(name))
		}
	}
	return traits
}

func (Fortune) kind() Kind { return FortuneRoll }

func (f Fortune) fill(p *plan) error {
	c := p.campaign
	if f.Reading == "" && (f.Treatment != "" || f.Healer != "") {
		f.Reading = Recovery
	}
	rule, err := c.Game.findReading(f.Reading)
	if err != nil {
		return err
	}
	p.Reading = rule.reading
	if err := firstError(f.checkFits(rule), f.findRoller(p, rule)); err != nil {
		return err
	}
	rater, err := f.treat(p)
	if err != nil {
		return err
	}
	base := Base{f.Trait, f.Pool}
	if p.Treatment == NoTreatment {
		base = Base{}
	}
	if base, err = c.fortuneBase(rater, base); err != nil {
		return err
	}
	p.Trait = base.Trait
	isOwnRating := base.Trait != "" && base.Trait != Trait(TierCounter) && base.Trait != Trait(WantedCounter)
	if rule.reading == Recovery && isOwnRating && p.Healer == "" && p.Treatment == "" {
		return fmt.Errorf("say who treats the harm with %s: a teammate, or you yourself for a price", base.Trait)
	}

	tags := rollTags{RollTag(FortuneRoll), RollTag(rule.reading)}
	if p.Healer == "" {
		tags = append(tags, RollTag(base.Trait))
	}
	if err := p.addPlayer(player{
		sheet: p.sheet, base: base, bonus: f.Bonus, boosts: Boosts{Push: f.Push}, tags: tags, forCrew: rule.forCrew,
	}); err != nil {
		return err
	}
	p.Levels = p.whole.Level
	if f.Clock != "" {
		clock, err := c.Clock(f.Clock)
		if err != nil {
			return err
		}
		p.clock = clock.Name
	}
	return rule.fill(p, tags)
}

// checkFits refuses what the reading has no use for.
func (f Fortune) checkFits(rule readingRule) error {
	switch {
	case f.Clock != "" && rule.reading != Project:
		return errors.New("only the project reading ticks a named clock")
	case (f.Treatment != "" || f.Healer != "") && rule.reading != Recovery:
		return errors.New("only the recovery reading has a treatment or a healer")
	case f.Treatment != "" && f.Healer != "":
		return errors.New("a recovery has a healer or goes without one, not both")
	case f.Push && rule.forCrew:
		return fmt.Errorf("the %s roll is the whole crew's, so nobody can push it", rule.reading)
	}
	return nil
}

// findRoller lets anyone make a roll that cannot touch their sheet.
func (f Fortune) findRoller(p *plan, rule readingRule) error {
	if f.Push || rule.touchesSheet {
		return p.setLivingRoller(f.Who)
	}
	sheet, err := p.campaign.Character(f.Who)
	if err == nil {
		p.setRoller(sheet)
	}
	return err
}

// treat settles who treats a recovery, and returns whose ratings are rolled.
func (f Fortune) treat(p *plan) (rater Character, err error) {
	if p.Treatment, err = matchOr("treatment", f.Treatment, "", Treatments()); err != nil {
		return rater, err
	}
	rater = p.sheet
	if f.Healer != "" {
		if rater, err = p.campaign.livingCharacter(f.Healer); err != nil {
			return rater, err
		}
		if rater.Name == p.sheet.Name {
			p.Treatment = SelfTreatment
		} else {
			p.Healer = rater.Name
		}
	}
	p.certain = append(p.certain, payStress{p.sheet.Name, p.Treatment.Cost()})
	return rater, nil
}

// fortuneBase spells a trait in full, and finds its dice.
func (c Campaign) fortuneBase(ch Character, base Base) (Base, error) {
	if base.Trait == "" {
		return base, nil
	}
	trait, err := Match("trait", base.Trait, c.Game.FortuneTraits())
	if err != nil {
		return base, err
	}
	dice := int(ch.Ratings[trait])
	if i := slices.Index(c.Game.AttributeNames(), trait); c.Game.attributeOf(trait) == "" {
		if i >= 0 {
			dice = int(ch.Attribute(c.Game.Attributes[i]))
		} else {
			dice = c.count(ch.Name, Name(trait))
		}
	}
	return Base{trait, roller.Pool(dice)}, nil
}
