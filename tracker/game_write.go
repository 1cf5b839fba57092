package tracker

import (
	"fmt"
	"strings"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker/internal/tomlfile"
)

// TOML writes the game as a file that [ReadGame] reads.
func (g Game) TOML() string {
	var text strings.Builder
	line := func(key string, value any) { fmt.Fprintf(&text, "%s = %s\n", key, tomlfile.Value(value)) }

	line("name", g.Name)
	line("stress_boxes", g.StressBoxes)
	line("trauma_limit", g.TraumaLimit)
	fmt.Fprintf(&text, "trauma_on = %q  # %s\n", g.TraumaOn,
		`"last-box", or "overflow": only when stress would pass the last box`)
	line("trauma_passes", g.TraumaPasses)
	line("trauma_kills", g.TraumaKills)
	line("words", g.Words)
	line("push_cost", g.PushCost)
	line("no_push", g.NoPush)
	var costs []string
	for reading := roller.Sixes; reading >= 1; reading-- {
		costs = append(costs, fmt.Sprintf("%s = %d", readingKeys()[reading-1], g.ResistCost[reading]))
	}
	fmt.Fprintf(&text, "resist_cost = { %s }\n", strings.Join(costs, ", "))
	line("traumas", g.Conditions)
	line("rolls", g.rolls())
	line("readings", g.FortuneReadings())
	healing := g.Healing
	healing.Segments = healing.segments()
	line("healing", healing)
	line("attribute_xp", g.AttributeXP)
	line("abilities_from", g.AbilitiesFrom)

	writeTable(&text, "counters", g.Counters)
	writeTable(&text, "overindulgence", g.Overindulgence)
	text.WriteString("\n[entanglements]\n")
	for _, column := range g.Entanglements {
		line(fmt.Sprint(column.Heat), column.Results)
	}
	if len(g.Abilities) > 0 {
		writeTable(&text, "abilities", g.Abilities)
	}
	if len(g.Common) > 0 {
		writeTable(&text, "common", g.Common)
	}
	text.WriteString("\n[attributes]\n")
	for _, attribute := range g.Attributes {
		line(tomlfile.Key(attribute.Name), attribute.Actions)
	}
	return text.String()
}

func writeTable[T tableEntry](text *strings.Builder, name string, entries []T) {
	fmt.Fprintf(text, "\n[%s]\n", name)
	for _, entry := range entries {
		fmt.Fprintf(text, "%s = %s\n", tomlfile.Key(entry.entryName()), tomlfile.Value(entry))
	}
}
