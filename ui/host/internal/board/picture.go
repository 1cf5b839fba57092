package board

import (
	"slices"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/live"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// picture is all that a board shows, already in words. The page only lays it out.
type picture struct {
	Campaign string    `json:"campaign"`
	Phase    string    `json:"phase"`
	Notice   string    `json:"notice"`
	Words    words     `json:"words"`
	Counters []counter `json:"counters"`
	Crew     []member  `json:"crew"`
	Clocks   []clock   `json:"clocks"`
	// Talk has the calls, what players are weighing, and the offers of help, a line each.
	Talk [][]span `json:"talk"`
	// Rolls are newest first.
	Rolls []roll `json:"rolls"`
	// Stale is set while the host cannot read the campaign.
	Stale bool `json:"stale"`
}

// words are the game's own for the page's labels.
type words struct {
	Stress string `json:"stress"`
	Trauma string `json:"trauma"`
}

type counter struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

type member struct {
	Name tracker.Name `json:"name"`
	// Seated is set while a guest is playing them.
	Seated      bool           `json:"seated"`
	Fate        string         `json:"fate"`
	Stress      tracker.Stress `json:"stress"`
	StressBoxes tracker.Stress `json:"stress_boxes"`
	// Strained is set when a push would bring trauma.
	Strained    bool     `json:"strained"`
	Traumas     []string `json:"traumas"`
	TraumaLimit int      `json:"trauma_limit"`
	Harm        []harm   `json:"harm"`
	// Dealt is what they have yet to face.
	Dealt string `json:"dealt"`
}

type harm struct {
	Name    string `json:"name"`
	Penalty string `json:"penalty"`
}

type clock struct {
	Name     tracker.Name `json:"name"`
	Filled   int          `json:"filled"`
	Segments int          `json:"segments"`
	Danger   bool         `json:"danger"`
}

func pictureOf(state live.State, notice string) picture {
	c := state.Campaign
	p := picture{
		Campaign: state.Name, Phase: view.PhaseName(c), Notice: notice, Stale: state.Unreadable != nil,
		Words:    words{c.Game.Words.Say("stress"), c.Game.Words.Say("trauma")},
		Counters: []counter{}, Clocks: clocksOf(c), Rolls: latestRolls(state.Log), Talk: [][]span{},
	}
	for _, line := range view.Conversation(c) {
		p.Talk = append(p.Talk, spansOf(line))
	}
	for _, roll := range state.Weighing {
		p.Talk = append(p.Talk, spansOf(view.WeighingText(c.Game.Words, roll.Who, roll.Kind, roll.Setup, roll.Odds)))
	}
	for _, count := range view.CrewCounts(c) {
		p.Counters = append(p.Counters, counter{view.CounterName(count.Name), view.CountValue(count)})
	}
	for _, ch := range c.Characters {
		p.Crew = append(p.Crew, memberOf(c, ch, slices.Contains(state.Guests, ch.ID)))
	}
	return p
}

func memberOf(c tracker.Campaign, ch tracker.Character, seated bool) member {
	m := member{
		Name: ch.Name, Seated: seated, Fate: view.Fate(c.Game.Words, ch),
		Stress: ch.Stress, StressBoxes: ch.StressBoxes,
		Strained: view.Strained(c.Game, ch),
		Traumas:  []string{}, TraumaLimit: ch.TraumaLimit, Harm: []harm{}, Dealt: view.Dealt(ch.Dealt),
	}
	for _, trauma := range ch.Traumas {
		m.Traumas = append(m.Traumas, view.TraumaName(trauma))
	}
	for _, injury := range view.WorstFirst(ch.Harm) {
		m.Harm = append(m.Harm, harm{view.HarmName(injury), view.HarmPenalty(c.HarmFelt(ch, injury.Level))})
	}
	return m
}

// clocksOf lists the full clocks last.
func clocksOf(c tracker.Campaign) []clock {
	running, full := []clock{}, []clock{}
	for _, k := range c.Clocks {
		shown := clock{k.Name, k.Filled, k.Segments, k.Danger}
		if k.Left() > 0 {
			running = append(running, shown)
		} else {
			full = append(full, shown)
		}
	}
	return append(running, full...)
}
