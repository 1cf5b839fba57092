package tabs

import (
	"slices"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// care is who treats a recovery: a teammate, nobody, oneself, or with neither someone from outside.
type care struct {
	healer    tracker.ID
	treatment tracker.Treatment
}

// chosenCare returns who treats a recovery: unless the player has said, the teammate who is best at it.
func (d *fortuneDraft) chosenCare(table *pane.Table) care {
	if d.care != nil && slices.Contains(cares(table), *d.care) {
		return *d.care
	}
	var best tracker.Character
	trait := table.Campaign.Game.UsualTrait(tracker.Recovery)
	for _, teammate := range table.Teammates() {
		if teammate.Ratings[trait] > best.Ratings[trait] {
			best = teammate
		}
	}
	return care{healer: best.ID}
}

func cares(table *pane.Table) []care {
	all := []care{{}}
	for _, teammate := range table.Teammates() {
		all = append(all, care{healer: teammate.ID})
	}
	return append(all, care{treatment: tracker.SelfTreatment}, care{treatment: tracker.NoTreatment})
}

func (d *fortuneDraft) careField(table *pane.Table, f tracker.Fortune) widget.Field {
	text := canvas.Say(canvas.Plain, "By an outsider")
	price := view.Price(table.Words(), f.Treatment.Cost())
	switch {
	case f.Healer != "":
		text = widget.Labelled("Treated by", f.Healer).Clip(22)
	case f.Treatment == tracker.SelfTreatment:
		text = canvas.Say(canvas.Bold, "Self-treated ").Add(canvas.Stress, price)
	case f.Treatment == tracker.NoTreatment:
		text = canvas.Say(canvas.Bold, "Untreated ").Add(canvas.Stress, price)
	}
	return widget.Field{Key: "a", Name: "Who treats it", Text: text, Place: widget.InLine, Pinned: true,
		Change: func(by int) error {
			d.care, d.trait = new(widget.Cycle(cares(table), d.chosenCare(table), by)), nil
			return nil
		},
	}
}
