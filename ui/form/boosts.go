package form

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/words"
)

// extras are one player's boosts for one action, and the harm that bears on it. They are dropped
// after the roll, so that nobody pays twice.
type extras struct {
	// Boosts leave out the assist. That is kept apart, since a group has only one among all its members.
	tracker.Boosts
	// harm says which rows bear on the roll. isSevereWaived is set once the player has said that level 3 does not.
	harm           [tracker.Fatal]bool
	isSevereWaived bool
}

// follow unticks harm that the sheet no longer has.
func (e *extras) follow(s State, ch tracker.Character) {
	for level := tracker.Lesser; level <= tracker.Severe; level++ {
		e.harm[level] = e.harm[level] && len(ch.HarmAt(level)) > 0
	}
	e.PushToAct = e.PushToAct && e.needsHelp(s, ch)
}

// needsHelp reports whether the ticked harm takes an assist, or a push to act.
func (e *extras) needsHelp(s State, ch tracker.Character) bool {
	return e.harm[tracker.Severe] && s.Campaign.HarmFelt(ch, tracker.Severe) == tracker.Severe
}

func (e *extras) harmRows() []tracker.HarmLevel {
	var rows []tracker.HarmLevel
	for level, isTicked := range e.harm {
		if isTicked {
			rows = append(rows, tracker.HarmLevel(level))
		}
	}
	return rows
}

// addPush ticks a push if none is ticked, so that an ability that makes a push free has one to apply to.
func (e *extras) addPush() {
	switch {
	case e.Push || e.PushEffect || e.PushToAct:
	case e.Bargain:
		e.PushEffect = true // the bargain already gives the die
	default:
		e.Push = true
	}
}

// addBoosts adds a box for each boost, with the assist in its place among them.
func (e *extras) addBoosts(d *Draft, s State, price tracker.Consequence, assist []control) {
	insteadOf := func(this, other *bool) setter[bool] {
		return func(isOn bool) (Step, error) {
			*this = isOn
			if isOn && *other {
				*other = false
				return Step{Say: "The extra die comes from a push or a bargain, not both."}, nil
			}
			return Step{}, nil
		}
	}
	for _, boost := range tracker.AllBoosts() {
		id := FieldID(boost.Name)
		switch {
		case boost.IsPush && s.Campaign.Game.NoPush:
		case boost.Name == tracker.PushToActBoost: // it stands beside the harm that calls for it
		case boost.Name == tracker.AssistBoost:
			d.add(assist...)
		case boost.Name == tracker.PushBoost:
			d.add(pushField(s, e.Push, insteadOf(&e.Push, &e.Bargain)))
		case boost.Name == tracker.BargainBoost:
			bargain := box(id, boost.Label, e.Bargain, insteadOf(&e.Bargain, &e.Push))
			if price.IsNamed() {
				bargain.Text = plain("Bargain: ").Add(words.Bad, words.ConsequenceName(price))
			}
			d.add(bargain)
		default:
			d.add(toggle(id, boost.Label, boost.In(&e.Boosts)))
		}
	}
}

func pushField(s State, isOn bool, set setter[bool]) control {
	price := words.Price(s.Words(), s.Campaign.Game.PushCost)
	return box(Push, "Push +1d", isOn, set).shownAs(plain("Push +1d, ").Add(words.Stress, price))
}

// addHarm adds a box for each row of harm that has a penalty, worst first.
func (e *extras) addHarm(d *Draft, s State, ch tracker.Character) {
	for _, level := range s.Campaign.PenalizedRows(ch) {
		field := toggle(Keyed(HarmRow, level), fmt.Sprint("Level ", level, " harm applies"), &e.harm[level])
		penalty := words.HarmPenalty(s.Campaign.HarmFelt(ch, level))
		d.add(field.shownAs(words.Say(words.Bad, words.Join(", ", ch.HarmAt(level)...)).Add(words.Faint, " "+penalty)))
	}
	if e.needsHelp(s, ch) {
		d.add(toggle(PushToAct, "Push to act", &e.PushToAct))
	}
}

// unticked names the harm that the odds leave out, or returns "".
func (e *extras) unticked(s State, ch tracker.Character) string {
	var harms []string
	for _, level := range s.Campaign.PenalizedRows(ch) {
		if !e.harm[level] {
			harms = append(harms, fmt.Sprint(level, " ", words.Join(" and ", ch.HarmAt(level)...)))
		}
	}
	return words.Join(", ", harms...)
}

// askAboutSevereHarm holds the roll up until the player says whether their level 3 harm bears on it.
func (e *extras) askAboutSevereHarm(d *Draft, s State, ch tracker.Character) {
	isOpen := !e.harm[tracker.Severe] && !e.isSevereWaived
	if !isOpen || !slices.Contains(s.Campaign.PenalizedRows(ch), tracker.Severe) || d.commit.question != "" {
		return
	}
	label := "Does it bear on this roll?"
	question := yesOrNo(Keyed(SevereHarm, ch.ID), label, "yes", "no, roll", func(bears bool) (Step, error) {
		e.harm[tracker.Severe], e.isSevereWaived = bears, !bears
		return Step{Resume: !bears}, nil
	})
	question.alarm = fmt.Sprintf("%s has level 3 harm: %s", ch.Name, ch.HarmAt(tracker.Severe)[0])
	d.mayAsk(question)
	d.commit.question = question.ID
}

// assist is who helps with a roll.
type assist struct {
	isOn bool
	// helper is 0 for someone from outside the campaign.
	helper tracker.ID
}

// among drops the assist if its helper can no longer give it. It must never move to someone else's stress unseen.
func (a assist) among(helpers []tracker.ID) assist {
	if a.helper != 0 && !slices.Contains(helpers, a.helper) {
		return assist{}
	}
	return a
}

