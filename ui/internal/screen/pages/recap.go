package pages

import (
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/markup"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// OpenRecap shows the recap of the latest sitting.
func OpenRecap(screen pane.Screen) error {
	return screen.ReadLog(0, func(log []tracker.Entry) {
		recap := tracker.Recount(log)
		copyIt := pane.Always(func() {
			screen.Copy("the recap", markup.SummaryMarkdown(view.Summarize(view.WithoutSecrets(recap))))
		})
		page := summaryPage("Recap", view.Summarize(recap))
		page.Extra = []pane.Binding{pane.Bind("", copyIt, "y").WithHint("copy")}
		page.Open(screen)
	})
}
