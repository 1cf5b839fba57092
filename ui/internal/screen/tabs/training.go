package tabs

import (
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// trainDraft is the XP track to train, and by how much.
type trainDraft struct {
	track tracker.Name
	xp    int
}

func xpTracks(table *pane.Table) []tracker.Count {
	var tracks []tracker.Count
	for _, count := range table.Campaign.Counts(table.Character) {
		if count.Advance {
			tracks = append(tracks, count)
		}
	}
	return tracks
}

// refresh shows the character's XP in a panel, and returns the fields.
func (d *trainDraft) refresh(p *panel) []widget.Field {
	tracks := xpTracks(p.table())
	var names []tracker.Name
	for _, track := range tracks {
		names = append(names, track.Name)
	}
	d.track = widget.Cycle(names, d.track, 0)
	p.divider = canvas.Say(canvas.Bold, "XP")
	p.answer = func(room) (stack widget.Stack) {
		for _, track := range tracks {
			priority := widget.Useful
			if track.Name == d.track {
				priority = widget.Vital
			}
			line := widget.Pointer(track.Name == d.track).Add(canvas.Plain, " "+view.CounterName(track.Name)).Fit(16)
			asClock := tracker.Clock{Filled: track.Value, Segments: min(track.ClearsAt, 24)}
			line = line.Then(widget.ClockSegments(asClock))
			stack.Add(priority, line.Add(canvas.Plain, " "+view.CountValue(track)))
		}
		return stack
	}
	text := widget.Labelled("Train", view.CounterName(d.track))
	return []widget.Field{
		widget.Choice("f", "Track to train", text, &d.track, names),
		widget.Number("+", "XP", &d.xp, 1, 2),
	}
}

func (d trainDraft) save(screen pane.Screen, then func(tracker.Entry)) error {
	train := func(c *tracker.Campaign, who tracker.Name) (tracker.Event, error) { return c.Train(who, d.track, d.xp) }
	change := pane.OnCharacter(screen.Table().Character.ID, train)
	return screen.Save(pane.Save{What: "training", Change: change, Then: then})
}
