package panels

import (
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// sheetWidth is the least width at which the crew panel shows ratings.
const sheetWidth = 32

// conditionLines tells a character's harm, trauma and spent armor, in words.
func conditionLines(c tracker.Campaign, ch tracker.Character, width int, level detail) []canvas.Text {
	if level == tracksOnly || level == harmOnly && len(ch.Harm) == 0 {
		return nil
	}
	var harms, briefHarm, trauma, briefTrauma, armor, healing []canvas.Text
	if worstFirst := view.WorstFirst(ch.Harm); len(worstFirst) > 0 {
		var levels []string
		for _, harm := range worstFirst {
			line := canvas.Sayf(canvas.Danger, "Harm %d ", harm.Level).Add(canvas.Plain, string(harm.Text))
			penalty := " " + view.HarmPenalty(c.HarmFelt(ch, harm.Level))
			if level > oneLine && line.Width()+len(penalty) <= width {
				line = line.Add(canvas.Faint, penalty)
			}
			harms, levels = append(harms, line.Clip(width)), append(levels, fmt.Sprint(harm.Level))
		}
		briefHarm = []canvas.Text{canvas.Say(canvas.Danger, "Harm "+view.Join(",", levels...))}
		if view.ShowsHealing(c.Game, ch) {
			healing = []canvas.Text{canvas.Say(canvas.Faint, "Healing ").Then(widget.ClockSegments(c.HealingClock(ch)))}
		}
	}
	if len(ch.Traumas) > 0 {
		var names []string
		for _, name := range ch.Traumas {
			names = append(names, view.TraumaName(name))
		}
		label := canvas.Say(canvas.Faint, c.Game.Words.Say("Trauma "))
		briefTrauma = []canvas.Text{label.Add(canvas.Plain, fmt.Sprint(len(names)))}
		count := label.Add(canvas.Plain, fmt.Sprint(len(names), "/", ch.TraumaLimit))
		trauma = []canvas.Text{count.Add(canvas.Plain, " "+view.Join(", ", names...))}
	}
	if len(ch.SpentArmor) > 0 {
		spent := view.Join(", ", ch.SpentArmor...)
		if len(ch.SpentArmor) == 1 {
			spent = view.ArmorName(ch.SpentArmor[0]) // "special" alone would say too little
		}
		armor = []canvas.Text{canvas.Say(canvas.Faint, "Spent ").Add(canvas.Plain, spent)}
	}
	if ch.SetUp != "" {
		armor = append(armor, canvas.Say(canvas.Success, "Set up "+string(ch.SetUp)))
	}

	// A counter such as Edge or corruption moves during a score. A whole sheet lists it among the rest.
	if level < ownSheet && len(ch.Counters) > 0 {
		for _, count := range view.OwnCounts(c, ch) {
			if !count.Advance {
				armor = append(armor, countText(count))
			}
		}
	}

	if level > oneLine {
		return canvas.Flow(width, "  ", slices.Concat(harms, healing, trauma, armor)...)
	}
	line := func(parts ...[]canvas.Text) canvas.Text { return canvas.Join("  ", slices.Concat(parts...)...) }
	whole := line(harms, trauma, armor)
	if whole != nil && whole.Width() <= width {
		return []canvas.Text{whole}
	}
	wordings := []canvas.Text{
		whole, line(harms, briefTrauma, armor), line(harms, briefTrauma), line(briefHarm, trauma),
		line(briefHarm, briefTrauma),
	}
	if len(harms) == 1 && briefTrauma == nil {
		wordings = append(wordings[:3], harms[0], briefHarm[0])
	}
	if briefHarm != nil {
		wordings = append(wordings, briefHarm[0])
	}
	if best := canvas.FirstThatFits(width, wordings...); best != nil {
		return []canvas.Text{best}
	}
	if armor != nil {
		return []canvas.Text{line(armor).Clip(width)}
	}
	return nil
}

func countText(count tracker.Count) canvas.Text {
	return canvas.Say(canvas.Faint, view.CounterName(count.Name)+" ").Add(canvas.Plain, view.CountValue(count))
}

// sheetLines draws the actions that have dots, by attribute, and then XP and abilities.
func sheetLines(c tracker.Campaign, ch tracker.Character, width int) []canvas.Text {
	const narrowest, widest = 11, 15
	var lines []canvas.Text
	across := max(width/narrowest, 1)
	column := min(width/min(across, len(c.Game.Attributes)), widest)
	top := 0
	for i, attribute := range c.Game.Attributes {
		if len(ch.Ratings) == 0 {
			break
		}
		if i%across == 0 {
			top = len(lines)
		}
		heading := canvas.Say(canvas.Faint, string(attribute.Name)+" ")
		cells := []canvas.Text{heading.Add(canvas.Plain, fmt.Sprint(ch.Attribute(attribute)))}
		for _, action := range attribute.Actions {
			if dots := int(ch.Ratings[action]); dots > 0 {
				name := canvas.Say(canvas.Plain, string(action)).Clip(column - 2 - dots)
				cells = append(cells, name.Add(canvas.Plain, " ").Then(canvas.Repeat(canvas.Plain, "●", dots)))
			}
		}
		for y, cell := range cells {
			if top+y == len(lines) {
				lines = append(lines, nil)
			}
			lines[top+y] = lines[top+y].Pad(i % across * column).Then(cell.Clip(column - 1))
		}
	}
	var counts []canvas.Text
	for _, count := range view.OwnCounts(c, ch) {
		counts = append(counts, countText(count))
	}
	lines = append(lines, canvas.Flow(width, "  ", counts...)...)
	return append(lines, canvas.Flow(width, " ", abilityNames(ch.Abilities, canvas.Accent)...)...)
}

// abilityNames returns a list whose lines may break only between names.
func abilityNames(abilities []tracker.Ability, ink canvas.Ink) []canvas.Text {
	var names []canvas.Text
	for i, ability := range abilities {
		name := view.AbilityName(ability)
		if i < len(abilities)-1 {
			name += ","
		}
		names = append(names, canvas.Say(ink, name))
	}
	return names
}
