package words

import (
	"slices"
	"testing"

	"github.com/fitd-cli/fitd/tracker"
)

func TestASummaryTellsOnlyWhatIsMarked(t *testing.T) {
	c := tracker.NewCampaign(tracker.Blades())
	tells := func(want ...string) {
		t.Helper()
		var got []string
		for _, k := range Conditions(c, c.Characters[0], AboutTrauma, AboutHarm, AboutHealing, AboutArmor, AboutActivities) {
			got = append(got, Join(" ", k.Label, k.Figure(), k.Text, k.Aside))
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	tells()

	must(c.TakeHarm("", tracker.Lesser, "Tired"))
	must(c.TakeHarm("", tracker.Moderate, "Cut"))
	must(c.AddTrauma("", "Cold"))
	c.Characters[0].SpentArmor = []tracker.Armor{tracker.PlainArmor, tracker.HeavyArmor}
	marked := []string{"Trauma 1/4 Cold", "Harm 2 Cut -1d", "Harm 1 Tired less effect"}
	tells(append(marked, "Spent armor, heavy armor")...)

	// An empty healing clock matters only when there is time to recover.
	c.Phase = tracker.Downtime
	tells(append(marked, "Healing 0/4", "Spent armor, heavy armor", "0/2 activities")...)
}
