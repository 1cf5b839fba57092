package draft

import (
	"fmt"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// nextPhase returns the button that leads out of the present phase.
func (all *Drafts) nextPhase(d *Draft, s State) control {
	if s.Campaign.Phase == tracker.Downtime {
		mayAskPayoff(d, s)
		return all.startScore(d, s)
	}
	return all.startDowntime()
}

// startDowntime starts it, and then asks what the score has paid.
func (all *Drafts) startDowntime() control {
	return button(StartDowntime, "Start downtime", func() (Step, error) {
		step := save("starting downtime", (*tracker.Campaign).StartDowntime)
		step.Then = func(s State, _ tracker.Entry) Step {
			all.downtime = downtimeDraft{}
			return Step{Open: DowntimeForm, Ask: payoffQuestion(payoffCounts(s.Campaign))}
		}
		return step, nil
	})
}

// payoffCounts lists those of the counters that a score adds to which the game has.
func payoffCounts(c tracker.Campaign) []tracker.Count {
	var counts []tracker.Count
	for _, name := range []tracker.Name{tracker.HeatCounter, tracker.CoinCounter, tracker.RepCounter} {
		for _, count := range c.CrewCounts() {
			if count.Name == name {
				counts = append(counts, count)
			}
		}
	}
	return counts
}

// payoffQuestion returns the question about the first of some counters, or "" if there are none.
func payoffQuestion(counts []tracker.Count) FieldID {
	if len(counts) == 0 {
		return ""
	}
	return ID(Payoff, counts[0].Name)
}

func mayAskPayoff(d *Draft, s State) {
	counts := payoffCounts(s.Campaign)
	for i, count := range counts {
		name, next := view.CounterName(count.Name), Step{Ask: payoffQuestion(counts[i+1:])}
		hint := fmt.Sprintf("How much from this score? It is %s now. Leave it empty for none.", view.CountValue(count))
		d.mayAsk(text(ID(Payoff, count.Name), name+" gained", hint, func(text string) (Step, error) {
			if text == "" || text == "0" {
				return next, nil
			}
			amount, err := roller.ParseNumber(text)
			if err != nil {
				return Step{}, fmt.Errorf("%s takes a whole number, such as 2", name)
			}
			add := func(c *tracker.Campaign) (tracker.Event, error) { return c.AddCount("", count.Name, amount) }
			return save(name, add).followedBy(next), nil
		}))
	}
}

// startScore first asks about anyone who would otherwise go without their vice for free.
func (all *Drafts) startScore(d *Draft, s State) control {
	start := save("starting a score", (*tracker.Campaign).StartScore)
	start.Then = func(s State, _ tracker.Entry) Step {
		all.downtime = downtimeDraft{}
		step := Step{Open: Forms(s)[0]}
		if engagement, err := all.visitFortune(s, tracker.Engagement, 0); err == nil {
			step.Visit, step.Say = engagement.Visit, "The score begins with the engagement roll: set its dice."
		}
		return step
	}

	first := start
	for _, ch := range s.Campaign.Characters {
		if s.Campaign.Phase == tracker.Downtime && ch.CanAct() && owesForVice(s.Campaign, ch) {
			question := owedViceQuestion(s, ch, start)
			d.mayAsk(question)
			first = Step{Ask: question.ID}
			break
		}
	}
	return button(StartScore, "Start a score", func() (Step, error) { return first, nil })
}

func owedViceQuestion(s State, ch tracker.Character, start Step) control {
	price := priceOfSkipping(s.Campaign, ch)
	label := s.Words().Sayf("%s skipped vice. Mark %d stress?", ch.Name, price.Cost)
	question := yesOrNo(ID(OwedVice, ch.ID), label, "yes", "no, start", func(pays bool) (Step, error) {
		if !pays {
			return start, nil
		}
		step, err := skippingVice(ch, nil).asShown(s)
		return step.followedBy(Step{Say: "That is marked. The score has yet to start."}), err
	})
	if price.Trauma {
		question.alarm = skippingAlarm(s, ch)
	}
	return question
}
