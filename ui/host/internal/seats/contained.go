package seats

import (
	"fmt"
	"runtime/debug"
	"sync/atomic"

	tea "charm.land/bubbletea/v2"
)

// contained is a screen whose panic ends only its own program. Bubble Tea
// would catch it too, but would print the stack over the host's screen.
type contained struct {
	build func() tea.Model
	stop  func()

	model tea.Model
	// view is the last that was drawn, which knows the modes that the terminal must be taken out of.
	view tea.View
	bug  atomic.Pointer[string]
}

// catch must be deferred.
func (c *contained) catch() {
	if bug := recover(); bug != nil {
		c.bug.CompareAndSwap(nil, new(fmt.Sprintf("%v\n%s", bug, debug.Stack())))
		c.stop()
	}
}

func (c *contained) Init() tea.Cmd {
	defer c.catch()
	c.model = c.build()
	return c.contain(c.model.Init())
}

func (c *contained) Update(msg tea.Msg) (self tea.Model, cmd tea.Cmd) {
	self = c
	defer c.catch()
	if c.bug.Load() == nil {
		c.model, cmd = c.model.Update(msg)
	}
	return c, c.contain(cmd)
}

func (c *contained) View() (view tea.View) {
	view = c.view
	defer c.catch()
	if c.bug.Load() == nil {
		c.view = c.model.View()
	}
	return c.view
}

func (c *contained) contain(cmd tea.Cmd) tea.Cmd {
	if cmd == nil {
		return nil
	}
	return func() tea.Msg {
		defer c.catch()
		msg := cmd()
		if batch, isBatch := msg.(tea.BatchMsg); isBatch {
			for i := range batch {
				batch[i] = c.contain(batch[i])
			}
		}
		return msg
	}
}
