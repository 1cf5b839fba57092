package tracker

import (
	"errors"
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker/internal/check"
	"github.com/fitd-cli/fitd/tracker/internal/lists"
	"github.com/fitd-cli/fitd/tracker/internal/names"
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

func (f Fortune) prepare(p *preparedMove) error {
	c := p.campaign
	if f.Reading == "" && (f.Treatment != "" || f.Healer != "") {
		f.Reading = Recovery
	}
	rule, err := c.Game.findReading(f.Reading)
	if err != nil {
		return err
	}
	p.Reading = rule.reading
	if err := check.First(f.checkReadingAllows(rule), f.findRoller(p, rule)); err != nil {
		return err
	}
	rated, err := f.treat(p)
	if err != nil {
		return err
	}
	base := Base{f.Trait, f.Pool}
	if p.Treatment == NoTreatment {
		base = Base{}
	}
	if base, err = c.fortuneBase(rated, base); err != nil {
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
	p.Levels = p.combined.Level
	if f.Clock != "" {
		clock, err := c.Clock(f.Clock)
		if err != nil {
			return err
		}
		p.clock = clock.Name
	}
	return rule.addTo(p, tags)
}

// checkReadingAllows refuses a clock, a treatment or a push that the reading has no use for.
func (f Fortune) checkReadingAllows(rule readingRule) error {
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

// findRoller sets the roller, who may be dead or retired if the roll cannot change their sheet.
func (f Fortune) findRoller(p *preparedMove, rule readingRule) error {
	if f.Push || rule.changesSheet {
		return p.setPlayableRoller(f.Who)
	}
	sheet, err := p.campaign.Character(f.Who)
	if err == nil {
		p.setRoller(sheet)
	}
	return err
}

// treat settles who treats a recovery, and returns whose ratings are rolled.
func (f Fortune) treat(p *preparedMove) (rated Character, err error) {
	if p.Treatment, err = matchOr("treatment", f.Treatment, "", Treatments()); err != nil {
		return rated, err
	}
	rated = p.sheet
	if f.Healer != "" {
		if rated, err = p.campaign.playableCharacter(f.Healer); err != nil {
			return rated, err
		}
		if rated.Name == p.sheet.Name {
			p.Treatment = SelfTreatment
		} else {
			p.Healer = rated.Name
		}
	}
	p.certain = append(p.certain, payStress{p.sheet.Name, p.Treatment.Cost()})
	return rated, nil
}

// fortuneBase returns a trait in full, with its dice.
func (c Campaign) fortuneBase(ch Character, base Base) (Base, error) {
	if base.Trait == "" {
		return base, nil
	}
	trait, err := Match("trait", base.Trait, c.Game.FortuneTraits())
	if err != nil {
		return base, err
	}
	if slices.Contains(c.Game.Actions(), trait) {
		return Base{trait, roller.Pool(ch.Ratings[trait])}, nil
	}
	if i := slices.Index(c.Game.AttributeNames(), trait); i >= 0 {
		return Base{trait, roller.Pool(ch.Attribute(c.Game.Attributes[i]))}, nil
	}
	return Base{trait, roller.Pool(c.count(ch.Name, Name(trait)))}, nil
}

// FortuneReading is the question that a fortune roll answers.
type FortuneReading string

// The readings of a fortune roll.
const (
	Plain         FortuneReading = "plain"
	Engagement    FortuneReading = "engagement"
	Project       FortuneReading = "project"
	Recovery      FortuneReading = "recovery"
	Heat          FortuneReading = "heat"
	Asset         FortuneReading = "asset"
	Gather        FortuneReading = "gather"
	Craft         FortuneReading = "craft"
	Incarceration FortuneReading = "incarceration"
	Entanglement  FortuneReading = "entanglement"
)

// readingRule is all that the rules know of one reading.
type readingRule struct {
	reading FortuneReading
	// trait is the one that is usually rolled, if there is one.
	trait Trait
	// forCrew is set for a roll that belongs to no one character.
	forCrew bool
	// changesSheet is set where the roller must be able to act.
	changesSheet bool
	// isActivity is set for a downtime activity, which coin can raise.
	isActivity bool
	// record notes, before the dice, the Tier or the entanglements that give an outcome its meaning.
	record func(*preparedMove) error
	// resolve returns what an outcome changes.
	resolve func(*preparedMove, roller.Outcome) []edit
}

func readingRules() []readingRule {
	return []readingRule{
		{reading: Plain},
		{reading: Engagement, forCrew: true},
		{reading: Project, isActivity: true, resolve: resolveTicks},
		{reading: Recovery, trait: "Tinker", isActivity: true, changesSheet: true, resolve: resolveRecovery},
		{reading: Heat, isActivity: true, resolve: resolveTicks},
		{reading: Asset, trait: Trait(TierCounter), isActivity: true, record: recordTier},
		{reading: Gather},
		{reading: Craft, trait: "Tinker", isActivity: true, record: recordTier},
		{reading: Incarceration, trait: Trait(TierCounter), changesSheet: true, resolve: resolveIncarceration},
		{reading: Entanglement, trait: Trait(WantedCounter), forCrew: true, record: recordEntanglements},
	}
}

// FortuneReadings lists the readings.
func FortuneReadings() []FortuneReading {
	return lists.Map(readingRules(), func(rule readingRule) FortuneReading { return rule.reading })
}

// findReading finds the reading that a player means; "" is the plain one.
func (g Game) findReading(typed FortuneReading) (readingRule, error) {
	all := FortuneReadings()
	reading, err := matchOr("reading", typed, Plain, all)
	if err != nil {
		// The prefixes "e" and "en" also fit entanglement, but scripts rely on their meaning engagement.
		if _, notEngagement := Match("reading", typed, []FortuneReading{Engagement}); notEngagement != nil {
			return readingRule{}, err
		}
		reading = Engagement
	}
	if reading != Plain && !slices.Contains(g.FortuneReadings(), reading) {
		others := names.Either(g.FortuneReadings())
		return readingRule{}, fmt.Errorf("%s has no %s roll: choose %s", g.Name, reading, others)
	}
	return readingRules()[slices.Index(all, reading)], nil
}

// RequireReading refuses a reading that the game lacks, or that is no reading at all.
func (g Game) RequireReading(reading FortuneReading) error {
	_, err := g.findReading(reading)
	return check.First(g.Require(FortuneRoll), err)
}

// UsualTrait returns the trait that a reading is rolled with unless the player
// says otherwise, or "" if it has none in this game.
func (g Game) UsualTrait(reading FortuneReading) Trait {
	rule, err := g.findReading(reading)
	if rule.reading == Recovery && g.Healing.Action != "" {
		return g.Healing.Action
	}
	if err != nil || !slices.Contains(g.FortuneTraits(), rule.trait) {
		return ""
	}
	return rule.trait
}

// addTo gives a prepared fortune roll the reading's effects.
func (rule readingRule) addTo(p *preparedMove, tags rollTags) error {
	who := p.sheet.Name
	if rule.isActivity {
		p.certain = append(p.certain, doActivity{who, Activity(rule.reading)})
	}
	p.resolve = func(_ Stress, r result) []edit {
		outcome := p.outcome(r)
		edits := p.earningEdits(who, tags, outcome)
		if rule.resolve != nil {
			edits = append(edits, rule.resolve(p, outcome)...)
		}
		if rule.isActivity {
			edits = append(edits, keepRaisable{who, p.raisable(outcome)})
		}
		return edits
	}
	if rule.record == nil {
		return nil
	}
	return rule.record(p)
}

// StartingPosition returns the position that an engagement roll gives the crew.
func StartingPosition(outcome roller.Outcome) Position {
	switch outcome {
	case roller.Bad:
		return Desperate
	case roller.Partial:
		return Risky
	default:
		return Controlled
	}
}

// DowntimeTicks returns the ticks of a project or recovery, or the heat removed.
func DowntimeTicks(outcome roller.Outcome) int {
	switch outcome {
	case roller.Bad:
		return 1
	case roller.Partial:
		return 2
	case roller.Success:
		return 3
	case roller.Critical:
		return 5
	default:
		return 0
	}
}

// downtimeEdits returns what so many ticks of a downtime activity change.
func downtimeEdits(who Name, reading FortuneReading, clock Name, ticks int) []edit {
	switch {
	case reading == Project && clock != "":
		return []edit{tickClock{clock, ticks}}
	case reading == Recovery:
		return []edit{tickHealing{who, ticks}}
	case reading == Heat:
		return []edit{addCount{who, HeatCounter, -ticks}}
	default:
		return nil
	}
}

func resolveTicks(p *preparedMove, outcome roller.Outcome) []edit {
	return downtimeEdits(p.sheet.Name, p.Reading, p.clock, DowntimeTicks(outcome))
}

func resolveRecovery(p *preparedMove, outcome roller.Outcome) []edit {
	if len(p.sheet.Harm) == 0 {
		return nil
	}
	var edits []edit
	if worst := p.campaign.Game.Healing.TreatmentClears; worst > 0 && p.Treatment != NoTreatment {
		edits = append(edits, clearHarm{p.sheet.Name, worst})
	}
	return append(edits, resolveTicks(p, outcome)...)
}

func resolveIncarceration(p *preparedMove, outcome roller.Outcome) []edit {
	const repForACritical = 3
	who := p.sheet.Name
	edits := []edit{addCount{who, WantedCounter, -1}, addCount{who, HeatCounter, -maxCount}}
	switch outcome {
	case roller.Bad:
		edits = append(edits, takeTrauma{who})
	case roller.Critical:
		edits = append(edits, addCount{who, RepCounter, repForACritical})
	}
	return edits
}

func recordTier(p *preparedMove) error {
	p.Tier = p.campaign.count(p.sheet.Name, TierCounter)
	return nil
}

// Entanglements lists what an entanglement roll can bring, from some level of heat up.
type Entanglements struct {
	// Heat is the least at which these results are used.
	Heat int `json:"heat"`
	// Results are for a bad roll, a partial, and anything better.
	Results []Name `json:"results"`
}

func (e Entanglements) entryName() Name { return Name(fmt.Sprint(e.Heat)) }

func (e Entanglements) validate() error {
	return check.First(check.Range("heat", e.Heat, 0, maxCount), checkEntanglements(e.Results))
}

func checkEntanglements(results []Name) error {
	if len(results) != 3 {
		return errors.New("list three entanglements: for a bad roll, a partial, and anything better")
	}
	return check.Each(results, func(result Name) error { return names.Check("entanglement", result) })
}

func recordEntanglements(p *preparedMove) error {
	heat := p.campaign.count(p.sheet.Name, HeatCounter)
	chosen := -1 // the highest level of heat that the crew has reached
	for _, column := range p.campaign.Game.Entanglements {
		if column.Heat <= heat && column.Heat > chosen {
			chosen, p.Entanglements = column.Heat, column.Results
		}
	}
	if chosen < 0 {
		return fmt.Errorf("%s lists no entanglements for heat %d: make a plain fortune roll",
			p.campaign.Game.Name, heat)
	}
	p.certain = append(p.certain, oweEntanglements{-1})
	return nil
}

// Quality returns the quality of an asset, or of something crafted, for a crew of some Tier.
func Quality(tier int, outcome roller.Outcome) int {
	const aboveTierOnACritical = 2
	return tier + aboveTierOnACritical - slices.Index(roller.Outcomes(), outcome)
}

// Entanglement returns what an outcome of an entanglement roll brings, and "" for any other roll.
func (s Setup) Entanglement(outcome roller.Outcome) Name {
	switch {
	case checkEntanglements(s.Entanglements) != nil:
		return ""
	case outcome == roller.Bad:
		return s.Entanglements[0]
	case outcome == roller.Partial:
		return s.Entanglements[1]
	default:
		return s.Entanglements[2]
	}
}
