package panels

import (
	"slices"
	"strings"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// Rolls is the latest roll, large, and as many entries before it as fit.
type Rolls struct {
	// Log is oldest first.
	Log []tracker.Entry
	// Tumble counts the frames for which the latest dice have been tumbling, or is 0.
	Tumble int
}

// Draw draws the panel: framed, or ruled where it is short, or bare where it is shorter still.
func (r Rolls) Draw(area canvas.Area, stacked bool) {
	frame := widget.Frame{Title: canvas.Say(canvas.Bold, "Rolls"), Ink: canvas.Line, Ruled: stacked || area.Height < 5}
	if len(r.Log) > 0 && r.Tumble == 0 {
		frame.Ink = frameInk(r.Log[len(r.Log)-1])
	}
	inside := area.RightOf(1)
	if area.Height > 2 {
		inside = frame.Draw(area).RightOf(1)
	} else {
		area.Part(0, 0, 1, area.Height).Fill('│', frame.Ink)
	}
	if len(r.Log) == 0 {
		inside.Write(0, 0, canvas.Say(canvas.Faint, "Nothing yet. A digit sets the dice; enter rolls."))
		return
	}
	inside.Lines(r.lines(inside.Width, inside.Height))
}

// frameInk lights the whole panel for a critical, and for a trauma.
func frameInk(e tracker.Entry) canvas.Ink {
	switch {
	case e.Undone:
		return canvas.Line
	case slices.ContainsFunc(e.Marks, func(m tracker.Mark) bool { return m.Trauma }):
		return canvas.Bad
	case e.Roll != nil && e.Roll.Outcome == roller.Critical:
		return canvas.Critical
	default:
		return canvas.Line
	}
}

func (r Rolls) lines(width, height int) []canvas.Text {
	runs := fold(r.Log, height)
	// The latest roll stays large under what has been marked since, while there is room for both.
	large := slices.IndexFunc(runs[:min(len(runs), max(height-2, 1), 3)], func(run run) bool {
		return IsRoll(run[0]) && !run[0].Undone
	})
	if large < 0 {
		return foldedRows(runs, width)
	}
	lines := foldedRows(runs[:large], width)
	lines = append(lines, result(runs[large][0], r.Tumble, width, height-large)...)
	if height >= 10 {
		lines = append(lines, nil)
	}
	older := runs[large+1:]
	return append(lines, foldedRows(older[:min(len(older), max(height-len(lines), 0))], width)...)
}

// IsRoll reports whether dice were thrown for an entry.
func IsRoll(e tracker.Entry) bool { return e.Roll != nil || e.D20 != nil }

func diceOf(story view.Story, e tracker.Entry) widget.Dice {
	named := e.Roll != nil && len(e.Roll.Throws) > 1
	return widget.Dice{Throws: story.Throws, Ink: canvas.InkOf(story.Tone), Named: named}
}

// result tells a roll in full: the largest dice that fit, the verdict, what it
// means, and the odds that it had.
func result(e tracker.Entry, tumble, width, height int) []canvas.Text {
	story := view.Tell(e.Event)
	dice := diceOf(story, e)
	if tumble > 0 {
		dice = tumbled(dice, tumble, e.D20 != nil)
	}
	words := func(inlineDice canvas.Text, width int) widget.Stack {
		if tumble == 0 {
			return resultWords(story, inlineDice, width, height)
		}
		var stack widget.Stack
		stack.Add(widget.Vital, canvas.Join("  ", inlineDice, deedOf(story)))
		return stack
	}
	if len(story.Throws) > mostBoxedThrows {
		return words(dice.Inline(), width).Fit(height)
	}
	if height >= linesForPips && e.D20 == nil {
		if pips := dice.Boxes(true); roomBeside(pips, width) >= leastBeside {
			beside := words(nil, roomBeside(pips, width)).Fit(height)
			if len(beside) < len(pips)-1 {
				beside = slices.Insert(beside, 0, nil)
			}
			return besideDice(pips, beside)
		}
	}
	boxes := dice.Boxes(false)
	switch room := roomBeside(boxes, width); {
	case room >= leastBeside && len(boxes) <= height:
		return besideDice(boxes, words(nil, room).Fit(height))
	case room >= 0 && len(boxes)+leastBelow <= height:
		return append(boxes, words(nil, width).Fit(height-len(boxes))...)
	default:
		return words(dice.Inline(), width).Fit(height)
	}
}

const (
	mostBoxedThrows = 12
	linesForPips    = 10
	// A result's words need so many columns beside the dice, or else so many lines below them.
	leastBeside, leastBelow = 40, 5
	gapAfterDice            = 2
)

func roomBeside(boxes []canvas.Text, width int) int { return width - boxes[1].Width() - gapAfterDice }

func besideDice(boxes, words []canvas.Text) []canvas.Text {
	return canvas.SideBySide(boxes, boxes[1].Width()+gapAfterDice, words)
}

func deedOf(story view.Story) canvas.Text {
	deed := canvas.From(story.Deed)
	if head, found := strings.CutSuffix(deed.String(), string(story.Position)); found && story.Position != "" {
		deed = canvas.Say(canvas.Plain, head).Then(widget.Position(story.Position, string(story.Position)))
	}
	return canvas.Join(" ", canvas.Say(canvas.Bold, story.Who).Clip(16), deed)
}

func resultWords(story view.Story, inlineDice canvas.Text, width, height int) (stack widget.Stack) {
	ink := canvas.InkOf(story.Tone) | canvas.Bold
	verdict := canvas.Say(ink, strings.ToUpper(story.Verdict))
	if story.Outcome == roller.Critical {
		verdict = canvas.Say(canvas.Critical|canvas.Bold|canvas.Reverse, " "+verdict.String()+" ")
	}
	var after []canvas.Text
	for _, who := range story.Traumas {
		after = append(after, canvas.Say(canvas.Alarm, story.Words.Sayf(" %s takes TRAUMA ", who)))
	}
	if story.Stress != nil && slices.Contains(story.Traumas, tracker.Name(story.Who)) {
		after = append(after, canvas.Say(canvas.Bad, "Out of the action"))
	}
	for _, text := range story.After {
		after = append(after, canvas.From(text))
	}
	after = append(after, canvas.From(story.Note))

	// The stress joins the headline if that costs no line.
	deed := deedOf(story)
	headline := canvas.Flow(width, "  ", inlineDice, verdict, deed)
	if len(headline) >= height {
		deed = canvas.Join(" ", canvas.Say(canvas.Bold, story.Who).Clip(16), canvas.Say(canvas.Plain, story.Subject))
		headline = canvas.Flow(width, "  ", inlineDice, verdict, deed)
	}
	if joined := canvas.Flow(width, "  ", inlineDice, verdict, deed, stressOf(story)); len(joined) == len(headline) {
		headline = joined
	} else {
		after = slices.Insert(after, 0, stressOf(story))
	}
	stack.Add(widget.Vital, headline...)

	before := canvas.Say(canvas.Faint, "Before: "+story.Before().String())
	briefly := canvas.Say(canvas.Faint, "Before: "+story.BeforeShort)
	if height <= len(headline)+1 {
		stack.Add(widget.Major, canvas.Flow(width, "  ", append(after, briefly)...)...)
		return stack
	}
	stack.Add(widget.Detail, canvas.Say(canvas.Plain, story.Meaning).Wrap(width)...)
	stack.Add(widget.Major, canvas.Flow(width, "  ", after...)...)
	stack.Add(widget.Useful, canvas.FirstThatFits(width, before, briefly))
	return stack
}

func stressOf(story view.Story) canvas.Text {
	if story.Stress == nil {
		return nil
	}
	return canvas.Say(canvas.Plain, story.Words.Say("stress ")).Then(canvas.From(story.Stress)).Or(canvas.Stress)
}

// tumbled returns the same dice in mid-air. The faces only need to look random, and must not give the result away.
func tumbled(dice widget.Dice, frame int, isD20 bool) widget.Dice {
	sides := roller.D6
	if isD20 {
		sides = roller.D20
	}
	faces := roller.Seed("tumble").Roll(frame)
	dice.Throws, dice.Ink = slices.Clone(dice.Throws), canvas.Faint
	for i, throw := range dice.Throws {
		dice.Throws[i] = view.Throw{Owner: throw.Owner}
		for _, face := range faces.Throw(len(throw.Dice), sides) {
			dice.Throws[i].Dice = append(dice.Throws[i].Dice, view.Die{Face: face})
		}
	}
	return dice
}

// Detail tells everything that the log holds about an entry.
func Detail(e tracker.Entry, width int) []canvas.Text {
	var lines []canvas.Text
	if IsRoll(e) {
		lines = result(e, 0, width, 9)
	} else {
		story := view.Tell(e.Event)
		lines = canvas.Flow(width, "  ", canvas.From(story.Sentence()), canvas.From(story.Note))
	}
	var details []canvas.Text
	if e.Undone {
		details = append(details, canvas.Say(canvas.Bold, "undone"))
	}
	for _, detail := range view.Details(e) {
		details = append(details, canvas.Say(canvas.Faint, detail))
	}
	return append(lines, canvas.Flow(width, "  ", details...)...)
}

// ForChat tells an entry as plain text to paste.
func ForChat(e tracker.Entry) string {
	story := view.Tell(e.Event)
	if !story.Rolled() {
		return view.JoinText(" ", story.Sentence(), story.Note).String()
	}
	dice := diceOf(story, e).Inline().String()
	headline := view.Join(" ", story.Who, story.Deed.String()+":", dice, strings.ToUpper(story.Verdict))
	after := view.Join(", ", stressOf(story).String(), view.JoinText(", ", append(story.After, story.Note)...).String())
	return view.Join("\n", headline, story.Meaning, after, "Before: "+story.Before().String())
}
