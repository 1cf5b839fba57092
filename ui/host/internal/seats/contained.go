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

// try runs some of the screen's code, unless it has already panicked.
func (c *contained) try(run func()) {
	defer func() {
		if bug := recover(); bug != nil {
			c.bug.CompareAndSwap(nil, new(fmt.Sprintf("%v\n%s", bug, debug.Stack())))
			c.stop()
		}
	}()
	if c.bug.Load() == nil {
		run()
	}
}

func (c *contained) Init() (cmd tea.Cmd) {
	c.try(func() {
		c.model = c.build()
		cmd = c.model.Init()
	})
	return c.contain(cmd)
}

func (c *contained) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmd tea.Cmd
	c.try(func() { c.model, cmd = c.model.Update(msg) })
	return c, c.contain(cmd)
}

func (c *contained) View() tea.View {
	c.try(func() { c.view = withPlainKeys(c.model.View()) })
	return c.view
}

func (c *contained) contain(cmd tea.Cmd) tea.Cmd {
	if cmd == nil {
		return nil
	}
	return func() (msg tea.Msg) {
		c.try(func() { msg = cmd() })
		if batch, isBatch := msg.(tea.BatchMsg); isBatch {
			for i := range batch {
				batch[i] = c.contain(batch[i])
			}
		}
		return msg
	}
}
