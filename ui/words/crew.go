package words

import (
	"slices"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/plan"
)

// CrewLabels names each way: "Silas alone", "Vey leads everyone".
func CrewLabels(ways []plan.CrewWay) []string {
	crew := 0
	var labels []string
	for _, way := range ways {
		if way.Way == plan.Alone {
			crew++ // these come first
		}
		labels = append(labels, crewLabel(way, crew))
	}
	return labels
}

func crewLabel(w plan.CrewWay, crew int) string {
	who := string(w.Character)
	switch {
	case w.Way == plan.Alone:
		return who + " alone"
	case w.Way == plan.Pushed:
		return who + " pushes"
	case w.Way == plan.Assisted:
		return string(w.Helper) + " assists " + who
	case len(w.Members) == crew && crew > 2:
		return who + " leads everyone"
	}
	followers := slices.DeleteFunc(slices.Clone(w.Members), func(name tracker.Name) bool { return name == w.Character })
	last := len(followers) - 1
	return who + " leads " + Join(" and ", Join(", ", followers[:last]...), string(followers[last]))
}
