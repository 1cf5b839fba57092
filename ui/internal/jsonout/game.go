package jsonout

import (
	"fmt"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
)

// Game returns a game under the keys of its file.
func Game(g tracker.Game) Value {
	costs := map[string]tracker.Stress{"critical": g.ResistCost[roller.Sixes]}
	for reading := range roller.Sixes - 1 {
		costs[fmt.Sprint(reading+1)] = g.ResistCost[reading+1]
	}
	return struct {
		tracker.Game
		ResistCost map[string]tracker.Stress `json:"resist_cost"`
	}{g, costs}
}
