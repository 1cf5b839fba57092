package jsonout

import (
	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

type planOption struct {
	Name string  `json:"name"`
	Win  float64 `json:"win"`
}

type planFacing struct {
	Ticks  int     `json:"facing"`
	Take   float64 `json:"take"`
	Resist float64 `json:"resist"`
}

// Plan returns best play against a danger clock. Its chances are plain numbers, since they are not exact.
func Plan(p view.Plan) Value {
	var options []planOption
	for _, option := range p.Options {
		options = append(options, planOption{option.Name, option.Win})
	}
	var facing *planFacing
	if p.Facing > 0 {
		facing = &planFacing{p.Facing, p.Take, p.Resist}
	}
	plain := p.Options[0]
	return struct {
		Kind      string       `json:"kind"`
		Character tracker.Name `json:"character"`
		Pool      roller.Pool  `json:"pool"`
		tracker.Stakes
		ResistPool    roller.Pool    `json:"resist_pool"`
		Stress        tracker.Stress `json:"stress"`
		Segments      int            `json:"segments"`
		Danger        int            `json:"danger"`
		Avoid         bool           `json:"avoid"`
		Over          bool           `json:"over"`
		Win           float64        `json:"win"`
		Best          string         `json:"best"`
		Options       []planOption   `json:"options"`
		WithoutStress float64        `json:"without_stress"`
		*planFacing
		Text string `json:"text"`
	}{
		Kind: "plan", Character: plain.Sheet.Name, Pool: plain.Pool(), Stakes: plain.Stakes,
		ResistPool: p.ResistPool, Stress: plain.Sheet.Stress,
		Segments: p.Progress, Danger: p.Danger, Avoid: p.Avoid, Over: p.Over(),
		Win: p.Best.Win, Best: p.Best.Name, Options: options, WithoutStress: p.WithoutStress,
		planFacing: facing, Text: view.DescribePlan(p).Sentence.String(),
	}
}
