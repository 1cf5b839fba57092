package term

import "slices"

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
	major
	vital
)

func (p *Panel) add(w worth, lines ...string) { p.addBlock(block{{w, lines}}) }

func (p *Panel) addBlock(b block) { p.blocks = append(p.blocks, b) }

// Lines returns as much of the panel as fits; everything if height is negative.
func (p Panel) Lines(height int) []string {
	blocks, total := slices.Clone(p.blocks), 0
	for _, b := range blocks {
		total += b.height()
	}
	var shortened []int
	for height >= 0 && total > height {
		least := -1
		for i, b := range blocks {
			if len(b) > 0 && b[0].worth < vital && (least < 0 || b[0].worth <= blocks[least][0].worth) {
				least = i
			}
		}
		if least < 0 {
			break
		}
		total += blocks[least][1:].height() - blocks[least].height()
		blocks[least], shortened = blocks[least][1:], append(shortened, least)
	}
	// The last cut may have freed more than was needed.
	for _, i := range slices.Backward(shortened) {
		longer := p.blocks[i][len(p.blocks[i])-len(blocks[i])-1:]
		if grown := total + longer.height() - blocks[i].height(); grown <= height {
			blocks[i], total = longer, grown
		}
	}
	var lines []string
	for _, b := range blocks {
		if len(b) > 0 && (len(lines) > 0 || b[0].worth != spacing) {
			lines = append(lines, b[0].lines...)
		}
	}
	if height >= 0 {
		return lines[:min(height, len(lines))]
	}
	return lines
}

func (b block) height() int {
	if len(b) == 0 {
		return 0
	}
	return len(b[0].lines)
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
	return append(b, version{major, sample(min(steps, 2))})
}

// Whole returns a panel's title and all of its lines.
func (t Theme) Whole(p Panel) []string {
	return append([]string{t.Strong.Paint(p.Title)}, p.Lines(-1)...)
}
