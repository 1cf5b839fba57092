package phone

import (
	"slices"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/host/internal/board"
	"github.com/fitd-cli/fitd/ui/internal/draft"
	"github.com/fitd-cli/fitd/ui/internal/play"
	"github.com/fitd-cli/fitd/ui/words"
)

// rollPanel is the open form: its fields above, and its odds or its result by the thumb.
type rollPanel struct {
	Form  draft.FormID `json:"form"`
	Forms []control    `json:"forms"`
	// Title is for a form that does not start with the traits to roll.
	Title string `json:"title,omitempty"`
	Guide string `json:"guide,omitempty"`
	// Traits are the actions or the attributes, under their headings.
	Traits   []section `json:"traits,omitempty"`
	Controls []control `json:"controls,omitempty"`
	// Tucked wait under "More options".
	Tucked     []control    `json:"tucked,omitempty"`
	Comparison *grid        `json:"comparison,omitempty"`
	Notes      []board.Text `json:"notes,omitempty"`
	Rule       string       `json:"rule,omitempty"`

	// Result takes the place of Odds, until the player moves on.
	Odds    *odds       `json:"odds,omitempty"`
	Result  *board.Roll `json:"result,omitempty"`
	Buttons []control   `json:"buttons,omitempty"`
}

// odds is the answer to the form, which stays in view.
type odds struct {
	WhatIf  string   `json:"what_if,omitempty"`
	Refusal string   `json:"refusal,omitempty"`
	Alarms  []string `json:"alarms,omitempty"`
	Warning string   `json:"warning,omitempty"`
	Bars    []bar    `json:"bars,omitempty"`
	Figures []figure `json:"figures,omitempty"`
}

type bar struct {
	Label   string         `json:"label,omitempty"`
	Chances []board.Chance `json:"chances"`
}

type figure struct {
	Label board.Text `json:"label"`
	Value board.Text `json:"value"`
}

// grid is a table of figures. The first cell of a row names it.
type grid struct {
	Headings []string `json:"headings"`
	Rows     []row    `json:"rows"`
}

type row struct {
	Cells    []board.Text `json:"cells"`
	IsChosen bool         `json:"chosen,omitempty"`
}

func (p *Phone) rollPanel(marks draft.Form) *rollPanel {
	s, form := p.session.State(), p.session.Form()
	panel := &rollPanel{
		Form: form.ID, Forms: formControls(s, form.ID), Title: form.Title, Guide: form.Guide,
		Comparison: comparisonOf(form.Forecast.Comparison), Notes: notesOf(form.Forecast), Rule: draft.Rule(s, form.ID),
	}
	panel.addFields(form, p.keptTucked)

	at := p.resultPlace()
	if at < 0 {
		panel.Odds, panel.Buttons = oddsOf(form), commitButtons(form)
		return panel
	}
	result := s.Log[at]
	panel.Result = new(board.RollOf(result, s.Log[at+1:]))
	if (draft.LeftConsequence(s, result) || len(s.Character.Dealt) > 0) && form.ID != draft.ResistForm {
		panel.Buttons = append(panel.Buttons, controlFor(marks, draft.Consequence).reading(p.resistLabel()).main())
	}
	if raise, canRaise := form.Field(draft.Raise); canRaise {
		panel.Buttons = append(panel.Buttons, controlOf(form, raise))
	}
	done := button("Done", play.Intent{Verb: play.Back})
	done.IsMain = panel.Buttons == nil
	panel.Buttons = append(panel.Buttons, done)
	return panel
}

// resultPlace returns where the result on show is in the log, or -1 if there is none, or it has been undone.
func (p *Phone) resultPlace() int {
	return slices.IndexFunc(p.session.State().Log, func(e tracker.Entry) bool { return e.ID == p.result && words.Withdrawn(e) == "" })
}

// formControls lists the forms that the campaign uses, and any other that is open.
func formControls(s draft.State, open draft.FormID) []control {
	forms := draft.FormsInUse(s)
	if !slices.Contains(forms, open) {
		forms = append(forms, open)
	}
	var controls []control
	for _, id := range forms {
		c := button(draft.Name(s, id), play.Intent{Verb: play.Open, Form: id})
		if c.IsOn = id == open; c.IsOn {
			c.Tap = going(rollView)
		}
		controls = append(controls, c)
	}
	return controls
}

