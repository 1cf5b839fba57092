package ui

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
)

func TestFirstLaunchNeedsNoSetUp(t *testing.T) {
	faces := roller.Seed("42").Roll(1).Throw(3, roller.D6)
	p := sitDown(t).sees("A adds your character").press("3").sees("Before you roll: 3d", "87.5%").press("enter")
	p.sees("Scoundrel rolls 3d", "Before: 4+ 87.5%, 6+ 42.1%")
	if got := p.m.log[0].Roll.Throws[0].Dice; fmt.Sprint(got) != fmt.Sprint(faces) {
		t.Errorf("rolled %v, want the seed's first roll %v", got, faces)
	}
}

func TestShouldIPush(t *testing.T) {
	p := sitDown(t).crew()
	p.sees("› Plain 75.0% 30.6% 1.9%", "Push 87.5% 42.1% 14.5%", "Free +1d 87.5% 42.1% 1.6%", "resist 2d")
	p.press("p").sees("3d (Prowl 2, push 1)", "› Push", "■■■■▪▪□□□ 4/9", "Stress 4 → 6")
	p.press("a").sees("93.8% 51.8% 12.1%", "Vey ▪□□□□□□□□")
	p.press("b").sees("not both", "(Prowl 2, bargain 1, assist 1)")
	p.resize(120, 40).sees("Push+assist", "Bargain+assist", "Tinker")
}

func TestARollMarksEveryoneAndUndoReversesItAfterARestart(t *testing.T) {
	p := sitDown(t).crew().press("p a").throw("6421")
	p.sees("SUCCESS Silas rolls Prowl 4d", "standard effect", "trauma if resisted 12.1%").saved("Silas", 6).saved("Vey", 1)
	p.sees("p [ ] Push", "a [ ] Assist")
	p.reopen().press("u").sees("Undone: Silas Prowl 4d: Success", "undone Silas").saved("Silas", 4).saved("Vey", 0)
	p.reopen().press("ctrl+r").sees("Redone").saved("Silas", 6).saved("Vey", 1)
}

func TestUndoNeverRewindsTheDice(t *testing.T) {
	sitDown(t).press("enter u").throw("11").press("enter L").sees("seed 42, roll 2")
}

func TestSureTraumaIsFlaggedBeforeTheRoll(t *testing.T) {
	p := sitDown(t).crew().press("s s s").seesNo("TRAUMA").press("p").sees("! Silas takes TRAUMA if you roll")
	p.press("p s c a").sees("! Silas takes TRAUMA if you roll", "Vey rolls")
	p.resize(50, 16).sees("! Silas takes TRAUMA")
}

func TestResistingTakesTwoKeysAndTraumaDoesNotBlockPlay(t *testing.T) {
	p := sitDown(t).crew().press("p").throw("421").press("r")
	p.sees("Silas resists", "Prowess 2d", "3 stress trauma 13.9%", "mean cost 1.5", "Trauma 25.0%")
	p.throw("31").sees("6 → TRAUMA", "Silas has a new trauma", "[Action]").saved("Silas", 0)
	p.press("enter").sees("Silas rolls Prowl 2d")
	p.answer("t", "Morose").seesNo("new trauma").reopen().sees("Trauma 1/4 Morose")
}

func TestTheLastTraumaRetires(t *testing.T) {
	p := sitDown(t).crew().answer("t", "cold").answer("t", "soft").answer("t", "vic").press("s s s p")
	p.sees("takes TRAUMA and retires").throw("661").sees("CRITICAL", "great effect", "Retired", "Cannot roll")
	p.press("enter").sees("Silas has retired").press("u").seesNo("Cannot roll")
}

func TestSwitchingCharacterChangesTheOddsAtOnce(t *testing.T) {
	sitDown(t).crew().press("p c").sees("Vey rolls", "1d (Prowl 1)", "› Plain 50.0% 16.7% 0%").reopen().sees("Vey rolls")
}

func TestTextNeverFiresAKey(t *testing.T) {
	p := sitDown(t).crew().throw("62").answer("n", "let's try this again")
	p.sees(`"let's try this again"`).saved("Silas", 4)
	p.m.Update(tea.PasteMsg{Content: "sssq"})
	if p.saved("Silas", 4); p.m.quitting {
		t.Error("a paste quit the screen")
	}
}

func TestWrongDiceAreRefusedAndKept(t *testing.T) {
	p := sitDown(t).crew().press("p")
	for faces, why := range map[string]string{"640": "not 0", "647": "not 7", "64": "3d needs 3 dice"} {
		p.throw(faces).sees(why, "Dice › "+faces).press("esc").saved("Silas", 4).sees("p [x] Push")
	}
}

