package report

import (
	"time"

	"github.com/fitd-cli/fitd/odds/d20"
	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
)

type markJSON struct {
	Character tracker.Name   `json:"character"`
	Cost      tracker.Stress `json:"cost"`
	Before    tracker.Stress `json:"stress_before"`
	After     tracker.Stress `json:"stress_after"`
	Trauma    bool           `json:"trauma_taken"`
	Retired   bool           `json:"retired"`
}

func mark(m tracker.Mark) *markJSON {
	return &markJSON{m.Who, m.Cost, m.Before, m.After, m.Trauma, m.Retires}
}

// thrownJSON is what every roll has. Real dice have no seed.
type thrownJSON struct {
	Dice    []roller.Face `json:"dice,omitempty"`
	Outcome string        `json:"outcome"`
	Meaning string        `json:"meaning"`
	Seed    *roller.Seed  `json:"seed"`
	Number  int           `json:"roll_number,omitempty"`
}

// entryJSON lends its kind and character to the parts that it embeds.
type entryJSON struct {
	ID        int64             `json:"id,omitempty"`
	Time      time.Time         `json:"time,omitzero"`
	Kind      tracker.Kind      `json:"kind"`
	Undone    bool              `json:"undone"`
	Character tracker.Name      `json:"character,omitempty"`
	Text      string            `json:"text"`
	Note      tracker.Note      `json:"note,omitempty"`
	Subject   tracker.Name      `json:"subject,omitempty"`
	Level     tracker.HarmLevel `json:"level,omitempty"`
	*thrownJSON
	*markJSON
	Overindulged *bool        `json:"overindulged,omitempty"`
	Clock        tracker.Tick `json:"clock,omitzero"`
	*moveJSON
}

func entry(e tracker.Entry) entryJSON {
	j := entryJSON{
		ID: e.ID, Time: e.Time, Kind: e.Kind, Undone: e.Undone, Character: e.Who,
		Text: Theme{}.Sentence(e.Event), Note: e.Note, Subject: e.Subject, Level: e.Level, Clock: e.Tick,
	}
	if len(e.Marks) > 0 {
		j.markJSON = mark(e.Marks[0])
	}
	if !rolled(e.Event) {
		return j
	}
	j.thrownJSON = &thrownJSON{Meaning: Theme{}.story(e.Event).meaning, Number: e.Dice.Number}
	if e.Dice.Seed != "" {
		j.Seed = &e.Dice.Seed
	}
	if e.D20 != nil {
		j.Dice, j.Outcome = e.D20.Faces, string(e.D20.Result)
		return j
	}
	j.moveJSON = move(e.Kind, e.Who, e.Roll.Setup, e.Roll.Odds, e.Marks)
	j.Outcome, j.Overindulged = string(e.Roll.Outcome), &e.Roll.Overindulged
	if e.Kind != tracker.GroupRoll {
		j.Dice = e.Roll.Throws[0].Dice
	}
	return j
}

type d20EntryJSON struct {
	entryJSON
	d20.Check
	Attempts int               `json:"attempts"`
	Odds     map[string]number `json:"odds"`
	*d20OddsJSON
}

func d20Entry(e tracker.Entry) d20EntryJSON {
	return d20EntryJSON{
		entryJSON: entry(e), Check: e.D20.Check, Attempts: len(e.D20.Faces) / e.D20.Dice(),
		Odds: map[string]number{"success": {e.D20.Success}, "failure": {e.D20.Failure}},
	}
}

// EntryJSON returns an entry of the log.
func EntryJSON(e tracker.Entry) JSON {
	if e.D20 != nil {
		return d20Entry(e)
	}
	return entry(e)
}

// RollJSON returns a roll together with all of its forecast.
func RollJSON(e tracker.Entry, f Forecast) JSON {
	j := entry(e)
	j.extend(f)
	return j
}

// D20RollJSON returns d20 attempts together with all of their odds.
func D20RollJSON(e tracker.Entry, o d20.Odds) JSON {
	j := d20Entry(e)
	j.d20OddsJSON = new(d20Odds(o))
	return j
}

// LogJSON returns entries, oldest first.
func LogJSON(log []tracker.Entry) JSON {
	entries := make([]JSON, len(log))
	for i, e := range log {
		entries[i] = EntryJSON(e)
	}
	return map[string][]JSON{"entries": entries}
}
