package seats

import (
	"fmt"
	"runtime/debug"
	"sync/atomic"

	tea "charm.land/bubbletea/v2"
)

// recovering wraps a screen so that a panic ends only its own seat. Bubble Tea
// would recover too, but would print the stack over the host's screen.
type recovering struct {
	build func() tea.Model
	stop  func()

	model tea.Model
	// view is the last one drawn. After a panic, Bubble Tea needs it to restore the terminal.
	view tea.View
	bug  atomic.Pointer[string]
}

// try runs some of the screen's code, unless it has already panicked.
func (r *recovering) try(run func()) {
	defer func() {
		if bug := recover(); bug != nil {
			r.bug.CompareAndSwap(nil, new(fmt.Sprintf("%v\n%s", bug, debug.Stack())))
			r.stop()
		}
	}()
	if r.bug.Load() == nil {
		run()
	}
}

func (r *recovering) Init() (cmd tea.Cmd) {
	r.try(func() {
		r.model = r.build()
		cmd = r.model.Init()
	})
	return r.wrap(cmd)
}

func (r *recovering) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmd tea.Cmd
	r.try(func() { r.model, cmd = r.model.Update(msg) })
	return r, r.wrap(cmd)
}

func (r *recovering) View() tea.View {
	r.try(func() { r.view = withPlainKeys(r.model.View()) })
	return r.view
}

// wrap returns a command that recovers, as do those that it batches.
func (r *recovering) wrap(cmd tea.Cmd) tea.Cmd {
	if cmd == nil {
		return nil
	}
	return func() (msg tea.Msg) {
		r.try(func() { msg = cmd() })
		if batch, isBatch := msg.(tea.BatchMsg); isBatch {
			for i := range batch {
				batch[i] = r.wrap(batch[i])
			}
		}
		return msg
	}
}