func TestZeroDiceMarkTheLowerDie(t *testing.T) {
	sitDown(t).press("0").throw("62").sees("│ 6 │║ 2 ║", "BAD").throw("35").sees("║ 3 ║│ 5 │", "6 [2] Bad")
}

func TestAKeyThatCannotActSaysWhy(t *testing.T) {
	p := sitDown(t)
	for keys, why := range map[string]string{
		"S": "no stress to clear", "r": "no action to resist", "u": "nothing to undo", "c": "only one character",
		"z": "No key z", "W": "Nobody has spent", "n": "nothing to add a note to", "g": "Group tab",
	} {
		p.press(keys).sees(why)
	}
}

func TestEditingASheet(t *testing.T) {
	p := sitDown(t).crew().press("E").write("000005000000").press("down right down right").sees("Stress boxes 10", "Trauma limit ‹ 5 ›")
	p.press("down enter ctrl+u").write("Crane").press("enter down down down 1 esc")
	p.sees("Crane rolls", "5d (Prowl 5)", "4/10", "resist 2d")
	p.press("E").write("000005000000").press("down down down down enter").sees("Crane is removed").press("u").sees("Crane ■■■■")
}

func TestAFailedSaveStaysAndTheRollIsNotShown(t *testing.T) {
	p := sitDown(t).crew().press("p")
	whole := must(os.ReadFile(p.file()))
	p.overwrite([]byte("not a campaign"))
	p.press("enter").sees("NOT SAVED", "p [x] Push", "4/9").seesNo("Before: 4+")
	p.overwrite(whole)
	p.m.Update(fileChanged{})
	p.press("down esc").sees("NOT SAVED")
	p.press("enter").seesNo("NOT SAVED").saved("Silas", 6).press("L").sees("roll 1")
}

func TestAChangeElsewhereShowsFreshOddsInsteadOfRolling(t *testing.T) {
	p := sitDown(t).crew().press("p")
	wait := p.m.watch()
	p.elsewhere(func(c *tracker.Campaign) (tracker.Event, error) { return c.SetStress("", 7) })
	p.press("enter").sees("changed elsewhere", "takes TRAUMA").saved("Silas", 7)
	p.elsewhere(func(c *tracker.Campaign) (tracker.Event, error) { return c.SetStress("Vey", 5) })
	p.m.Update(wait())
	p.sees("Vey ■■■■■□□□□ 5/9")
}

func TestRealDiceNeverLandOnSomeoneElse(t *testing.T) {
	p := sitDown(t).crew().press("p d").write("642")
	p.elsewhere(func(c *tracker.Campaign) (tracker.Event, error) { return c.AddCharacter("Nock") })
	p.m.Update(fileChanged{})
	p.press("enter enter").sees("These dice were for Silas").seesNo("SUCCESS")
}

func TestAPinnedScreenResistsOnlyItsOwnRolls(t *testing.T) {
	p := sitDown(t).crew()
	p.m.As = "Vey"
	p.m.Update(fileChanged{})
	p.throw("4").elsewhere(func(c *tracker.Campaign) (tracker.Event, error) {
		return c.Roll(tracker.Action{Who: "Silas"}, tracker.Dice{Typed: "11"})
	})
	p.m.Update(fileChanged{})
	p.press("r").sees("Vey resists").throw("3").saved("Vey", 3).saved("Silas", 4)
}

func TestAPinFollowsARename(t *testing.T) {
	p := sitDown(t).crew()
	p.m.As = "Silas"
	p.press("E").write("100002100100").press("down down down enter ctrl+u").write("Crane").press("enter esc")
	p.throw("41").press("r").sees("Crane resists")
	p.elsewhere(func(c *tracker.Campaign) (tracker.Event, error) { return c.AddCharacter("Nock") })
	p.m.Update(fileChanged{})
	p.sees("Crane resists")
}

func TestHarmThatAppliesChangesPoolAndEffect(t *testing.T) {
	p := sitDown(t).crew().answer("H", "1 Bruise").answer("H", "2 Cut").answer("H", "3 Broken leg").sees("2d (Prowl 2)")
	p.press("! @").sees("1d (Prowl 2, harm -1)", "Effect becomes limited")
	p.press("# enter").sees("Cannot roll", "capital P").press("P").sees("Stress 4 → 6").throw("6").sees("limited effect").saved("Silas", 6)
}

func TestANewSheetTakesOverFromTheBarePool(t *testing.T) {
	sitDown(t).press("3 enter").recruit("Silas", "000002").sees("2d (Prowl 2)")
}

