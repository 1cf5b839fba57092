package canvas

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fitd-cli/fitd/ui/internal/view"
)

// Span is some words in one ink.
type Span struct {
	Words string
	Ink   Ink
}

// Text is one line of spans. Its methods return new text, and leave it alone.
type Text []Span

// Say returns words in one ink.
func Say(ink Ink, words string) Text { return Text(nil).Add(ink, words) }

// Sayf is Say with a format.
func Sayf(ink Ink, format string, args ...any) Text { return Say(ink, fmt.Sprintf(format, args...)) }

// Repeat returns a glyph so many times, or nothing for a count below 1.
func Repeat(ink Ink, glyph string, count int) Text {
	return Say(ink, strings.Repeat(glyph, max(count, 0)))
}

// InkOf returns the ink for a tone of voice.
func InkOf(tone view.Tone) Ink {
	switch tone {
	case view.Faint:
		return Faint
	case view.Strong:
		return Bold
	case view.Critical:
		return Critical
	case view.Success, view.Good:
		return Success
	case view.Partial:
		return Partial
	case view.Bad:
		return Bad
	case view.Stress:
		return Stress
	case view.Danger:
		return Danger
	case view.Quote:
		return Accent
	default:
		return Plain
	}
}

// From gives words their inks.
func From(words view.Text) Text {
	var text Text
	for _, span := range words {
		text = append(text, Span{span.Text, InkOf(span.Tone)})
	}
	return text
}

// Add returns the text followed by more words.
func (t Text) Add(ink Ink, words string) Text {
	if words == "" {
		return t
	}
	longer := make(Text, len(t)+1)
	copy(longer, t)
	longer[len(t)] = Span{words, ink}
	return longer
}

// Then returns the text followed by another.
func (t Text) Then(more Text) Text {
	if len(t) == 0 {
		return more
	}
	if len(more) == 0 {
		return t
	}
	return slices.Concat(t, more)
}

// In returns the text all in one ink.
func (t Text) In(ink Ink) Text { return Say(ink, t.String()) }

// Or returns the text with an ink for whatever has none.
func (t Text) Or(ink Ink) Text {
	inked := slices.Clone(t)
	for i := range inked {
		if inked[i].Ink == Plain {
			inked[i].Ink = ink
		}
	}
	return inked
}

// String returns the words without their inks.
func (t Text) String() string {
	var words strings.Builder
	for _, span := range t {
		words.WriteString(span.Words)
	}
	return words.String()
}

// Width returns the columns that the text takes.
func (t Text) Width() int {
	width := 0
	for _, span := range t {
		width += stringWidth(span.Words)
	}
	return width
}

// Clip shortens text that is wider than so many columns, and ends it in an ellipsis.
func (t Text) Clip(width int) Text {
	if t.Width() <= width {
		return t
	}
	if width <= 0 {
		return nil
	}
	head, tail := t.cut(width - 1)
	return head.Add(tail[0].Ink, "…")
}

// cut splits text after so many columns.
func (t Text) cut(width int) (head, tail Text) {
	for i, span := range t {
		for at := 0; at < len(span.Words); {
			cluster, columns := firstCluster(span.Words[at:])
			if width -= columns; width < 0 {
				return t[:i].Add(span.Ink, span.Words[:at]), Say(span.Ink, span.Words[at:]).Then(t[i+1:])
			}
			at += len(cluster)
		}
	}
	return t, nil
}

// Pad adds spaces after the text, up to a width.
func (t Text) Pad(width int) Text { return t.Then(Repeat(Plain, " ", width-t.Width())) }

// PadLeft adds spaces before the text, up to a width.
func (t Text) PadLeft(width int) Text { return Repeat(Plain, " ", width-t.Width()).Then(t) }

// Fit pads or shortens the text to exactly so many columns.
func (t Text) Fit(width int) Text { return t.Clip(width).Pad(width) }

// Join lists the parts that are not empty.
func Join(separator string, parts ...Text) Text {
	spans := 0
	for _, part := range parts {
		spans += len(part)
	}
	if spans == 0 {
		return nil
	}
	joined := make(Text, 0, spans+len(parts)-1)
	for _, part := range parts {
		if len(part) > 0 && len(joined) > 0 {
			joined = append(joined, Span{separator, Plain})
		}
		joined = append(joined, part...)
	}
	return joined
}

// FirstThatFits returns the first of several wordings that is narrow enough, or else the last.
func FirstThatFits(width int, wordings ...Text) Text {
	for _, wording := range wordings {
		if wording.Width() <= width {
			return wording
		}
	}
	return wordings[len(wordings)-1]
}

// Wrap breaks text into lines, at spaces where it can. Empty text has no lines.
func (t Text) Wrap(width int) []Text {
	width = max(width, 4) // room for the widest cluster
	var lines []Text
	for t.Width() > width {
		head, _ := t.cut(width + 1)
		words, breakAt := head.String(), width
		if space := strings.LastIndexByte(words, ' '); space > 0 {
			breakAt = stringWidth(words[:space])
		}
		if head, t = t.cut(breakAt); len(head) == 0 {
			break // one cluster is wider than a line
		}
		lines = append(lines, head)
		for len(t) > 0 && strings.HasPrefix(t[0].Words, " ") {
			t = Say(t[0].Ink, t[0].Words[1:]).Then(t[1:])
		}
	}
	if len(t) > 0 {
		lines = append(lines, t)
	}
	return lines
}

// Flow packs items into lines, and breaks an item only if it is wider than one.
func Flow(width int, gap string, items ...Text) []Text {
	var lines []Text
	for _, item := range items {
		last := len(lines) - 1
		switch {
		case len(item) == 0:
		case last >= 0 && lines[last].Width()+stringWidth(gap)+item.Width() <= width:
			lines[last] = Join(gap, lines[last], item)
		default:
			lines = append(lines, item.Wrap(width)...)
		}
	}
	return lines
}

// SideBySide puts one column of lines beside another, starting so many columns in.
func SideBySide(left []Text, at int, right []Text) []Text {
	lines := make([]Text, max(len(left), len(right)))
	copy(lines, left)
	for y, line := range right {
		lines[y] = lines[y].Pad(at).Then(line)
	}
	return lines
}

// Indent moves lines to the right.
func Indent(by int, lines []Text) []Text {
	indented := make([]Text, len(lines))
	for i, line := range lines {
		indented[i] = Repeat(Plain, " ", by).Then(line)
	}
	return indented
}
