package tracker

import "slices"

// Clock is a named progress or danger clock.
type Clock struct {
	Name     Name `json:"name"`
	Filled   int  `json:"filled"`
	Segments int  `json:"segments"`
	ID       ID   `json:"-"`
}

// Tick is what an event did to a clock. The healing clock has no name.
type Tick struct {
	Clock    Name `json:"clock,omitzero"`
	Ticks    int  `json:"ticks"`
	Before   int  `json:"before"`
	After    int  `json:"after"`
	Segments int  `json:"segments"`
	// Healed is how many times the healing clock filled.
	Healed int `json:"healed,omitzero"`
}

// Left returns the number of empty segments.
func (k Clock) Left() int { return k.Segments - k.Filled }

func (k Clock) validate() error {
	return first(within("clock segments", k.Segments, 1, MaxSegments), within("filled segments", k.Filled, 0, k.Segments))
}

func (k Clock) tick(ticks int) Tick {
	return Tick{Clock: k.Name, Ticks: ticks, Before: k.Filled, After: min(max(k.Filled+ticks, 0), k.Segments), Segments: k.Segments}
}

// ClockNames lists the clocks' names.
func (c Campaign) ClockNames() []Name { return each(c.Clocks, func(k Clock) Name { return k.Name }) }

// Clock finds a clock.
func (c Campaign) Clock(name Name) (Clock, error) {
	names := c.ClockNames()
	name, err := Match("clock", name, names)
	if err != nil {
		return Clock{}, err
	}
	return c.Clocks[slices.Index(names, name)], nil
}

// AddClock adds an empty clock.
func (c *Campaign) AddClock(text string, segments int) (Event, error) {
	name, err := ParseName(text)
	clock := Clock{Name: name, Segments: segments}
	if err := first(err, clock.validate()); err != nil {
		return Event{}, err
	}
	next := *c
	next.Clocks = extend(c.Clocks, clock)
	return c.become(next, Event{Kind: ClockAdded, Tick: clock.tick(0)})
}

// TickClock fills segments, or empties them if ticks is negative.
func (c *Campaign) TickClock(name Name, ticks int) (Event, error) {
	clock, err := c.Clock(name)
	if err := first(err, within("ticks", ticks, -maxChange, maxChange)); err != nil {
		return Event{}, err
	}
	return Event{Kind: ClockTicked, Tick: c.advance(clock, ticks)}, nil
}

func (c *Campaign) advance(clock Clock, ticks int) Tick {
	tick := clock.tick(ticks)
	clock.Filled = tick.After
	c.Clocks = replace(c.Clocks, slices.Index(c.ClockNames(), clock.Name), clock)
	return tick
}

// RemoveClock removes a clock.
func (c *Campaign) RemoveClock(name Name) (Event, error) {
	clock, err := c.Clock(name)
	if err != nil {
		return Event{}, err
	}
	c.Clocks = replace(c.Clocks, slices.Index(c.Clocks, clock))
	return Event{Kind: ClockRemoved, Tick: clock.tick(0)}, nil
}
