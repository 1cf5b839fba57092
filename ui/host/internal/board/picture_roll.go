package board

import (
	"slices"
	"time"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// rollsShown is the latest roll, and enough earlier ones to fill a TV.
const rollsShown = 9

type roll struct {
	Time     time.Time        `json:"time"`
	Who      string           `json:"who"`
	Subject  string           `json:"subject"`
	Deed     []span           `json:"deed"`
	Position tracker.Position `json:"position"`
	Throws   []throw          `json:"throws"`
	// Pips is false for a d20, which shows a number.
	Pips    bool   `json:"pips"`
	Verdict string `json:"verdict"`
	Tone    string `json:"tone"`
	Meaning string `json:"meaning"`
	// Effects are what followed, a line each.
	Effects [][]span       `json:"effects"`
	Traumas []tracker.Name `json:"traumas"`
	Note    string         `json:"note"`
	// Outcomes, Chances and Odds are what the roll faced: as a bar, in full, and in short.
	Outcomes []outcome `json:"outcomes"`
	Chances  []span    `json:"chances"`
	Odds     string    `json:"odds"`
	Undone   bool      `json:"undone"`
	// Sentence tells it all, for a screen reader.
	Sentence string `json:"sentence"`
}

type throw struct {
	Owner string `json:"owner"`
	Tone  string `json:"tone"`
	Dice  []die  `json:"dice"`
}

type die struct {
	Face   roller.Face `json:"face"`
	Counts bool        `json:"counts"`
}

type span struct {
	Text string `json:"text"`
	Tone string `json:"tone"`
}

type outcome struct {
	Name    string `json:"name"`
	Tone    string `json:"tone"`
	Percent string `json:"percent"`
	// Share is in thousandths.
	Share  int  `json:"share"`
	Rolled bool `json:"rolled"`
}

func latestRolls(log []tracker.Entry) []roll {
	rolls := []roll{}
	for _, e := range slices.Backward(log) {
		if len(rolls) < rollsShown && (e.Roll != nil || e.D20 != nil) {
			rolls = append(rolls, rollOf(e))
		}
	}
	return rolls
}

func rollOf(e tracker.Entry) roll {
	story := view.Tell(e.Event)
	r := roll{
		Time: e.Time, Who: story.Who, Subject: story.Subject, Deed: spansOf(story.Deed), Position: story.Position,
		Pips: e.D20 == nil, Verdict: story.Verdict, Tone: toneName(story.Tone), Meaning: story.Meaning,
		Effects: [][]span{}, Traumas: append([]tracker.Name{}, story.Traumas...), Note: story.Note.String(),
		Outcomes: outcomesOf(e.Event), Chances: spansOf(append(view.Say(view.Plain, story.Chances), story.Risk...)),
		Odds: story.BeforeShort, Undone: view.Withdrawn(e) != "", Sentence: story.Sentence().String(),
	}
	for _, thrown := range story.Throws {
		shown := throw{Owner: thrown.Owner, Tone: toneName(story.ThrowTone(thrown))}
		for _, d := range thrown.Dice {
			shown.Dice = append(shown.Dice, die(d))
		}
		r.Throws = append(r.Throws, shown)
	}
	if story.Stress != nil {
		label := view.Say(view.Stress, e.Words.Say("Stress "))
		r.Effects = append(r.Effects, spansOf(slices.Concat(label, story.Stress)))
	}
	for _, text := range story.After {
		r.Effects = append(r.Effects, spansOf(text))
	}
	return r
}

// outcomesOf is empty for a roll that is read by its best die or in parts, and not by the four outcomes.
func outcomesOf(e tracker.Event) []outcome {
	outcomes := []outcome{}
	if e.Roll == nil || len(e.Roll.Parts) > 0 || e.Kind == tracker.ResistRoll || e.Kind == tracker.ViceRoll {
		return outcomes
	}
	for _, o := range roller.Outcomes() {
		chance := e.Roll.Odds.Of(o)
		outcomes = append(outcomes, outcome{
			Name: view.Title(o), Tone: toneName(view.OutcomeTone(o)),
			Percent: view.Percent(chance), Share: chance.Round(1000), Rolled: o == e.Roll.Outcome,
		})
	}
	return outcomes
}

func spansOf(text view.Text) []span {
	spans := make([]span, len(text))
	for i, part := range text {
		spans[i] = span{part.Text, toneName(part.Tone)}
	}
	return spans
}

// toneName returns the class that page.css has for a tone.
func toneName(tone view.Tone) string {
	switch tone {
	case view.Faint:
		return "faint"
	case view.Strong:
		return "strong"
	case view.Critical:
		return "critical"
	case view.Success, view.Good:
		return "success"
	case view.Partial, view.Quote:
		return "partial"
	case view.Bad:
		return "bad"
	case view.Stress:
		return "stress"
	case view.Danger:
		return "danger"
	default:
		return "plain"
	}
}
