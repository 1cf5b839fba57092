// Baretea is the yardstick for key-to-screen time: it counts keys, and no more.
package main

import (
	"fmt"
	"log"

	tea "charm.land/bubbletea/v2"
)

type counter int

func (counter) Init() tea.Cmd { return nil }

func (c counter) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if _, pressed := msg.(tea.KeyPressMsg); pressed {
		c++
	}
	return c, nil
}

func (c counter) View() tea.View {
	view := tea.NewView(fmt.Sprintf("%d keys", c))
	view.AltScreen = true
	return view
}

func main() {
	if _, err := tea.NewProgram(counter(0)).Run(); err != nil {
		log.Fatal(err)
	}
}
