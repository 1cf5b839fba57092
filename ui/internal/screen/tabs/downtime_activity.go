package tabs

import (
	"slices"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// activity is something to do in downtime: vice, training, or a fortune reading.
type activity string

const (
	viceActivity  = activity(tracker.ViceRoll)
	trainActivity = activity(tracker.Trained)
)

func (a activity) detail() string {
	return map[activity]string{
		viceActivity:                    "clear stress",
		trainActivity:                   "mark XP",
		activity(tracker.Recovery):      "heal harm",
		activity(tracker.Project):       "tick a long-term clock",
		activity(tracker.Heat):          "reduce the crew's heat",
		activity(tracker.Asset):         "acquire an asset",
		activity(tracker.Craft):         "make something",
		activity(tracker.Entanglement):  "what finds the crew",
		activity(tracker.Incarceration): "go to prison, to lower wanted",
	}[a]
}

// activities lists what the game offers in downtime.
func (t *downtimeTab) activities() []activity {
	table := t.table()
	game := &table.Campaign.Game
	var all []activity
	addReadings := func(readings ...tracker.FortuneReading) {
		for _, reading := range readings {
			if hasReading(game, reading) {
				all = append(all, activity(reading))
			}
		}
	}
	if game.Has(tracker.ViceRoll) {
		all = append(all, viceActivity)
	}
	addReadings(tracker.Recovery, tracker.Project, tracker.Heat, tracker.Asset, tracker.Craft)
	if len(xpTracks(table)) > 0 {
		all = append(all, trainActivity)
	}
	addReadings(tracker.Entanglement, tracker.Incarceration)
	if all == nil {
		return []activity{activity(tracker.Plain)}
	}
	return all
}

// due returns the activity to offer when the player has not picked one.
func (t *downtimeTab) due() activity {
	table, all := t.table(), t.activities()
	ch := table.Character
	if table.Campaign.Phase != tracker.Downtime {
		return all[0]
	}
	for _, candidate := range []struct {
		activity activity
		isDue    bool
	}{
		{activity(tracker.Entanglement), t.leadsEntanglement()},
		{viceActivity, ch.Stress > 0 && !hasSettledVice(ch)},
		{activity(tracker.Recovery), len(ch.Harm) > 0},
		{viceActivity, owesForVice(table.Campaign, ch)},
		{activity(tracker.Heat), table.Campaign.Counters[tracker.HeatCounter] > 0},
		{trainActivity, true},
	} {
		if candidate.isDue && slices.Contains(all, candidate.activity) {
			return candidate.activity
		}
	}
	return all[0]
}

func (t *downtimeTab) activityField() widget.Field {
	all := t.activities()
	field := widget.Field{Key: "/", Name: "Pick the activity", Place: widget.InTitle}
	field.Text = canvas.Say(canvas.Bold, view.Title(t.showing))
	field.Change = func(by int) error {
		t.chosen = widget.Cycle(all, t.showing, by)
		return nil
	}
	field.Press = pane.Always(func() {
		var choices []pane.Choice
		for _, a := range all {
			choices = append(choices, pane.Choice{
				Label: view.Title(a), Detail: t.say(a.detail()), Run: pane.Always(func() { t.chosen = a }),
			})
		}
		t.screen.Ask(pane.Prompt{Label: "Activity", Choices: choices})
	})
	return field
}
