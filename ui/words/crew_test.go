package words

import (
	"slices"
	"testing"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/plan"
)

func TestEachWayForTheCrewToRollIsNamed(t *testing.T) {
	crew := []tracker.Name{"Silas", "Vey", "Arlyn", "Nock"}
	var ways []plan.CrewWay
	for _, name := range crew {
		ways = append(ways, plan.CrewWay{Way: plan.Alone, Character: name})
	}
	ways = append(ways, plan.CrewWay{Way: plan.Pushed, Character: "Silas"}, plan.CrewWay{Way: plan.Assisted, Character: "Silas", Helper: "Vey"})
	for size := 2; size <= len(crew); size++ {
		ways = append(ways, plan.CrewWay{Way: plan.Grouped, Character: "Vey", Members: crew[:size]})
	}
	want := []string{
		"Silas alone", "Vey alone", "Arlyn alone", "Nock alone", "Silas pushes", "Vey assists Silas",
		"Vey leads Silas", "Vey leads Silas and Arlyn", "Vey leads everyone",
	}
	if got := CrewLabels(ways); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
