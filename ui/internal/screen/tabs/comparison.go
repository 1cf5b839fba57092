package tabs

import (
	"slices"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// comparison answers "should I push?": the same action, bought in each way.
type comparison struct {
	options []option
	words   tracker.Words
	// raceFor is the progress clock of a race. The advice is nil until it has been worked out.
	raceFor tracker.Name
	advice  *raceAdvice
}

// option is one row of the comparison.
type option struct {
	// way is what is bought, apart from who helps and any push to act.
	way      tracker.Boosts
	priority widget.Priority
	chosen   bool
	move     tracker.Move
	odds     tracker.Odds
	// figures are the odds in print, which is slow enough to do only once.
	figures canvas.Text
}

func wayOf(b tracker.Boosts) tracker.Boosts {
	return tracker.Boosts{Push: b.Push, PushEffect: b.PushEffect, Bargain: b.Bargain, Assist: b.Assist}
}

// compare previews the usual ways of making a move, and the chosen one if it is none of them.
// On a short screen it spares itself the rows that could never be shown.
func compare(c tracker.Campaign, move tracker.Move, chosen tracker.Preview, isAimed, isShort bool) comparison {
	options := []option{
		{priority: widget.Major},
		{priority: widget.Major, way: tracker.Boosts{Push: true}},
		{priority: widget.Detail, way: tracker.Boosts{PushEffect: true}},
		{priority: widget.Extra, way: tracker.Boosts{Push: true, PushEffect: true}},
		{priority: widget.Useful, way: tracker.Boosts{Bargain: true}},
		{priority: widget.Extra, way: tracker.Boosts{Assist: true}},
		{priority: widget.Extra, way: tracker.Boosts{Push: true, Assist: true}},
		{priority: widget.Extra, way: tracker.Boosts{Bargain: true, Assist: true}},
	}
	if isShort {
		options = slices.DeleteFunc(options, func(o option) bool { return o.way.Assist })
	}
	if isAimed {
		options[2].priority = widget.Useful
	} else {
		options = slices.Delete(options, 3, 4) // effect matters little with no clock to fill
	}
	chosenWay := wayOf(chosen.Boosts)
	if !slices.ContainsFunc(options, func(o option) bool { return o.way == chosenWay }) {
		options = append(options, option{way: chosenWay})
	}
	possible := comparison{words: c.Game.Words, options: make([]option, 0, len(options))}
	for _, o := range options {
		if o.way == chosenWay {
			o.chosen, o.priority, o.move, o.odds = true, widget.Vital, move, chosen.Odds
		} else {
			boosted, preview, err := c.PreviewBoosted(move, o.way)
			if err != nil {
				continue // such as one that would pass the limit of dice
			}
			o.move, o.odds = boosted, preview.Odds
		}
		o.figures = figuresOf(o.odds, o.ink())
		possible.options = append(possible.options, o)
	}
	return possible
}

func (o option) ink() canvas.Ink {
	if o.chosen {
		return canvas.Bold
	}
	return canvas.Plain
}

func figuresOf(odds tracker.Odds, ink canvas.Ink) canvas.Text {
	peril := widget.Peril(odds.TraumaIfResisted).PadLeft(widget.PercentWidth + 2)
	return slices.Concat(widget.Percent(ink, odds.FourPlus()), widget.Percent(ink, odds.SixPlus()), peril)
}

// label names the option, in at most 9 columns unless it may be long.
func (o option) label(long bool) string {
	var words []string
	for _, part := range []struct {
		on   bool
		word string
	}{{o.way.Push, "push"}, {o.way.Bargain, "bargain"}, {o.way.Assist, "assist"}, {o.way.PushEffect, "effect"}} {
		if part.on {
			words = append(words, part.word)
		}
	}
	switch label := view.Title(view.Join("+", words...)); {
	case label == "":
		return "Plain"
	case long && len(words) <= 2:
		return label
	case label == "Bargain" && !o.chosen:
		return "Free +1d" // an assist is the same free die
	case len(words) == 1:
		return label
	case label == "Push+effect":
		return "Both"
	case o.chosen:
		return "This roll"
	case o.way.Push:
		return "Push +1d"
	default:
		return "Free +2d"
	}
}

func (c comparison) addTo(stack *widget.Stack, r room) {
	const figures, winColumn, barWidth = 3*widget.PercentWidth + 2, 13, 14
	spare := r.width - figures
	if c.raceFor != "" {
		spare -= winColumn
	}
	long, labels := spare >= 18, 11
	if long {
		labels = 17
	}
	hasBars := spare >= labels+barWidth

	header := canvas.Text{}.Pad(labels)
	if hasBars {
		header = header.Pad(labels + barWidth)
	}
	header = header.Add(canvas.Faint, "     4+     6+").Then(perilHeading(c.words, widget.PercentWidth+2))
	if c.raceFor != "" {
		name := canvas.Say(canvas.Faint, string(c.raceFor)).Clip(winColumn - len("  first"))
		header = header.Add(canvas.Plain, " ").Then(name).Add(canvas.Faint, " first")
	}
	stack.Add(widget.Vital, header)

	for i, o := range c.options {
		ink := o.ink()
		line := widget.Pointer(o.chosen).Add(ink, " "+o.label(long)).Fit(labels)
		if hasBars {
			line = line.Then(widget.ThinBar(widget.OutcomeRows(o.odds, false), barWidth, r.theme))
		}
		line = line.Then(o.figures)
		if c.raceFor != "" {
			line = line.Then(c.win(i, ink))
			if c.isBest(o) {
				o.priority = max(o.priority, widget.Major)
			}
		}
		stack.Add(o.priority, line)
	}
	if c.raceFor != "" {
		stack.Add(widget.Extra, indented(canvas.Say(canvas.Faint, "best: with no help from others")))
	}
	if c.advice != nil && c.advice.err != nil {
		stack.Add(widget.Useful, indented(canvas.Say(canvas.Faint, Explain(c.advice.err))))
	}
}

// perilHeading heads a column of chances of trauma, in so many columns.
func perilHeading(words tracker.Words, width int) canvas.Text {
	return canvas.Say(canvas.Faint, words.Say("Trauma")).Clip(width-1).Add(canvas.Plain, " ").PadLeft(width)
}

func (c comparison) isBest(o option) bool {
	return c.advice != nil && c.advice.err == nil && o.way == c.advice.best && slices.Max(c.advice.wins) > 0
}

func (c comparison) win(i int, ink canvas.Ink) canvas.Text {
	if c.advice == nil || c.advice.err != nil {
		return pendingFigure()
	}
	return winFigure(c.advice.wins[i], c.isBest(c.options[i]), ink)
}

// pendingFigure stands in for a figure that is still being worked out.
func pendingFigure() canvas.Text { return canvas.Say(canvas.Faint, "…").PadLeft(widget.PercentWidth) }

func winFigure(chance float64, isBest bool, ink canvas.Ink) canvas.Text {
	if isBest {
		ink = canvas.Success | canvas.Bold
		return canvas.Say(ink, view.Chance(chance)).PadLeft(widget.PercentWidth).Add(ink, " best")
	}
	return canvas.Say(ink, view.Chance(chance)).PadLeft(widget.PercentWidth)
}

// raceQuestion is all that the advice for a race depends on.
type raceQuestion struct {
	version          int
	whatIf           *tracker.Stress
	progress, danger int
	moves            []tracker.Move
}

// raceAdvice has each option's chance of a clean win.
type raceAdvice struct {
	wins []float64
	best tracker.Boosts
	err  error
}

func (c comparison) question(table *pane.Table, progress, danger int) raceQuestion {
	q := raceQuestion{version: table.Version, whatIf: table.WhatIf, progress: progress, danger: danger}
	for _, o := range c.options {
		// Spelling the chosen move like the rest keeps the figures up when only the choice changes.
		if o.chosen {
			if boosted, err := table.ForOdds().Boosted(o.move, o.way); err == nil {
				o.move = boosted
			}
		}
		q.moves = append(q.moves, o.move)
	}
	return q
}

func (q raceQuestion) solve(c tracker.Campaign) raceAdvice {
	// The second move is the push, which keeps every box that is ticked.
	pushed := q.moves[min(1, len(q.moves)-1)]
	strategy, err := c.Solve(tracker.Contest{Move: pushed, Progress: q.progress, Danger: q.danger})
	if err != nil {
		return raceAdvice{err: err}
	}
	var advice raceAdvice
	for _, move := range q.moves {
		win, err := strategy.Win(move)
		if err != nil {
			return raceAdvice{err: err}
		}
		advice.wins = append(advice.wins, win)
	}
	advice.best = wayOf(strategy.Best())
	return advice
}
