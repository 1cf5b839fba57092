package report

import (
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/jsonout"
	"github.com/fitd-cli/fitd/ui/internal/term"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// Part is as much of a campaign as a [Status] shows.
type Part int

// The parts of a campaign.
const (
	// Everything is the crew, the clocks and the active character's sheet.
	Everything Part = iota
	CrewPart
	ClocksPart
	CountersPart
)

// Status shows part of a named campaign. Its JSON is always the whole.
func Status(name string, c tracker.Campaign, part Part) Answer {
	return Answer{
		lines: func(t term.Theme) []string {
			switch part {
			case CrewPart:
				return t.Crew(c, nil, textWidth, -1)
			case ClocksPart:
				return t.Clocks(c, textWidth, -1)
			case CountersPart:
				return t.Summary(view.Counters(c), textWidth)
			default:
				return t.Status(name, c, textWidth)
			}
		},
		json: func() jsonout.Value { return jsonout.Status(name, c) },
	}
}

// Abilities lists the abilities on a campaign's sheets or, with all, those that its game offers.
func Abilities(c tracker.Campaign, all bool) Answer {
	if all {
		return Answer{
			lines: func(t term.Theme) []string { return t.Summary(view.ListedAbilities(c.Game), textWidth) },
			json:  func() jsonout.Value { return jsonout.ListedAbilities(c.Game) },
		}
	}
	return Answer{
		lines: func(t term.Theme) []string { return t.Summary(view.HeldAbilities(c), textWidth) },
		json:  func() jsonout.Value { return jsonout.HeldAbilities(c) },
	}
}

// StatusJSON returns the sheets and clocks of a campaign.
func StatusJSON(name string, c tracker.Campaign) JSON { return jsonout.Status(name, c) }

// GameJSON returns a game under the keys of its file.
func GameJSON(g tracker.Game) JSON { return jsonout.Game(g) }
