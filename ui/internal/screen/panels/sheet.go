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
	harms, briefHarm := harmTexts(c, ch, width, level > oneLine)
	trauma, briefTrauma := traumaTexts(c, ch)
	others := otherConditions(c, ch, level < ownSheet)
	if level > oneLine {
		if len(harms) > 0 && view.ShowsHealing(c.Game, ch) {
			harms = append(harms, canvas.Say(canvas.Faint, "Healing ").Then(widget.ClockSegments(c.HealingClock(ch))))
		}
		return canvas.Flow(width, "  ", slices.Concat(harms, []canvas.Text{trauma}, others)...)
	}

	line := func(parts ...canvas.Text) canvas.Text { return canvas.Join("  ", parts...) }
	harm, other := line(harms...), line(others...)
	whole := line(harm, trauma, other)
	if whole == nil {
		return nil
	}
	if whole.Width() <= width {
		return []canvas.Text{whole}
	}
	if harm == nil && trauma == nil {
		return []canvas.Text{other.Clip(width)}
	}
	wordings := []canvas.Text{
		line(harm, briefTrauma, other), line(harm, briefTrauma), line(briefHarm, trauma), line(briefHarm, briefTrauma),
	}
	if briefHarm != nil {
		wordings = append(wordings, briefHarm)
	}
	return []canvas.Text{canvas.FirstThatFits(width, wordings...)}
}

// harmTexts names each harm, worst first, and gives just their levels for where that is too long.
func harmTexts(
	c tracker.Campaign, ch tracker.Character, width int, withPenalty bool,
) (each []canvas.Text, brief canvas.Text) {
	var levels []string
	for _, harm := range view.WorstFirst(ch.Harm) {
		text := canvas.Sayf(canvas.Danger, "Harm %d ", harm.Level).Add(canvas.Plain, string(harm.Text))
		penalty := " " + view.HarmPenalty(c.HarmFelt(ch, harm.Level))
		if withPenalty && text.Width()+len(penalty) <= width {
			text = text.Add(canvas.Faint, penalty)
		}
		each, levels = append(each, text.Clip(width)), append(levels, fmt.Sprint(harm.Level))
	}
	if each == nil {
		return nil, nil
	}
	return each, canvas.Say(canvas.Danger, "Harm "+view.Join(",", levels...))
}

func traumaTexts(c tracker.Campaign, ch tracker.Character) (full, brief canvas.Text) {
	if len(ch.Traumas) == 0 {
		return nil, nil
	}
	var names []string
	for _, name := range ch.Traumas {
		names = append(names, view.TraumaName(name))
	}
	label := canvas.Say(canvas.Faint, c.Game.Words.Say("Trauma "))
	full = label.Add(canvas.Plain, fmt.Sprintf("%d/%d %s", len(names), ch.TraumaLimit, view.Join(", ", names...)))
	return full, label.Add(canvas.Plain, fmt.Sprint(len(names)))
}

// otherConditions tells spent armor and a set-up on offer, and perhaps the counters that move during a score.
func otherConditions(c tracker.Campaign, ch tracker.Character, withCounters bool) []canvas.Text {
	var texts []canvas.Text
	if len(ch.SpentArmor) > 0 {
		spent := view.Join(", ", ch.SpentArmor...)
		if len(ch.SpentArmor) == 1 {
			spent = view.ArmorName(ch.SpentArmor[0]) // "special" alone would say too little
		}
		texts = append(texts, canvas.Say(canvas.Faint, "Spent ").Add(canvas.Plain, spent))
	}
	if ch.SetUp != "" {
		texts = append(texts, canvas.Say(canvas.Success, "Set up "+string(ch.SetUp)))
	}
	if withCounters && len(ch.Counters) > 0 {
		for _, count := range view.OwnCounts(c, ch) {
			if !count.Advance {
				texts = append(texts, countText(count))
			}
		}
	}
	return texts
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
