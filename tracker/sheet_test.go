package tracker

import (
	"fmt"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/fitd-cli/fitd/tracker/internal/names"
)

func TestTraumaIsNamedLaterAndTheLastRetires(t *testing.T) {
	c := crew(Blades(), 8)
	must(c.MarkStress("", 1))
	for _, name := range []string{"Morose", "hau", "COLD"} {
		must(c.AddTrauma("", name))
	}
	same(t, "0", must(c.SkipVice("")).Marks[0].Cost) // the trauma satisfied the vice
	same(t, "[Morose Haunted Cold] 3", c.sheet("").Traumas, must(c.SkipVice("")).Marks[0].After)
	same(t, "true", must(c.MarkStress("", 6)).Marks[0].Retires)
	refused(t, "has retired", errorOf(c.Preview(Action{Base: prowl})))
	refused(t, "has retired", errorOf(c.Preview(Action{Who: "vey", Boosts: Boosts{Helper: "silas"}})))
	must(c.Preview(Fortune{Pool: 2}))
	must(c.RemoveTrauma("", "mor"))
	same(t, "false true", c.sheet("").Retired(), c.sheet("").Unnamed())
}

func TestHarmMovesUpFromAFullRow(t *testing.T) {
	c := crew(Blades(), 0)
	var levels []HarmLevel
	for range 6 {
		levels = append(levels, must(c.TakeHarm("", Lesser, "Bruise")).Level)
	}
	same(t, "[1 1 2 2 3 4] true", levels, c.sheet("").Dead())
	refused(t, "fatal harm", errorOf(c.Preview(Vice{})))
	must(c.RemoveHarm("", Fatal, ""))
	same(t, "false", c.sheet("").Dead())
}

func TestHarmPenalties(t *testing.T) {
	c := crew(Blades(), 0)
	for _, level := range []HarmLevel{1, 2, 2, 3} {
		must(c.TakeHarm("", level, "Hurt"))
	}
	preview := func(b Boosts, rows ...HarmLevel) string {
		p := must(c.Preview(Action{Base: prowl, Boosts: b, Harm: rows}))
		return fmt.Sprint(p.Pool(), " ", p.Effect, " ", p.UpFront[0].Cost)
	}
	same(t, "2d standard 0", preview(Boosts{}))
	same(t, "1d standard 0", preview(Boosts{}, 2, 2))
	same(t, "1d limited 0", preview(Boosts{}, 1, 2))
	same(t, "3d standard 0", preview(Boosts{Assist: true}, 3))
	same(t, "2d standard 2", preview(Boosts{PushToAct: true}, 3))
	same(t, "3d standard 4", preview(Boosts{PushToAct: true, Push: true}, 3))
	refused(t, "needs an assist", errorOf(c.Preview(Action{Base: prowl, Harm: []HarmLevel{3}})))
}

func TestHealing(t *testing.T) {
	c, recovery := crew(Blades(), 0), Fortune{Pool: 2, Reading: Recovery}
	for level, text := range []string{"Bruise", "Cut", "Broken leg"} {
		must(c.TakeHarm("", HarmLevel(level+1), text))
	}
	c.show(recovery, "66")
	same(t, "[{1 Cut} {2 Broken leg}] 1", c.sheet("").Harm, c.sheet("").Healing)
	must(c.TakeHarm("", Severe, "Stab"))
	same(t, "0", c.sheet("").Healing)
	c.show(recovery, "61")
	c.show(recovery, "66") // 3 + 5 fills the clock twice
	same(t, "[{1 Stab}] 0", c.sheet("").Harm, c.sheet("").Healing)
}

func TestArmorIsSpentOnceAndRestoredTogether(t *testing.T) {
	c := crew(Blades(), 0)
	must(c.SpendArmor("", ""))
	must(c.SpendArmor("vey", "SP"))
	refused(t, "already spent", errorOf(c.SpendArmor("", "armor")))
	same(t, "[armor] [special]", c.sheet("").SpentArmor, c.sheet("vey").SpentArmor)
	must(c.RestoreCrewArmor())
	same(t, "[] []", c.sheet("").SpentArmor, c.sheet("vey").SpentArmor)
}

func TestTheBlankCharacterIsReplacedOnlyWhileBlank(t *testing.T) {
	c := NewCampaign(Blades())
	must(c.AddCharacter("Silas"))
	same(t, "[Silas]", c.Names())
	must(c.RemoveCharacter("si"))
	must(c.MarkStress("", 1))
	must(c.AddCharacter("Vey"))
	same(t, "[Scoundrel Vey] Vey", c.Names(), c.Active)
}

