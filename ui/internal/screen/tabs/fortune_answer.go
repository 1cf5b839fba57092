package tabs

import (
	"slices"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// runQuestion asks how soon a project is finished, or harm healed.
type runQuestion struct {
	version int
	move    tracker.Move
}

type runAnswer struct {
	tracker.Run
	err error
}

func (d *fortuneDraft) showAnswer(p *panel, f view.Forecast, fortune tracker.Fortune) {
	const rolls = 4
	table, move := p.table(), d.move
	var run *runAnswer
	if fortune.Clock != "" || d.reading == tracker.Recovery && len(table.Character.Harm) > 0 {
		c := table.Campaign
		run = d.run.answer(p.screen, runQuestion{table.Version, move}, func() (answer runAnswer) {
			answer.Run, answer.err = c.Repeat(move, rolls)
			return answer
		})
	}
	if d.reading == tracker.Entanglement {
		// A high roll is no better for the crew.
		f.Headline = nil
		for i := range f.Outcomes {
			f.Outcomes[i].Tone = view.Stress
		}
	}
	hasNoHarm := d.reading == tracker.Recovery && len(table.Character.Harm) == 0
	p.answer = func(r room) (stack widget.Stack) {
		addChances(&stack, f.Outcomes, r, 1)
		stack.Space()
		if hasNoHarm {
			stack.Add(widget.Major, indented(canvas.Say(canvas.Faint, doer(f.Sheet.Name, "has no harm to heal."))))
		}
		if run != nil && run.err == nil {
			addFinishing(&stack, run.Run, r)
		}
		if f.Headline != nil {
			stack.Add(widget.Detail, indented(canvas.From(f.Headline)))
		}
		addFacts(&stack, slices.DeleteFunc(slices.Clone(f.Facts), isSaidByTheForm), r.width)
		addSources(&stack, f, r)
		return stack
	}
}

func addFinishing(stack *widget.Stack, run tracker.Run, r room) {
	label, chances := "Finished in 1, 2, 3, 4 rolls:", run.Filled
	if run.Healed != nil {
		label, chances = "Healed in 1, 2, 3, 4 rolls:", run.Healed
	}
	var figures []string
	for _, chance := range chances {
		figures = append(figures, view.Percent(chance))
	}
	row := canvas.Say(canvas.Plain, view.Join(" ", figures...))
	lines := canvas.Flow(r.width-1, " ", canvas.Say(canvas.Faint, label), row)
	stack.Add(widget.Major, canvas.Indent(1, lines)...)
}
