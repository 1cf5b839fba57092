package view

import (
	"fmt"
	"testing"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
)

func threatOf(pool roller.Pool, threats int) tracker.Threat {
	return tracker.Threat{Action: tracker.Action{Base: tracker.Base{Pool: pool}}, Threats: threats}
}

func TestAThreatRollIsToldByItsThreats(t *testing.T) {
	for _, c := range []struct {
		move        tracker.Threat
		faces, want string
	}{
		{threatOf(2, 1), "25", "Reduced [{2 false} {5 true}]"},
		{threatOf(2, 2), "261", "Avoided, full [{2 true} {6 true} {1 false}]"},
		{threatOf(0, 2), "654", "All reduced [{6 false} {5 true} {4 true}]"},
		{threatOf(1, 3), "162", "1 avoided, 2 full [{1 true} {6 true} {2 true}]"},
	} {
		campaign := tracker.NewCampaign(tracker.Games()["deep-cuts"])
		s := Tell(must(campaign.Roll(c.move, tracker.Dice{Typed: c.faces})))
		if got := fmt.Sprint(s.Verdict, " ", s.Throws[0].Dice); got != c.want {
			t.Errorf("%s: got %s, want %s", c.faces, got, c.want)
		}
	}
}

// BenchmarkThreatOdds is all that is worked out before a threat roll, the odds with one more die included.
func BenchmarkThreatOdds(b *testing.B) {
	c := tracker.NewCampaign(tracker.Games()["deep-cuts"])
	for _, move := range []tracker.Threat{threatOf(9, 2), threatOf(5, 6), threatOf(24, 6), threatOf(25, 6)} {
		b.Run(fmt.Sprintf("%v/%d threats", must(c.Pool(move)), move.Threats), func(b *testing.B) {
			for b.Loop() {
				must(Foresee(c, move, 0))
			}
		})
	}
}
