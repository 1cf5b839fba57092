package tracker

import (
	"cmp"
	"slices"
	"strings"

	"github.com/fitd-cli/fitd/tracker/internal/names"
)

// tidy gives each reference in a file the spelling of what it refers to, so
// that letter case makes no difference. What refers to nothing is left for the checks.
func (g *Game) tidy() {
	for i := range g.Counters {
		counter := &g.Counters[i]
		counter.Carry, counter.ResetTo = asKeyword(counter.Carry), asKeyword(counter.ResetTo)
		counter.ResetAt = asKeyword(counter.ResetAt)
		g.tidyTags(counter.EarnOn)
	}
	for i := range g.Overindulgence {
		g.Overindulgence[i].Counter = asKeyword(g.Overindulgence[i].Counter)
	}
	for _, abilities := range [][]Ability{g.Abilities, g.Common} {
		for i := range abilities {
			abilities[i].Spends = asKeyword(abilities[i].Spends)
			g.tidyTags(abilities[i].On)
		}
	}
	g.Healing.Action = spelledAs(g.Healing.Action, g.Actions())
	if g.TraumaKills {
		g.Words.Retires, g.Words.Retired = cmp.Or(g.Words.Retires, "dies"), cmp.Or(g.Words.Retired, "dead")
	}
}

// asKeyword spells a word that players type in commands, such as a counter's name.
func asKeyword[T ~string](word T) T { return T(strings.ToLower(string(word))) }

// spelledAs returns the choice that differs from a word only in letter case, or else the word.
func spelledAs[T ~string](word T, choices []T) T {
	if slices.Contains(choices, word) {
		return word
	}
	for _, choice := range choices {
		if names.Fold(string(choice)) == names.Fold(string(word)) {
			return choice
		}
	}
	return word
}

func (g Game) tidyTags(tags []RollTag) {
	known := g.knownTags()
	for i, tag := range tags {
		if known.has(tag) {
			tags[i] = spelledAs(tag, known)
			continue
		}
		words := mapped(strings.Split(string(tag), "+"), func(word string) string {
			return string(spelledAs(RollTag(strings.TrimSpace(word)), known))
		})
		tags[i] = RollTag(strings.Join(words, "+"))
	}
}

// dropLostReadings leaves out the readings that a file takes over from Blades,
// if it has done away with the counter that they are about.
func (g *Game) dropLostReadings() {
	about := map[FortuneReading]Name{Heat: HeatCounter, Entanglement: WantedCounter, Incarceration: WantedCounter}
	g.Readings = slices.DeleteFunc(g.Readings, func(reading FortuneReading) bool {
		name, needsOne := about[reading]
		_, found := g.counter(name)
		return needsOne && !found
	})
}

// dropLostOverindulgence keeps the choices that a file takes over from Blades from
// promising a counter or an entanglement that the file has done away with.
func (g *Game) dropLostOverindulgence() {
	for i, choice := range g.Overindulgence {
		_, found := g.counter(choice.Counter)
		if choice.Counter != "" && !found || choice.Entangles && !g.hasEntanglements() {
			g.Overindulgence[i] = Overindulgence{Name: choice.Name}
		}
	}
}
