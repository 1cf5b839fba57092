package form

import (
	"github.com/fitd-cli/fitd/tracker"
)

// nextPhase returns the button that leads out of the present phase.
func (all *Drafts) nextPhase(d *Draft, s State) control {
	if s.Campaign.Phase == tracker.Downtime {
		return all.startScore(d, s)
	}
	return all.startDowntime(s)
}

// startDowntime goes by way of the payoff, if a score is ending and the game has one.
func (all *Drafts) startDowntime(s State) control {
	return button(StartDowntime, "Start downtime", func() (Step, error) {
		if s.Campaign.Phase != tracker.Downtime && s.Campaign.Game.HasPayoff() {
			return Step{Visit: PayoffForm}, nil
		}
		return all.startingDowntime(), nil
	})
}

func (all *Drafts) startingDowntime() Step {
	step := save("starting downtime", (*tracker.Campaign).StartDowntime)
	step.Then = all.openDowntime
	return step
}

func (all *Drafts) openDowntime(State, tracker.Entry) Step {
	all.downtime = downtimeDraft{}
	return Step{Open: DowntimeForm}
}

// startScore first asks about anyone who would otherwise go without their vice for free.
func (all *Drafts) startScore(d *Draft, s State) control {
	start := save("starting a score", (*tracker.Campaign).StartScore)
	start.Then = func(s State, _ tracker.Entry) Step {
		all.downtime = downtimeDraft{}
		step := Step{Open: Forms(s)[0]}
		if engagement, err := all.visitFortune(s, tracker.Engagement, 0); err == nil {
			step.Visit, step.Say = engagement.Visit, "The score begins with the engagement roll: answer its questions."
		}
		return step
	}

	first := start
	for _, ch := range s.Campaign.Characters {
		if s.Campaign.OwesForVice(ch) {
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
	question := yesOrNo(Keyed(OwedVice, ch.ID), label, "yes", "no, start", func(pays bool) (Step, error) {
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
