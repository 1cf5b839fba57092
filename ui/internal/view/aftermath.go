package view

import (
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/tracker"
)

// aftermath lists what a roll did besides the roller's own payment.
func aftermath(e tracker.Event) []Text {
	var after []Text
	if used := abilitiesUsed(e.Roll.Setup); used != "" {
		after = append(after, plain(used))
	}
	for i, mark := range e.Marks {
		isIdle := mark.Who == e.Who && mark.Cost == 0 && !mark.Trauma
		if i > 0 && !isIdle || isTraumaAlone(mark) {
			after = append(after, otherMark(e.Words, e.Roll.Setup, mark))
		}
		if mark.Retires {
			after = append(after, Say(Danger, e.Words.Sayf("%s retires", mark.Who)))
		}
	}
	if e.Tick.Segments > 0 {
		after = append(after, ClockChange(e.Tick))
	}
	if e.Roll.Bargain {
		after = append(after, plain("Devil's bargain"))
	}
	for _, thrown := range e.Roll.Throws {
		if thrown.Boosts.Bargain {
			after = append(after, plain("Devil's bargain for "+owner(thrown)))
		}
	}
	// A bare pool has no track to mark, and neither had a roll from before XP was kept.
	if e.Roll.Position == tracker.Desperate && !slices.ContainsFunc(e.Changes, isXP) {
		after = append(after, plain(Join(" ", "+1", string(e.Roll.Attribute), "XP")))
	}
	return append(after, Changes(e.Who, e.Changes)...)
}

// isTraumaAlone reports whether a mark is a trauma that stress did not cause.
func isTraumaAlone(m tracker.Mark) bool { return m.Trauma && m.Cost == 0 }

// otherMark tells any mark of a roll but the roller's first.
func otherMark(w tracker.Words, s tracker.Setup, m tracker.Mark) Text {
	who := string(m.Who)
	switch {
	case isTraumaAlone(m):
		return plain(who+" takes ").Add(Danger, w.Say("a TRAUMA"))
	case m.Who == s.Assistant() && m.Cost == 0:
		return plain(who + " assists for free")
	case m.Who == s.Assistant():
		return JoinText(" ", plain(who+" assists:"), StressChange(w, m))
	case m.Who == s.Throws[0].Who:
		return JoinText(" ", plain(who+" then pays:"), StressChange(w, m))
	default:
		return JoinText(" ", plain(who+" pays:"), StressChange(w, m))
	}
}

// abilitiesUsed names the abilities that bore on a roll: "With Connected, +1 result level".
func abilitiesUsed(s tracker.Setup) string {
	names := Join(", ", abilitiesIn(s)...)
	switch {
	case names == "":
		return ""
	case s.Levels != 0:
		return "With " + names + " (" + signedCount(s.Levels, "result level") + ")"
	default:
		return "With " + names
	}
}

// abilitiesIn lists the sources, in anyone's pool, that are abilities or set-ups.
func abilitiesIn(s tracker.Setup) []tracker.Name {
	var names []tracker.Name
	for player := range s.Throws {
		for i, source := range sourcesOf(s, player) {
			if i > 0 && source.IsAbility() && !slices.Contains(names, source.From) {
				names = append(names, source.From)
			}
		}
	}
	return names
}

// sourcesOf returns the sources of one player's pool. The leader is player 0.
func sourcesOf(s tracker.Setup, player int) []tracker.Source {
	if player == 0 {
		return s.Sources
	}
	return s.Throws[player].Sources
}

// Changes tells what an event did, or will do, to the sheets. It names the
// character concerned only if that is someone other than who.
func Changes(who tracker.Name, changes []tracker.Change) []Text {
	// Others' changes come last, or what followed one would read as theirs too.
	var own, others []Text
	for _, change := range changes {
		if change.Who == "" || change.Who == who {
			own = append(own, ChangeText(change))
		} else {
			others = append(others, JoinText(": ", plain(string(change.Who)), ChangeText(change)))
		}
	}
	return append(own, others...)
}

// ChangeText tells one change, without saying whose it is.
func ChangeText(change tracker.Change) Text {
	subject := string(change.Subject)
	switch change.Kind {
	case tracker.CountChange:
		if isXP(change) {
			return plain(fmt.Sprintf("%+d %s", change.Amount, CounterName(change.Subject)))
		}
		return plain(CounterName(change.Subject) + " " + countChange(change))
	case tracker.AdvanceChange:
		return Say(Good, CounterName(change.Subject)+" is full: take "+Count(change.Amount, "advance"))
	case tracker.HarmChange:
		return harmMarked(change)
	case tracker.HealChange:
		return Say(Good, subject+" heals")
	case tracker.ArmorChange:
		return plain(Title(ArmorName(tracker.Armor(subject))) + " spent")
	case tracker.UseChange:
		return plain(subject + " has " + Count(change.After, "use") + " left")
	case tracker.SetUpChange:
		return Say(Good, "Teammates may follow with "+SetUpGives(tracker.SetUp(subject)))
	case tracker.ActivityChange:
		return plain("Activity " + ActivityCount(change.After))
	case tracker.GradeChange:
		return gradeChange(change)
	default:
		return nil
	}
}
