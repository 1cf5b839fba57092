package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/fitd-cli/fitd/odds/d20"
	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/cols"
)

// story is a roll put into words, ready to be laid out long or short.
type story struct {
	// what is short, for a column; doing is the same as part of a sentence.
	who, what, doing string
	throws           []throw
	verdict          string
	ink              Ink
	meaning          string
	// stress is the roller's change, and after is everything else that followed.
	stress string
	after  []string
	// before is the odds that the roll had, and briefly the least of them.
	before, briefly string
}

// throw is some dice, and which of them count.
type throw struct {
	faces   []roller.Face
	counted []int
}

func (t Theme) story(e tracker.Event) story {
	if e.D20 != nil {
		return t.d20Story(*e.D20)
	}
	r := e.Roll
	s := story{who: string(e.Who), verdict: verdict(e), meaning: meaning(e)}
	s.what, s.doing = subject(e)
	s.ink = []Ink{t.Good, t.Good, t.Accent, t.Danger}[slices.Index(roller.Outcomes(), r.Outcome)]
	for _, thrown := range r.Throws {
		s.throws = append(s.throws, throw{thrown.Dice, thrown.Pool.Counted(thrown.Dice)})
	}
	if own := e.Marks[0]; own.Trauma || own.After != own.Before {
		s.stress = t.change(own)
	}
	s.after = t.aftermath(e)

	hit, trauma := "4+ "+percent(r.Odds.FourPlus()), "trauma "+percent(r.Odds.Trauma)
	both := hit + ", 6+ " + percent(r.Odds.SixPlus())
	switch e.Kind {
	case tracker.ActionRoll:
		resisting := percent(r.Odds.TraumaIfResisted)
		s.before, s.briefly = both+", trauma if resisted "+resisting, hit+", trauma "+resisting
	case tracker.GroupRoll:
		s.before, s.briefly = both+", leader's "+trauma, hit+", "+trauma
	case tracker.ResistRoll:
		mean := decimal(r.Odds.MeanCost)
		s.before, s.briefly = "mean cost "+mean+", "+trauma, "mean "+mean+", "+trauma
	case tracker.ViceRoll:
		s.before = "overindulge " + percent(r.Odds.Overindulge)
		s.briefly, s.ink = s.before, t.Good
	default:
		s.before, s.briefly = both, both
		s.who = when(r.Reading == tracker.Recovery, s.who)
	}
	if r.Overindulged {
		s.ink = t.Danger
	}
	return s
}

// subject names what was rolled.
func subject(e tracker.Event) (what, doing string) {
	r := e.Roll
	trait, pool, position := string(r.Trait), r.Pool().String(), string(r.Position)
	switch e.Kind {
	case tracker.ActionRoll:
		return join(" ", trait, pool), join(" ", "rolls", trait, pool+",", position)
	case tracker.GroupRoll:
		return join(" ", "Group", trait), join(" ", "leads a group", trait) + ", " + position
	case tracker.ResistRoll:
		return "Resist " + pool, join(" ", "resists with", trait, pool)
	case tracker.ViceRoll:
		return "Vice " + pool, "indulges with " + pool
	default:
		what = cmp.Or(when(r.Reading != tracker.Plain, Title(r.Reading)), "Fortune") + " " + pool
		return what, cmp.Or(when(r.Reading == tracker.Recovery, "recovers with "+pool), what)
	}
}

// aftermath lists what a roll did besides changing the roller's stress.
func (t Theme) aftermath(e tracker.Event) []string {
	var after []string
	for i, mark := range e.Marks {
		if i > 0 {
			after = append(after, fmt.Sprintf("%s assists: %s", mark.Who, t.change(mark)))
		}
		if mark.Retires {
			after = append(after, t.Danger.Paint(string(mark.Who)+" retires"))
		}
	}
	if e.Tick.Segments > 0 {
		after = append(after, t.tick(e.Tick))
	}
	if e.Roll.Bargain {
		after = append(after, "Devil's bargain")
	}
	if e.Roll.Position == tracker.Desperate {
		after = append(after, join(" ", "+1", string(e.Roll.Attribute), "XP"))
	}
	return after
}

