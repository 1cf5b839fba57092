package board

import (
	"slices"
	"testing"

	"github.com/fitd-cli/fitd/tracker"
)

func TestARollsPositionAndRiskHaveTonesOfTheirOwn(t *testing.T) {
	c, err := tracker.NewCampaign(tracker.Blades()).Suppose("", 4, 9)
	if err != nil {
		t.Fatal(err)
	}
	move := tracker.Action{Base: tracker.Base{Pool: 2}, Stakes: tracker.Stakes{Position: tracker.Desperate}}
	event, err := c.Roll(move, tracker.Dice{Typed: "25"})
	if err != nil {
		t.Fatal(err)
	}
	r := rollOf(tracker.Entry{Event: event})
	if want := []span{{"rolls 2d, ", "plain"}, {"desperate", "danger"}}; !slices.Equal(r.Deed, want) {
		t.Errorf("the deed is %v", r.Deed)
	}
	// A consequence follows 25 rolls in 36, and resisting it costs the last 5 boxes 1 time in 36.
	want := []span{{"4+ 75.0%, 6+ 30.6%", "plain"}, {"trauma if resisted 1.9%", "stress"}}
	if !slices.Equal(r.Chances, want) {
		t.Errorf("the chances are %v", r.Chances)
	}
}