func TestSkippingViceAndGuestsInAGroup(t *testing.T) {
	p := sitDown(t).crew().answer("t", "Cold").press("tab tab !").saved("Silas", 4).press("enter").saved("Silas", 5)
	p.press("tab 2").sees("[ ] Vey").press("g g 0").sees("2d 1d 0d", "Bad 1-3 9.4%", "mean cost 1.5").press("x").sees("roll: 2d 1d ─")
}

func TestTheLogScrollsPastWhatIsLoaded(t *testing.T) {
	p := sitDown(t).answer("F", "0 the very first")
	p.press(strings.Repeat("enter ", 2*logDepth)).press("L").seesNo("the very first")
	p.press(strings.Repeat("pgdown ", 8)).sees("the very first", "#1 ").press("n ctrl+u").write("renoted").press("enter").sees(`"renoted"`)
}

func TestQuestionsOverSeveralRolls(t *testing.T) {
	p := sitDown(t).crew().press("tab").sees("Trauma 2.8%", "In 2, 3, 4 resists 23.1% 48.2%")
	p.press("tab tab tab tab down right right right right").sees("2 rolls 56.3%", "Won 41.2%", "Tied 26.5%", "Lost 32.3%", "nothing resisted")
	p.press("tab").sees("64.0%", "78.4%", "Take 20 passes").press("down down right right right right right").sees("49.6%", "In the end 50.0%")
	p.throw("9").sees("MISS").throw("8").sees("fail for good").press("!").throw("1 15").sees("SUCCESS")
	p.press("tab").sees("›75.0%").press("right right").sees("4 30.6% 16.7% ›2.8%")
}

func TestAnotherGameNamesEverything(t *testing.T) {
	p := sitDown(t)
	export := must(os.Open("../tracker/store/testdata/format1.json"))
	if err := errors.Join(p.store().Import(export), export.Close()); err != nil {
		t.Fatal(err)
	}
	p.m.Update(fileChanged{})
	p.press("/").sees("Guts", "Brains", "Чутьё").press("s").sees("Scan", "3 stress").press("tab ?").sees("1, 2, 2, 3, 3, 4", "Going past")
}

func TestAFullEvening(t *testing.T) {
	p := sitDown(t).recruit("Nock", "100000220100").recruit("Quill", "021001002000").crew()
	p.press("K").write("Vault 6").press("enter").answer("n", "Alarm 4").press("esc")

	// Engagement: 1d for luck, less two for a bad plan.
	p.press("tab tab tab tab / 1 - -").sees("Engagement", "0d").throw("54").sees("RISKY").press("esc")

	// Silas sneaks in with Quill's help, then leads everyone across the yard.
	p.press("w a right").sees("Quill, 1 stress").throw("531").sees("PARTIAL", "Vault ●●○○○○ 2/6").saved("Quill", 1)
	p.press("K down right right esc").sees("Alarm ●●○○ 2/4")
	p.press("tab tab tab").sees("2d 0d 1d 1d").throw("21/63/4/2").sees("Vault ●●●●○○ 4/6").saved("Silas", 7)

	// The race, from the real clocks.
	p.press("tab tab w ! !").sees("2 segments at 2d", "Against 2 of danger", "Won 30.6%", "Tied 44.4%", "Lost 25.0%").press("esc")

	// Nock's armor takes one blow. Silas is cut, and resists the next into trauma.
	p.press("c / k w w").sees("Nock rolls").throw("32").press("r !").sees("enter spend armor").press("enter").sees("Nock spends armor", "[Action]")
	p.press("C").answer("H", "2 Deep cut").press("/ p o @ b").sees("Desperate", "bargain 1, harm -1").throw("32")
	p.sees("The worst").answer("n", "the Bluecoats know his face")
	p.press("r").sees("Trauma 44.4%").throw("41").sees("7 → TRAUMA").answer("t", "Haunted").saved("Silas", 0)
	p.answer("F", "1 bribed the clerk").press("w p").throw("641").sees("6/6 full").saved("Silas", 3)

	// Downtime.
	p.press("tab tab").sees("Overindulge 50.0%", "Or skip it 0 stress").throw("5").sees("OVERINDULGED", "attract trouble").saved("Silas", 0)
	p.press("tab tab / / 2").sees("5 healing ticks").throw("66").sees("all harm drops 1 level", "Healing ●○○○ 1/4")
	p.press("W").sees("The crew's armor is restored")

	p.resize(100, 50).press("R").sees(
		"Silas: paid 12 stress, cleared 3", "Paid 3 leading a group Prowl", "Paid 2 resisting with Prowess", "Paid 1 for a flashback: bribed the clerk",
		"Trauma: Haunted", "Devil's bargain on Prowl: the Bluecoats know his face", "2 Prowess XP", "Paid 1 assisting Silas", "Bad: 2 rolled")
}
