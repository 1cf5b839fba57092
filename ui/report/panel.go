package report

import (
	"slices"
	"strings"

	"github.com/fitd-cli/fitd/odds"
)

// Panel is an answer that can be told at any height.
type Panel struct {
	Title string
	// Alarm is set when rolling is sure to cause trauma.
	Alarm  bool
	blocks []block
}

// block is part of a panel, in each of its lengths from full to shortest.
type block []version

// version is one way to tell a block. When the panel is too tall, the version
// with the lowest worth gives way to the block's next, or to nothing.
type version struct {
	worth worth
	lines []string
}

type worth int

const (
	spacing worth = iota
	extra
	detail
	useful
	main
	vital
)

func (p *Panel) add(w worth, lines ...string) { p.blocks = append(p.blocks, block{{w, lines}}) }

// Lines returns as much of the panel as fits; everything if height is negative.
func (p Panel) Lines(height int) []string {
	blocks := slices.Clone(p.blocks)
	for {
		var lines []string
		least := -1
		for i, b := range blocks {
			if len(b) == 0 {
				continue
			}
			lines = append(lines, b[0].lines...)
			if least < 0 || b[0].worth <= blocks[least][0].worth {
				least = i
			}
		}
		switch {
		case height < 0 || len(lines) <= height:
			return lines
		case blocks[least][0].worth == vital:
			return lines[:height]
		}
		blocks[least] = blocks[least][1:]
	}
}

// bar is one labelled chance.
type bar struct {
	label  string
	chance odds.Fraction
	ink    Ink
}

const percentWidth = len(" >99.9%")

// bars draws chances to one scale, on which the full width is certainty.
func bars(width int, rows []bar) []string {
	labels := 0
	for _, row := range rows {
		labels = max(labels, Width(row.label)+1)
	}
	lines := make([]string, len(rows))
	for i, row := range rows {
		lines[i] = pad(row.label, labels) + row.ink.fill(row.chance, width-labels-percentWidth) + padLeft(percent(row.chance), percentWidth)
	}
	return lines
}

// fill draws a chance in eighths of a column. Whatever can happen shows.
func (i Ink) fill(chance odds.Fraction, width int) string {
	if width <= 0 || chance.IsZero() {
		return spaces(width)
	}
	eighths := max(chance.Round(8*width), 1)
	tip := []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8]
	return i.Paint(strings.Repeat("█", eighths/8)+tip) + spaces(width-(eighths+7)/8)
}

// chart is a block of bars that shrinks to a list of percentages.
func chart(w worth, width int, rows []bar) block {
	items := make([]string, len(rows))
	for i, row := range rows {
		items[i] = strings.Join(strings.Fields(row.label), " ") + " " + row.ink.Paint(percent(row.chance))
	}
	return block{{w, bars(width, rows)}, {w + 1, Flow(width, "  ", items...)}}
}

// series is a block of rows, one a step, that shrinks by skipping steps
// evenly. The first and the last always stay.
func series(header string, steps int, row func(step int) string, most int) block {
	drawn := map[int]string{}
	sample := func(count int) []string {
		lines := []string{header}
		for i := range count {
			step := i * (steps - 1) / max(count-1, 1)
			if _, done := drawn[step]; !done {
				drawn[step] = row(step)
			}
			lines = append(lines, drawn[step])
		}
		return lines
	}
	if most < 0 {
		return block{{vital, sample(steps)}}
	}
	var b block
	for count := min(steps, most); count > 2; count-- {
		w := detail
		if count <= 4 {
			w = useful
		}
		b = append(b, version{w, sample(count)})
	}
	return append(b, version{main, sample(min(steps, 2))})
}