func (panel *rollPanel) addFields(form draft.Form, keptTucked []draft.FieldID) {
	var harm []control
	for _, field := range form.Fields {
		switch {
		case field.ID == draft.Trait && !field.Tucked, field.ID == draft.Attribute && !field.Tucked:
			// The option for no trait is left to the number of dice.
			field.Options = slices.DeleteFunc(slices.Clone(field.Options), func(o draft.Option) bool { return o.Value == "" })
			panel.Traits = optionsOf(field, setting(form, field.ID, ""))
			if field.ID == draft.Trait {
				panel.Title = ""
			}
		case isTucked(form, field), slices.Contains(keptTucked, field.ID):
			panel.Tucked = append(panel.Tucked, controlOf(form, field))
		case field.ID.Family() == draft.HarmRow:
			harm = append(harm, controlOf(form, field))
		default:
			panel.Controls = append(panel.Controls, controlOf(form, field))
		}
	}
	// The odds warn of harm that is not counted, so its boxes go in the second row, which is in view with them.
	panel.Controls = slices.Insert(panel.Controls, min(2, len(panel.Controls)), harm...)
}

// isTucked also tucks a field that refines another, unless it is the helper, or the dice of someone who has picked no trait.
func isTucked(form draft.Form, field draft.Field) bool {
	refined, _ := form.Field(field.Of)
	isBarePool := field.ID == draft.Pool && refined.Value == ""
	return field.Tucked || field.Of != "" && field.ID != draft.Helper && !isBarePool
}

func commitButtons(form draft.Form) []control {
	switch {
	case form.WhatIf != "":
		return []control{button("Back to the real odds", play.Intent{Verb: play.Back}).main()}
	case form.Verb == "":
		return nil
	case form.RealDice == "":
		// A box or a list on the form may have the same words, as "Take it" and "Train" do.
		return []control{button(words.Title(form.Verb)+" now", play.Intent{Verb: play.Commit, Seen: form.Seen}).main()}
	}
	roll := button(words.Title(form.Verb), play.Intent{Verb: play.Commit, Seen: form.Seen}).main()
	if form.ID != draft.GroupForm {
		roll = roll.reading(words.Join(" ", words.Title(form.Verb), form.Forecast.Pool))
	}
	if stakes := form.Forecast.Stakes; stakes.Position != "" {
		roll.Detail = words.StakesText(stakes).String()
	}
	return []control{button("Real dice", play.Intent{Verb: play.Commit, Seen: form.Seen, RealDice: true}), roll}
}

func oddsOf(form draft.Form) *odds {
	f := form.Forecast
	o := &odds{WhatIf: form.WhatIf, Refusal: form.Refusal, Alarms: f.Alarms, Warning: words.Warnings(f.Warnings)}
	if f.Chances != nil && f.Parts == nil {
		o.Bars = []bar{{Chances: board.BarOf(f.Chances)}}
	}
	for _, part := range f.Parts {
		o.Bars = append(o.Bars, bar{part.Label, board.BarOf(part.Grades)})
	}
	for _, choice := range f.Comparison.Rows {
		for i, value := range choice.Figures {
			if choice.Chosen {
				o.Figures = append(o.Figures, figure{plain(f.Comparison.Headings[i].Long), board.TextOf(value)})
			}
		}
	}
	for _, fact := range f.Facts {
		if mustBeSeen(fact) {
			o.Figures = append(o.Figures, figure{board.TextOf(fact.Label), board.TextOf(fact.Figure)})
		}
	}
	return o
}

// mustBeSeen picks out the facts that stay in view: the vital ones, and any that warns, as of harm that is not counted.
func mustBeSeen(fact words.Fact) bool {
	return fact.Weight == words.Vital || len(fact.Label) > 0 && fact.Label[0].Tone == words.Bad
}

// notesOf has all that the forecast says and that [oddsOf] leaves out.
func notesOf(f draft.Forecast) []board.Text {
	var notes []board.Text
	if f.Sources != "" {
		notes = append(notes, board.TextOf(words.Say(words.Strong, f.Pool).Add(words.Faint, ": "+f.Sources)))
	}
	for _, fact := range f.Facts {
		if !mustBeSeen(fact) {
			notes = append(notes, board.TextOf(words.JoinText(" ", fact.Label, fact.Figure)))
		}
	}
	return notes
}

func comparisonOf(c draft.Comparison) *grid {
	if c.Rows == nil {
		return nil
	}
	g := &grid{Headings: []string{""}}
	for _, heading := range c.Headings {
		g.Headings = append(g.Headings, heading.Long)
	}
	for _, choice := range c.Rows {
		label := words.JoinText(" ", words.Say(words.Plain, choice.Label), words.Say(words.Good, choice.Remark))
		r := row{Cells: []board.Text{board.TextOf(label)}, IsChosen: choice.Chosen}
		for _, value := range choice.Figures {
			r.Cells = append(r.Cells, board.TextOf(value))
		}
		g.Rows = append(g.Rows, r)
	}
	return g
}
