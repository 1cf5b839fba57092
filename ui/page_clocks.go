package ui

import (
	"errors"
	"strconv"
	"strings"

	"github.com/fitd-cli/fitd/tracker"
)

func (m *model) openClockList() error {
	m.page = &formPage{
		title:  func() string { return "Clocks" },
		hint:   "←→ tick  n new  x remove",
		groups: func() []group { return []group{{fields: m.clockListFields()}} },
	}
	if len(m.campaign.Clocks) == 0 {
		return m.askClock()
	}
	return nil
}

func (m *model) clockListFields() []field {
	var fields []field
	for _, clock := range m.campaign.Clocks {
		tick := func(by int) error {
			if by < 0 && clock.Filled == 0 || by > 0 && clock.Left() == 0 {
				return errors.New("the clock goes no further that way")
			}
			return m.save("", func(c *tracker.Campaign) (tracker.Event, error) { return c.TickClock(clock.Name, by) })
		}
		fields = append(fields, field{
			label: string(clock.Name), value: m.theme.Clock(clock), change: tick, add: tick, set: tick,
			remove: func() error {
				return m.save("", func(c *tracker.Campaign) (tracker.Event, error) { return c.RemoveClock(clock.Name) })
			},
		})
	}
	return append(fields, field{key: "n", label: "New clock", press: m.askClock})
}

func (m *model) askClock() error {
	m.ask("Clock", "Its name, then its segments, like: Vault 6", "", func(text string) error {
		at := strings.LastIndex(text, " ")
		segments, err := strconv.Atoi(text[at+1:])
		if at < 0 || err != nil {
			return errors.New("end with the number of segments, like: Vault 6")
		}
		return m.save("", func(c *tracker.Campaign) (tracker.Event, error) { return c.AddClock(text[:at], segments) })
	})
	return nil
}
