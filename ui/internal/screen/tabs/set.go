// Package tabs holds one tab for each kind of roll or question. Each owns its
// draft, turns it into a move on every refresh, and shows that move's odds.
package tabs

import (
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// Tab is one kind of roll or question.
type Tab interface {
	pane.Pane
	Name() string
	// Rule explains the tab on the help page.
	Rule() string
	// Rolls lists the kinds of roll that the tab is for. It is offered if the
	// game has one of them, or if it lists none.
	Rolls() []tracker.Kind
	// Pending is the stress that enter would surely cost.
	Pending() []tracker.Mark
	// reset drops what belonged to the last roller.
	reset()
	endTyping()
}

// Set is all the tabs, and which is showing.
type Set struct {
	screen  pane.Screen
	all     []Tab
	current Tab
	// returnTo is where to go once a roll is made, if its tab was opened for just that.
	returnTo Tab
	roller   tracker.ID

	approach approach
	action   *actionTab
	resist   *resistTab
	fortune  *fortuneTab
	downtime *downtimeTab
	clocks   *clocksTab
}

// New returns the tabs of a screen. A new kind of roll adds its tab to this list.
func New(screen pane.Screen) *Set {
	s := &Set{screen: screen, approach: newApproach()}
	base := panel{screen: screen, set: s}
	s.action, s.resist = newActionTab(base), newResistTab(base)
	s.fortune, s.downtime, s.clocks = newFortuneTab(base), newDowntimeTab(base), newClocksTab(base)
	s.all = []Tab{
		s.action, newThreatTab(base), s.resist, newGroupTab(base),
		s.fortune, s.downtime, s.clocks, newD20Tab(base), newTablesTab(base),
	}
	s.current = s.all[0]
	return s
}

// Offered lists the tabs that the campaign's game has.
func (s *Set) Offered() []Tab {
	game := &s.screen.Table().Campaign.Game
	return slices.DeleteFunc(slices.Clone(s.all), func(tab Tab) bool {
		return len(tab.Rolls()) > 0 && !slices.ContainsFunc(tab.Rolls(), game.Has)
	})
}

// Current returns the tab that is showing.
func (s *Set) Current() Tab { return s.current }

// Refresh follows the table: a new roller starts afresh, and the open tab works out its odds.
func (s *Set) Refresh() {
	table := s.screen.Table()
	if table.Character.ID != s.roller {
		if s.approach.isChanged() {
			s.screen.Say("A new roller starts afresh: check the position, the effect and the clock.")
		}
		s.roller = table.Character.ID
		s.approach.reset()
		for _, tab := range s.all {
			tab.reset()
		}
	}
	if offered := s.Offered(); !slices.Contains(offered, s.current) {
		s.current = offered[0]
	}
	s.approach.follow(table)
	s.current.Refresh()
}

// Show opens a tab.
func (s *Set) Show(tab Tab) {
	if s.current == s.resist && tab != s.resist {
		s.resist.reset() // its draft was for one consequence
	}
	s.current, s.returnTo = tab, nil
}

// visit opens a tab for one roll, and comes back afterwards.
func (s *Set) visit(tab Tab) {
	from := s.current
	if from != tab {
		s.Show(tab)
		s.returnTo = from
	}
}

// finishVisit goes back to where a visit began, so that a second enter is no second roll.
func (s *Set) finishVisit() {
	if s.returnTo != nil {
		s.Show(s.returnTo)
	}
}

// IsVisiting reports whether the tab was opened for one errand, which esc would end.
func (s *Set) IsVisiting() bool { return s.returnTo != nil }

// IsFacing reports whether the consequence step is showing.
func (s *Set) IsFacing() bool { return s.current == s.resist }

// EndTyping makes the next digit start a new number.
func (s *Set) EndTyping() { s.current.endTyping() }

// Step opens the next tab, or the one before.
func (s *Set) Step(by int) { s.Show(widget.Cycle(s.Offered(), s.current, by)) }

// Back ends a visit, or else goes to the first tab.
func (s *Set) Back() {
	if s.returnTo != nil {
		s.finishVisit()
		return
	}
	s.showFirst()
}

// showFirst opens the tab for the game's main roll.
func (s *Set) showFirst() { s.Show(s.Offered()[0]) }

// SheetAdded lets a new character's best action take over from a bare pool.
func (s *Set) SheetAdded() { s.approach.chosen = s.approach.base.Trait != "" }

// Commands lists what the finder offers from every tab.
func (s *Set) Commands() []pane.Choice {
	var commands []pane.Choice
	add := func(label string, run func() error) {
		commands = append(commands, pane.Choice{Label: label, Run: run})
	}
	for _, tab := range s.Offered() {
		add(tab.Name()+" tab", pane.Always(func() { s.Show(tab) }))
	}
	table := s.screen.Table()
	game := table.Campaign.Game
	if !table.IsGuest {
		add("Start a score", s.downtime.startScore)
		add("Start downtime", s.downtime.startDowntime)
	}
	add("Raise the downtime roll with coin", s.downtime.raise)
	add("New clock", func() error { return s.clocks.askNew(false) })
	add("New danger clock", func() error { return s.clocks.askNew(true) })
	if game.Has(tracker.ViceRoll) {
		add("Vice roll", pane.Always(func() { s.downtime.open(viceActivity) }))
	}
	if game.Has(tracker.FortuneRoll) {
		for _, reading := range game.FortuneReadings() {
			add(view.ReadingName(reading)+" roll", func() error { return s.fortune.open(reading, 0) })
		}
	}
	for _, action := range game.Actions() {
		add(fmt.Sprint("Roll ", action), pane.Always(func() {
			s.approach.setBase(tracker.Base{Trait: action})
			s.showFirst()
		}))
	}
	for _, clock := range table.Campaign.Clocks {
		add(fmt.Sprint("Tick ", clock.Name), func() error { return s.clocks.tick(clock, 1) })
	}
	return commands
}