// asHeard ticks the assist when a teammate offers one, and unticks it when its helper says no or withdraws.
func (a assist) asHeard(s State, heard *hearing) assist {
	chosen := a.helper
	if !a.isOn {
		chosen = 0
	}
	if helper := heard.helper(s, tracker.AssistHelp, chosen); helper != chosen {
		return assist{isOn: helper != 0, helper: helper}
	}
	return a
}

func (a assist) addTo(s State, boosts *tracker.Boosts) {
	if a.isOn {
		boosts.Assist, boosts.Helper = true, s.character(a.helper).Name
	}
}

// likelyHelper returns who will help once the box is ticked, or 0 for an outsider.
func (a assist) likelyHelper(helpers []tracker.ID) tracker.ID { return keepOrFirst(helpers, a.helper) }

// fields returns the box and, once it is ticked, the choice of a helper. Set takes the assist as they change it.
func (a assist) fields(s State, helpers []tracker.ID, helped *extras, set func(assist)) []control {
	tick := box(Assist, "Assist", a.isOn, func(isOn bool) (step Step, _ error) {
		set(assist{isOn: isOn, helper: a.likelyHelper(helpers)})
		if isOn && helpers != nil {
			step.Focus = Assist
		}
		if isOn && helped.PushToAct {
			helped.PushToAct, step.Say = false, "With help, there is no need to push to act."
		}
		return step, nil
	})
	if !a.isOn || helpers == nil {
		return []control{tick}
	}
	describe := func(id tracker.ID) Option {
		if id == 0 {
			return Option{Label: "an outsider"}
		}
		return s.characterOption(id)
	}
	orAnyone := append(slices.Clip(helpers), 0)
	helper := choice(Helper, "Who helps", a.helper, orAnyone, describe, func(id tracker.ID) (Step, error) {
		set(assist{isOn: true, helper: id})
		return Step{}, nil
	})
	return []control{tick.shownAs(plain("Assist by " + helper.Text.String())), helper.refining(Assist)}
}

// boxes are the abilities, counters and set-ups that are ticked for a roll.
type boxes struct {
	ticked  []tracker.Box
	offered []tracker.Offer
}

// on returns the move with its boxes. A box that no longer applies clears.
func (b *boxes) on(s State, move tracker.Move) (tracker.Move, error) {
	offers, err := s.forOdds.Offers(move)
	b.offered = slices.DeleteFunc(offers, func(o tracker.Offer) bool { return o.Unaffordable != nil })
	if err != nil || len(b.ticked) == 0 {
		return move, err
	}
	offers, err = s.forOdds.Offers(tracker.Using{Move: move, Boxes: b.ticked})
	b.ticked = nil
	for _, offer := range offers {
		if offer.Ticked {
			b.ticked = append(b.ticked, offer.Box)
		}
	}
	// The copy keeps a later tick from changing a move that is being saved or solved.
	return tracker.Using{Move: move, Boxes: slices.Clone(b.ticked)}, err
}

// foresee returns a move with its boxes, and the forecast for that.
func (b *boxes) foresee(s State, move tracker.Move) (tracker.Move, words.Forecast, error) {
	move, err := b.on(s, move)
	if err != nil {
		return move, words.Forecast{}, err
	}
	forecast, err := words.Foresee(s.forOdds, move, 0)
	return move, forecast, err
}

// field returns the box for an offer. A box that pays for a push calls addPush, so that ticking it is enough.
func (b *boxes) field(s State, offer words.Box, addPush func()) control {
	owner := s.characterNamed(offer.Who)
	isTicked := slices.Contains(b.ticked, offer.Box)
	about := words.Join(", ", offer.Label+": "+offer.Gives, offer.When, offer.Price) + "."
	field := box(Keyed(Keyed(Offer, owner.ID), offer.Name), offer.Label, isTicked, func(isOn bool) (Step, error) {
		if !isOn {
			b.untick(offer.Box)
			return Step{}, nil
		}
		b.tick(offer.Offer)
		if offer.Ability.FreePush {
			addPush()
		}
		return Step{Say: about}, nil
	})
	if offer.Name == tracker.SetUpBox {
		field.remove = func() (Step, error) {
			return saveFor(owner, "dismissing a set-up", (*tracker.Campaign).DismissSetUp), nil
		}
	}
	name := offer.Label
	if counter := offer.Ability.Spends; counter != "" && strings.HasPrefix(name, string(counter)) {
		name = words.CounterName(counter) // two boxes that spend one counter differ in what they give
	}
	gives := offer.Gives
	if offer.Ability.FreePush {
		gives = "free push"
	}
	return field.shownAs(plain(name).Add(words.Faint, " "+gives)).hinting(about)
}

// add adds a box for each offer to a roller.
func (b *boxes) add(d *Draft, s State, roller tracker.Name, addPush func()) {
	for _, offer := range words.Boxes(s.Words(), roller, b.offered) {
		d.add(b.field(s, offer, addPush))
	}
}

// tick lets the newer tick take the place of an older one that has the same
// price, since special armor or a counter pays only once on a roll.
func (b *boxes) tick(offer tracker.Offer) {
	for _, other := range b.offered {
		sameArmor := offer.Ability.SpecialArmor && other.Ability.SpecialArmor
		sameCounter := offer.Ability.Spends != "" && offer.Ability.Spends == other.Ability.Spends
		if (sameArmor || sameCounter) && other.Who == offer.Who {
			b.untick(other.Box)
		}
	}
	b.ticked = append(b.ticked, offer.Box)
}

func (b *boxes) untick(box tracker.Box) {
	b.ticked = slices.DeleteFunc(b.ticked, func(other tracker.Box) bool { return other == box })
}
