package tracker

import (
	"slices"

	"github.com/fitd-cli/fitd/odds"
	"github.com/fitd-cli/fitd/roller"
)

// Odds are the chances of a roll before the dice fall.
type Odds struct {
	Critical odds.Fraction `json:"critical"`
	Success  odds.Fraction `json:"success"`
	Partial  odds.Fraction `json:"partial"`
	Bad      odds.Fraction `json:"bad"`
	// Trauma is the chance that the roll itself gives the roller trauma.
	Trauma odds.Fraction `json:"trauma"`
	// MeanCost counts each cost in full, whatever stress there is to clear.
	MeanCost odds.Fraction `json:"mean_cost"`
	// TraumaIfResisted adds, for an action, resisting any consequence once.
	TraumaIfResisted odds.Fraction `json:"trauma_if_resisted,omitzero"`
	Overindulge      odds.Fraction `json:"overindulge,omitzero"`
	// Cost is the chance of each cost, where the dice decide it.
	Cost map[Stress]odds.Fraction `json:"cost,omitempty"`
	// Parts is for a roll that is read in parts.
	Parts []GradeOdds `json:"parts,omitempty"`
}

// Of returns the chance of an outcome.
func (o Odds) Of(outcome roller.Outcome) odds.Fraction {
	switch outcome {
	case roller.Critical:
		return o.Critical
	case roller.Success:
		return o.Success
	case roller.Partial:
		return o.Partial
	default:
		return o.Bad
	}
}

// FourPlus returns the chance of a partial success or better.
func (o Odds) FourPlus() odds.Fraction { return o.Bad.Complement() }

// SixPlus returns the chance of a full success or a critical.
func (o Odds) SixPlus() odds.Fraction { return o.Success.Add(o.Critical) }

// Preview is all that is known of a move before the dice fall.
type Preview struct {
	Setup
	Kind  Kind
	Sheet Character
	Odds  Odds
	// UpFront is the stress paid whatever the dice show, the roller's first.
	// An action always has the roller's; another roll is empty if it is free.
	UpFront []Mark
	// Perils are the costs that would bring trauma or overindulgence.
	Perils []Stress

	// Changes and Tick are what else is sure to happen.
	Changes []Change
	Tick    Tick
	// Consequence is the one being resisted, if it was named.
	Consequence *Consequence
	Offers      []Offer
	// Thrown has the dice that each player throws, which a roll in parts may add to.
	Thrown []roller.Pool
	// Earns is the chance that the roll adds to each counter that it could.
	Earns map[Name]odds.Fraction
	// Words and TraumaPasses are the game's.
	Words        Words
	TraumaPasses bool
}

// Preview works out a move's odds by resolving every result that it could have.
func (c Campaign) Preview(move Move) (Preview, error) {
	p, err := c.plan(move, boxes{})
	if err != nil {
		return Preview{}, err
	}
	return p.preview(), nil
}

// Pool returns just the pool that a move would roll.
func (c Campaign) Pool(move Move) (roller.Pool, error) {
	p, err := c.plan(move, boxes{})
	if err != nil {
		return 0, err
	}
	return p.Pool(), nil
}

// Suppose returns the campaign as it would be if a character had this much
// stress and this many boxes.
func (c Campaign) Suppose(who Name, stress, boxes Stress) (Campaign, error) {
	ch, err := c.Character(who)
	if err != nil {
		return c, err
	}
	ch.Stress, ch.StressBoxes = stress, boxes
	c.put(ch)
	return c, c.validateCharacter(ch)
}

func (p *plan) preview() Preview {
	scratch := p.campaign
	certain := scratch.applyAll(Event{}, p.certain...)
	preview := Preview{
		Setup: p.Setup, Kind: p.kind, Sheet: p.sheet,
		Changes: certain.Changes, Tick: certain.Tick, Consequence: p.faced, Offers: p.boxes.offers,
		Words: p.campaign.Game.Words, TraumaPasses: p.campaign.Game.TraumaPasses,
	}
	if p.isAction || len(certain.Marks) > 1 || certain.Marks[0].Cost != 0 {
		preview.UpFront = certain.Marks
	}
	results := p.dice().results()
	preview.Thrown = p.dice().pools()
	preview.Odds, preview.Perils = p.odds(results)
	preview.Earns = p.chancesToEarn(results)
	return preview
}

// chancesToEarn returns the chance of adding to each counter that rolls earn, where there is any.
func (p *plan) chancesToEarn(results odds.Dist[result]) map[Name]odds.Fraction {
	var chances map[Name]odds.Fraction
	for _, counter := range p.campaign.Game.Counters {
		if len(counter.EarnOn) == 0 {
			continue
		}
		earned := edit(addCount{p.sheet.Name, counter.Name, 1})
		chance := results.Chance(func(r result) bool { return slices.Contains(p.resolve(p.sheet.Stress, r), earned) })
		if chance.IsZero() {
			continue
		}
		if chances == nil {
			chances = map[Name]odds.Fraction{}
		}
		chances[counter.Name] = chance
	}
	return chances
}

// odds returns the plan's chances, and the costs that would bring trauma or overindulgence.
func (p *plan) odds(results odds.Dist[result]) (o Odds, perils []Stress) {
	outcomes := odds.Map(results, p.outcome)
	tolls := odds.Map(results, func(r result) toll { return p.toll(p.sheet.Stress, r) })
	costs := odds.Map(tolls, func(t toll) Stress { return t.cost })
	o = Odds{
		Critical:    outcomes.Of(roller.Critical),
		Success:     outcomes.Of(roller.Success),
		Partial:     outcomes.Of(roller.Partial),
		Bad:         outcomes.Of(roller.Bad),
		Trauma:      tolls.Chance(func(t toll) bool { return t.trauma }),
		Overindulge: tolls.Chance(func(t toll) bool { return t.overindulged }),
		MeanCost:    odds.Mean(costs),
		Parts:       p.partOdds(results),
	}
	if p.isAction {
		o.TraumaIfResisted = p.stressStep(results)(p.sheet.Stress).Of(traumatized)
	}
	if !p.costVaries {
		return o, nil
	}
	o.Cost = map[Stress]odds.Fraction{}
	for _, t := range tolls.Values() {
		o.Cost[t.cost] = costs.Of(t.cost)
		if (t.trauma || t.overindulged) && !slices.Contains(perils, t.cost) {
			perils = append(perils, t.cost)
		}
	}
	return o, perils
}
