package cli

import (
	"slices"

	"github.com/fitd-cli/fitd/tracker"
)

// wordCandidates has what could be the first word after each command.
func (a *app) wordCandidates() map[string]candidates {
	characters, clocks := fromSheets(a, tracker.Campaign.Names), fromSheets(a, tracker.Campaign.ClockNames)
	after := map[string]candidates{
		"odds":             fromGame(a, tracker.Game.Actions),
		"odds clock":       clocks,
		"plan":             clocks,
		"trauma":           fromGame(a, func(g tracker.Game) []tracker.Name { return g.Conditions }),
		"armor":            fixed(tracker.Armors()),
		"ability add":      fromGame(a, listedAbilities),
		"ability remove":   fromSheets(a, removableAbilities),
		"dismiss":          fromSheets(a, setters),
		"count":            fromSheets(a, func(c tracker.Campaign) []tracker.Name { return countersOf(c, false) }),
		"train":            fromSheets(a, func(c tracker.Campaign) []tracker.Name { return countersOf(c, true) }),
		"overindulge":      fromSheets(a, overindulgences),
		"character use":    characters,
		"character set":    characters,
		"character rename": characters,
		"character remove": characters,
		"clock tick":       fromSheets(a, tickableClocks),
		"clock set":        clocks,
		"clock remove":     clocks,
		"campaign use":     a.home.Names,
		"game show":        fixed(tracker.GameIDs()),
	}
	for _, spec := range moves() {
		if spec.traits != nil {
			traits := fromGame(a, spec.traits)
			after[spec.name()], after["odds "+spec.name()] = traits, traits
		}
	}
	return after
}

// flagCandidates has the values of each flag that takes a word.
func (a *app) flagCandidates() map[string]candidates {
	characters, clocks := fromSheets(a, tracker.Campaign.Names), fromSheets(a, tracker.Campaign.ClockNames)
	actions := fromGame(a, tracker.Game.Actions)
	return map[string]candidates{
		"campaign":  a.home.Names,
		"as":        characters,
		"assist-by": characters,
		"assist-to": characters,
		"with":      characters,
		"for":       characters,
		"healer":    characters,
		"follow":    fromSheets(a, setters),
		"use":       fromSheets(a, tickableNames),
		"spend":     fromSheets(a, spendNames),
		"tick":      clocks,
		"danger":    clocks,
		"clock":     clocks,
		"pool":      actions,
		"action":    actions,
		"resist":    fromGame(a, tracker.Game.AttributeNames),
		"on":        fromGame(a, tracker.Game.RollTags),
		"reading":   fromGame(a, tracker.Game.FortuneReadings),
		"position":  fixed(tracker.Positions()),
		"effect":    fixed(tracker.Effects()),
		"set-up":    fixed(tracker.SetUps()),
		"treatment": fixed(tracker.Treatments()),
	}
}

func fromGame[T ~string](a *app, list func(tracker.Game) []T) candidates {
	return fromSheets(a, func(c tracker.Campaign) []T { return list(c.Game) })
}

func listedAbilities(g tracker.Game) []tracker.Name { return abilityNames(g.ListedAbilities()) }

func removableAbilities(c tracker.Campaign) []tracker.Name {
	return abilityNames(slices.Concat(activeSheet(c).Abilities, c.Abilities))
}

// tickableClocks includes the healing clock for someone who is hurt.
func tickableClocks(c tracker.Campaign) []tracker.Name {
	if len(activeSheet(c).Harm) > 0 {
		return append(c.ClockNames(), healingClock)
	}
	return c.ClockNames()
}

// activeSheet is for a campaign that has been read, which always has one.
func activeSheet(c tracker.Campaign) tracker.Character {
	return c.Characters[slices.Index(c.Names(), c.Active)]
}
