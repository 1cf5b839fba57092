// Package view puts the rules' answers into plain data and words. It knows
// nothing of colours, widths or JSON: the screen and the renderers add those, so
// they can differ in looks but never in what they say.
//
// [Tell] describes an event, [Foresee] a roll not yet made, [Summarize] a sitting
// and [Reference] the printable tables. Each kind of roll has a file of its own,
// and kinds.go joins them.
package view

import (
	"slices"
	"strings"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
)

// Tone is why some text stands out. A renderer maps it to a colour.
type Tone int

// The tones.
const (
	Plain  Tone = iota
	Faint       // labels and asides
	Strong      // the figure that answers the question
	Critical
	Success
	Partial
	Bad
	Stress // a cost that can be borne
	Good   // relief: stress cleared, harm healed
	Danger // trauma, harm and death
	Quote  // the players' own words
)

// OutcomeTone returns the tone of one of the four outcomes.
func OutcomeTone(outcome roller.Outcome) Tone {
	switch outcome {
	case roller.Critical:
		return Critical
	case roller.Success:
		return Success
	case roller.Partial:
		return Partial
	default:
		return Bad
	}
}

// PositionTone returns the tone of a position: only a desperate one is a danger.
func PositionTone(position tracker.Position) Tone {
	switch position {
	case tracker.Controlled:
		return Success
	case tracker.Desperate:
		return Danger
	default:
		return Partial
	}
}

// Span is some words in one tone.
type Span struct {
	Text string
	Tone Tone
}

// Text is one line of words, in spans. Empty text is nil.
type Text []Span

// Say returns words in one tone.
func Say(tone Tone, words string) Text {
	if words == "" {
		return nil
	}
	return Text{{words, tone}}
}

func plain(words string) Text { return Say(Plain, words) }

// Add returns the text followed by more words.
func (t Text) Add(tone Tone, words string) Text { return slices.Concat(t, Say(tone, words)) }

// String returns the words without their tones.
func (t Text) String() string {
	var words strings.Builder
	for _, span := range t {
		words.WriteString(span.Text)
	}
	return words.String()
}

// JoinText lists the parts that are not empty.
func JoinText(separator string, parts ...Text) Text {
	var joined Text
	for _, part := range parts {
		if len(part) > 0 && len(joined) > 0 {
			joined = append(joined, plain(separator)...)
		}
		joined = append(joined, part...)
	}
	return joined
}

// Join lists the words that are not empty.
func Join[T ~string](separator string, words ...T) string {
	var text strings.Builder
	for _, word := range words {
		if word != "" && text.Len() > 0 {
			text.WriteString(separator)
		}
		text.WriteString(string(word))
	}
	return text.String()
}
