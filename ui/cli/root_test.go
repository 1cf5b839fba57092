package cli

import "testing"

func TestCommandsAreListedUnderTheirOwnNames(t *testing.T) {
	for _, group := range newApp().commandGroups() {
		for _, c := range group.commands {
			if built := c.build().Name(); built != c.name {
				t.Errorf("%s builds the command %s", c.name, built)
			}
		}
	}
}
