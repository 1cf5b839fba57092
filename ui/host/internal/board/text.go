package board

import "github.com/fitd-cli/fitd/ui/words"

// Text is a line of words as a page gets it.
type Text []Span

// Span is some words, and the class that the style sheet has for their tone.
type Span struct {
	Text string `json:"text"`
	Tone string `json:"tone"`
}

// TextOf returns a line for a page.
func TextOf(text words.Text) Text {
	spans := make(Text, len(text))
	for i, part := range text {
		spans[i] = Span{part.Text, toneName(part.Tone)}
	}
	return spans
}

// Chance is one part of a bar of odds.
type Chance struct {
	Name string `json:"name"`
	Tone string `json:"tone"`
	// Warning names the peril of this outcome, if it has one.
	Warning string `json:"warning,omitempty"`
	Percent string `json:"percent"`
	// Share is in thousandths.
	Share  int  `json:"share"`
	Rolled bool `json:"rolled,omitempty"`
}

// BarOf returns the parts of a bar of odds.
func BarOf(rows []words.ChanceRow) []Chance {
	bar := []Chance{}
	for _, row := range rows {
		bar = append(bar, Chance{
			Name: row.Label, Tone: toneName(row.Tone), Warning: row.Warning(),
			Percent: words.Percent(row.Chance), Share: row.Chance.Round(1000),
		})
	}
	return bar
}

func toneName(tone words.Tone) string {
	switch tone {
	case words.Faint:
		return "faint"
	case words.Strong:
		return "strong"
	case words.Critical:
		return "critical"
	case words.Success, words.Good:
		return "success"
	case words.Partial, words.Quote:
		return "partial"
	case words.Bad:
		return "bad"
	case words.Stress:
		return "stress"
	case words.Danger:
		return "danger"
	default:
		return "plain"
	}
}