// change shows stress before and after a mark.
func (t Theme) change(m tracker.Mark) string {
	if m.Trauma {
		return fmt.Sprint(m.Before, " → ", t.Danger.Paint("TRAUMA"))
	}
	return fmt.Sprint(m.Before, " → ", m.After)
}

func (t Theme) tick(k tracker.Tick) string {
	text := fmt.Sprintf("%s %d → %d/%d", cmp.Or(k.Clock, "Healing"), k.Before, k.After, k.Segments)
	switch {
	case k.Ticks == 0:
		text = fmt.Sprintf("%s stays at %d/%d", k.Clock, k.After, k.Segments)
	case k.Healed > 0:
		text += ", " + t.Good.Paint("all harm drops "+Count(k.Healed, "level"))
	case k.After == k.Segments:
		text += ", " + t.Strong.Paint("full")
	}
	return text
}

func (t Theme) d20Story(a tracker.Attempts) story {
	s := story{what: fmt.Sprint("d20 vs ", a.Target)}
	s.doing = join(", ", s.what, d20Rules(a.Check))
	for faces := range slices.Chunk(a.Faces, a.Dice()) {
		s.throws = append(s.throws, throw{faces, []int{slices.Index(faces, a.Read(faces))}})
	}
	took := fmt.Sprintf(" after %s (%s).", Count(len(s.throws), "attempt"), gameTime(len(s.throws)))
	took = cmp.Or(when(a.Allowed > 1, took), ".")
	switch a.Result {
	case d20.Succeeded:
		s.verdict, s.ink, s.meaning = "Success", t.Good, "You do it"+took
	case d20.Failed:
		s.verdict, s.ink, s.meaning = "Failure", t.Danger, "You fail for good"+took
	default:
		s.verdict, s.ink, s.meaning = "Miss", t.Accent, "Not yet"+took+" You may try again."
	}
	s.briefly = "success " + percent(a.Success)
	s.before = s.briefly + when(!a.Failure.IsZero(), ", failure for good "+percent(a.Failure)) + when(a.Allowed > 1, " within "+Count(a.Allowed, "attempt"))
	return s
}

// dice writes the faces on one line, those that count in brackets.
func (s story) dice() string {
	var throws []string
	for _, thrown := range s.throws {
		var faces []string
		for i, face := range thrown.faces {
			text := fmt.Sprint(face)
			if slices.Contains(thrown.counted, i) {
				text = s.ink.Paint("[" + text + "]")
			}
			faces = append(faces, text)
		}
		throws = append(throws, strings.Join(faces, " "))
	}
	return strings.Join(throws, " / ")
}

// boxes draws the faces three lines tall, those that count in a double frame.
func (t Theme) boxes(s story) (lines [3]string) {
	for n, thrown := range s.throws {
		for i, face := range thrown.faces {
			gap := [3]string{}
			if n > 0 && i == 0 {
				gap = [3]string{" ", t.Faint.Paint("/"), " "}
			}
			number := cols.Pad(cols.PadLeft(fmt.Sprint(face), 2), 3)
			box := [3]string{t.Frame.Paint("┌───┐"), t.Frame.Paint("│") + t.Faint.Paint(number) + t.Frame.Paint("│"), t.Frame.Paint("└───┘")}
			if slices.Contains(thrown.counted, i) {
				box = [3]string{s.ink.Paint("╔═══╗"), s.ink.Paint("║") + t.Strong.Paint(number) + s.ink.Paint("║"), s.ink.Paint("╚═══╝")}
			}
			for row := range lines {
				lines[row] += gap[row] + box[row]
			}
		}
	}
	return lines
}