func TestLimitsNameThemselves(t *testing.T) {
	c := crew(Blades(), 6)
	refused(t, "limit of 60", errorOf(c.AddCharacter(strings.Repeat("é", 61))))
	refused(t, "limit of 500", errorOf(ParseNote(strings.Repeat("x", 501))))
	refused(t, "already taken", errorOf(c.RenameCharacter("", "VEY")))
	refused(t, "limit of 0 to 5", errorOf(c.SetCharacter("", rated("hunt", 6))))
	refused(t, "limit of 1 to 30", errorOf(c.SetCharacter("", Setting{Field: StressBoxesField, Value: 31})))
	refused(t, "does not fit 6 boxes", errorOf(c.SetCharacter("", Setting{Field: StressBoxesField, Value: 6})))
	refused(t, "limit of 1 to 24", errorOf(c.AddClock("Long", 25)))
	for i := range 100 {
		must(c.AddClock(fmt.Sprint("Clock ", i), 4))
		if i >= 3 {
			must(c.AddCharacter(fmt.Sprint("Extra ", i)))
		}
	}
	refused(t, "limit of 0 to 100", errorOf(c.AddClock("More", 4)))
	refused(t, "limit of 1 to 100", errorOf(c.AddCharacter("More")))
	same(t, "100 100", len(c.Clocks), len(c.Characters))
}

func TestMatch(t *testing.T) {
	same(t, "O'Neil-Ash Vey", must(Match("name", "o’neil–a", []string{"O'Neil-Ash"})), must(Match("name", "“Vey”", []string{"Vey"})))
	names := []string{"Al", "Alba", "Élodie", "Ägir", "Мира"}
	for typed, want := range map[string]string{
		"al": "Al", "ALB": "Alba", "elo": "Élodie", "E\u0301lodie": "Élodie", "ми": "Мира",
	} {
		same(t, want, must(Match("name", typed, names)))
	}
	refused(t, "could be Al, Alba or Ägir", errorOf(Match("name", "a", names)))
	refused(t, "choose Al, Alba, Élodie, Ägir or Мира", errorOf(Match("name", "x", names)))
}

func TestRecount(t *testing.T) {
	c := crew(Blades(), 5)
	desperate := Stakes{Position: Desperate}
	var log []Entry
	for _, e := range []Event{
		c.show(Action{Base: prowl, Stakes: desperate, Boosts: Boosts{Push: true, Helper: "vey"}}, "4111"),
		c.show(Resist{Base: prowess}, "21"),
		must(c.AddTrauma("", "Cold")),
		c.show(Group{Base: prowl, Stakes: desperate, With: []Member{{Who: "vey"}}}, "66/4"),
		c.show(Action{Base: dice(0), Boosts: Boosts{Bargain: true}}, "1"),
		must(c.RenameCharacter("vey", "Veyra")),
	} {
		log = append(log, Entry{Event: e, Time: time.Unix(1, 0)})
	}
	r := Recount(append(log, Entry{Event: must(c.MarkStress("", 3)), Undone: true}))
	silas, vey := r.Characters[0], r.Characters[1]
	paid := func(p Payment) Stress { return p.Stress }
	same(t, "[2 4] [Cold] map[Prowess:2] 1", mapped(silas.Payments, paid), silas.Traumas, silas.XP, len(silas.Bargains))
	same(t, "Veyra [1] map[Prowess:1]", vey.Name, mapped(vey.Payments, paid), vey.XP)
	// Bad is expected 1/16 + 1/8 + 1/2 times.
	same(t, "3 map[bad:1 critical:1 partial:1] 11/16", r.Rolls, r.Rolled, r.Expected["bad"])
}

func FuzzNamesAndNotes(f *testing.F) {
	for _, seed := range []string{"Silas", " a  b ", "\x1b[31m", "\u009b1m", "\u202eevil", "\xff", "\u200b", "e\u0301"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		name, badName := ParseName(text)
		note, badNote := ParseNote(text)
		if strings.ContainsFunc(string(name)+string(note), unicode.IsControl) {
			t.Errorf("%q let a control character through: %q, %q", text, name, note)
		}
		// Whatever is accepted must also pass when it is read back.
		if badName == nil && names.Check("name", name) != nil || badNote == nil && names.CheckNote("note", string(note)) != nil {
			t.Errorf("%q was accepted as %q and %q, which cannot be stored", text, name, note)
		}
	})
}
