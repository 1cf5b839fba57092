// Package report gives what fitd's commands print, as terminal text, JSON and documents.
//
// Odds and the state of a campaign come as an [Answer]. Entries of the log, a
// recap and the reference [Page] have a function for each form.
//
// The package is frozen: it forwards to the code that the commands use, and gains no new names.
package report

import (
	"github.com/fitd-cli/fitd/odds/d20"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/blocks"
	"github.com/fitd-cli/fitd/ui/internal/draft"
	"github.com/fitd-cli/fitd/ui/internal/jsonout"
	"github.com/fitd-cli/fitd/ui/internal/markup"
	"github.com/fitd-cli/fitd/ui/internal/term"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// Notice is what the licence of the Blades in the Dark SRD asks us to show.
const Notice = view.Notice

// JSON is a value for encoding/json. Its keys are promised; its Go type is not.
type JSON any

// The columns that an answer takes. Odds are narrower, to keep each figure near its label.
const (
	textWidth = 80
	oddsWidth = 60
)

// Answer is a reply that can be had as text or as JSON. Only the form that is
// asked for is drawn. The zero value says nothing.
type Answer struct {
	lines func(term.Theme) []string
	json  func() jsonout.Value
	// rolled, which only the odds of a roll have, joins them to its entry.
	rolled func(tracker.Entry) jsonout.Value
}

// Lines returns the answer as text for a terminal of 80 columns.
func (a Answer) Lines(t Theme) []string {
	if a.lines == nil {
		return nil
	}
	return a.lines(t.term())
}

// JSON returns the answer as data.
func (a Answer) JSON() JSON {
	if a.json == nil {
		return nil
	}
	return a.json()
}

// WithEntry returns an entry's JSON, together with all of this answer if it is
// the odds of that roll. The log keeps only some of them.
func (a Answer) WithEntry(e tracker.Entry) JSON {
	if a.rolled == nil {
		return jsonout.Entry(e)
	}
	return a.rolled(e)
}

// MoveOdds answers what any move may bring, over several rolls if rolls is not 0.
func MoveOdds(c tracker.Campaign, move tracker.Move, rolls int) (Answer, error) {
	f, err := view.Foresee(c, move, rolls)
	if err != nil {
		return Answer{}, err
	}
	return Answer{
		lines:  func(t term.Theme) []string { return t.Forecast(f, !c.Blank(), oddsWidth) },
		json:   func() jsonout.Value { return jsonout.Odds(f.Prospect) },
		rolled: func(e tracker.Entry) jsonout.Value { return jsonout.Roll(e, f.Prospect) },
	}, nil
}

// SkipOdds answers what going without vice would cost a character.
func SkipOdds(c tracker.Campaign, who tracker.Name) (Answer, error) {
	skipped, err := c.SkipVice(who) // on our own copy of the campaign
	if err != nil {
		return Answer{}, err
	}
	return Answer{
		lines: func(t term.Theme) []string { return []string{t.Paint(view.Skipping(skipped.Words, skipped.Marks[0]))} },
		json:  func() jsonout.Value { return jsonout.Skip(skipped.Marks[0]) },
	}, nil
}

// CheckOdds answers how a d20 check goes over so many attempts.
func CheckOdds(check d20.Check, attempts int) (Answer, error) {
	o, err := check.Odds(attempts)
	if err != nil {
		return Answer{}, err
	}
	return Answer{
		lines:  func(t term.Theme) []string { return t.D20(view.DescribeD20(check, o), oddsWidth) },
		json:   func() jsonout.Value { return jsonout.D20Odds(check, o) },
		rolled: func(e tracker.Entry) jsonout.Value { return jsonout.D20Roll(e, o) },
	}, nil
}

// ClockOdds answers how a clock fills over so many rolls, and whether it beats a danger clock.
func ClockOdds(words tracker.Words, race tracker.Race, rolls int) (Answer, error) {
	o, err := race.Odds(rolls)
	if err != nil {
		return Answer{}, err
	}
	described := view.DescribeRace(o)
	described.Assumes = words.Say(described.Assumes)
	return Answer{
		lines: func(t term.Theme) []string { return t.Race(described, oddsWidth) },
		json:  func() jsonout.Value { return jsonout.Race(o) },
	}, nil
}

// PlanQuestion is what [Plan] is asked.
type PlanQuestion struct {
	tracker.Contest
	// Clock and DangerClock name the two clocks, and may be empty.
	Clock, DangerClock tracker.Name
	// Facing is the ticks of a consequence that is on the table, or 0 for none.
	Facing int
}

// Plan answers whether to push, or whether to resist, in a race against a danger clock.
func Plan(c tracker.Campaign, question PlanQuestion) (Answer, error) {
	plan, err := draft.Advise(c, view.PlanQuestion(question))
	if err != nil {
		return Answer{}, err
	}
	return Answer{
		lines: func(t term.Theme) []string {
			advice := view.DescribePlan(plan)
			if !c.Blank() {
				advice.Title = string(plan.Best.Sheet.Name) + ": " + advice.Title
			}
			return t.Plan(advice, textWidth)
		},
		json: func() jsonout.Value { return jsonout.Plan(plan) },
	}, nil
}

// Part is as much of a campaign as a [Status] shows.
type Part int

// The parts of a campaign.
const (
	// Everything is the crew, the clocks and the active character's sheet.
	Everything Part = iota
	CrewPart
	ClocksPart
	CountersPart
)

// Status shows part of a named campaign. Its JSON is always the whole.
func Status(name string, c tracker.Campaign, part Part) Answer {
	return Answer{
		lines: func(t term.Theme) []string {
			switch part {
			case CrewPart:
				return t.Crew(c, textWidth)
			case ClocksPart:
				return t.Clocks(c, textWidth)
			case CountersPart:
				return t.Summary(view.Counters(c), textWidth)
			default:
				return t.Status(name, c, textWidth)
			}
		},
		json: func() jsonout.Value { return jsonout.Status(name, c) },
	}
}

// Abilities lists the abilities on a campaign's sheets or, with all, those that its game offers.
func Abilities(c tracker.Campaign, all bool) Answer {
	if all {
		return Answer{
			lines: func(t term.Theme) []string { return t.Summary(view.ListedAbilities(c.Game), textWidth) },
			json:  func() jsonout.Value { return jsonout.ListedAbilities(c.Game) },
		}
	}
	return Answer{
		lines: func(t term.Theme) []string { return t.Summary(view.HeldAbilities(c), textWidth) },
		json:  func() jsonout.Value { return jsonout.HeldAbilities(c) },
	}
}

// StatusJSON returns the sheets and clocks of a campaign.
func StatusJSON(name string, c tracker.Campaign) JSON { return jsonout.Status(name, c) }

// GameJSON returns a game under the keys of its file.
func GameJSON(g tracker.Game) JSON { return jsonout.Game(g) }

// Sentence tells an event in one line, as undo and redo name it.
func (t Theme) Sentence(e tracker.Event) string { return t.term().Paint(view.Sentence(e)) }

// Brief tells an entry in one aligned line, and more only if it needs them.
func (t Theme) Brief(e tracker.Entry, width int) []string { return t.term().Brief(e, width) }

// Result tells the entry that has just happened: large dice if they fit, the
// result, what it means, and the odds that it had. A negative height is no limit.
func (t Theme) Result(e tracker.Entry, width, height int) []string {
	if lines := t.term().Result(e, blocks.Boxed, width); fits(lines, height) {
		return lines
	}
	return firstLines(t.term().Result(e, blocks.Inline, width), height)
}

// fits reports whether lines keep to a height. A negative one is no limit.
func fits(lines []string, height int) bool { return height < 0 || len(lines) <= height }

func firstLines(lines []string, height int) []string {
	if fits(lines, height) {
		return lines
	}
	return lines[:height]
}

// Detail tells everything that the log holds about an entry.
func (t Theme) Detail(e tracker.Entry, width int) []string { return t.term().Detail(e, width) }

// EntryJSON returns an entry of the log.
func EntryJSON(e tracker.Entry) JSON { return jsonout.Entry(e) }

// LogJSON returns entries, oldest first.
func LogJSON(log []tracker.Entry) JSON { return jsonout.Log(log) }

// Recap tells a sitting.
func (t Theme) Recap(r tracker.Recap, width int) []string {
	return t.term().Summary(view.Summarize(r), width)
}

// RecapMarkdown tells a sitting in the Markdown that chat programs share: bold and
// lists. It is for the players, so it leaves out secret clocks.
func RecapMarkdown(r tracker.Recap) string {
	return markup.SummaryMarkdown(view.Summarize(view.WithoutSecrets(r)))
}

// RecapJSON returns the recap of a sitting.
func RecapJSON(r tracker.Recap) JSON { return jsonout.Recap(r) }

// Page is a set of reference tables with the same columns.
type Page struct{ page view.Page }

// Reference works out the printable page for a game and a number of stress boxes.
func Reference(game tracker.Game, boxes tracker.Stress) (Page, error) {
	page, err := view.Reference(game, boxes)
	return Page{page}, err
}

// D20Reference tabulates success for targets 2 to 20, within each of the
// numbers of attempts. The check's own target is ignored.
func D20Reference(check d20.Check, attempts []int) (Page, error) {
	page, err := view.D20Reference(check, attempts)
	return Page{page}, err
}

// Page draws the tables to fit 80 columns.
func (t Theme) Page(p Page) []string { return t.term().Page(p.page, textWidth) }

// Markdown writes the page as pipe tables.
func (p Page) Markdown() string { return markup.PageMarkdown(p.page) }

// CSV writes the page as one sheet, in which no cell can be a formula.
func (p Page) CSV() (string, error) { return markup.PageCSV(p.page) }

// HTML writes the page as one self-contained file, made to be printed.
func (p Page) HTML() string { return markup.PageHTML(p.page) }

// JSON returns the page's tables with exact cells.
func (p Page) JSON() JSON { return jsonout.Page(p.page) }
