package live

import (
	"testing"

	"github.com/fitd-cli/fitd/tracker"
)

func TestAGuestMayPushATeammatesThreat(t *testing.T) {
	before := tracker.NewCampaign(tracker.Games()["deep-cuts"])
	for i, name := range []string{"Vey", "Silas"} {
		must(before.AddCharacter(name))
		before.Characters[i].ID = tracker.ID(i + 1)
	}
	must(before.Roll(tracker.Threat{Action: tracker.Action{Who: "Silas", Base: oneDie}}, tracker.Dice{Typed: "1"}))

	after := before
	protect := tracker.Resist{Who: "Vey", Base: oneDie, Against: &tracker.Consequence{For: "Silas"}}
	pushed := must(after.Roll(protect, tracker.Dice{Typed: "6"}))
	if err := judge(1, before, after, pushed); err != nil || after.Characters[1].Standing.Grades[0] != tracker.Reduced {
		t.Errorf("Silas has %v: %v", after.Characters[1].Standing, err)
	}
}
