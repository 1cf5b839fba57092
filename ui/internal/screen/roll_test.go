package screen

import (
	"fmt"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
)

func TestFirstLaunchNeedsNoSetUp(t *testing.T) {
	t.Parallel()
	p := sitDown(t).sees("A adds your character", "Push 87.5% 42.1%").seesNo("Heat", "XP", "Set up")
	p.press("3").sees("› Plain 87.5% 42.1%").press("enter").sees("Scoundrel rolls 3d", "Before: 4+ 87.5%, 6+ 42.1%")
	got, want := p.onDisk().Log[0].Roll.Throws[0].Dice, roller.Seed("42").Roll(1).Throw(3, roller.D6)
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("rolled %v, want the seed's first roll %v", got, want)
	}
	for range len(p.m.tabs.Offered()) {
		p.press("tab").seesNo("Heat", "XP", "coin", "Start downtime", "Teammate")
	}
}

func TestShouldIPush(t *testing.T) {
	t.Parallel()
	p := sitDown(t).crew()
	p.sees("› Plain 75.0% 30.6% 1.9%", "Push 87.5% 42.1% 14.5%", "Bargain 87.5% 42.1% 1.6%", "resist with Prowess 2d")
	p.press("p").sees("› Push", "■■■■▪▪□□□ 4 → 6", "Crit: 7.4% 6: 34.7% 4/5: 45.4% 1-3: 12.5%")
	p.press("a").sees("› Push+assist 93.8% 51.8% 12.1%", "Vey ▪□□□□□□□□ 0 → 1")
	p.press("b").sees("not both").resize(150, 40).sees("4d: Prowl 2, bargain 1, assist 1", "Push+assist")
}

func TestARollMarksEveryoneAndUndoReversesItAfterARestart(t *testing.T) {
	t.Parallel()
	p := sitDown(t).crew().press("p a").throw("6421")
	p.sees("SUCCESS Silas rolls Prowl 4d", "standard effect", "trauma if resisted 12.1%").saved("Silas", 6).
		saved("Vey", 1)
	p.sees("p [ ] Push", "a [ ] Assist")
	p.reopen().press("u").sees("Undone: Silas Prowl 4d: Success", "undone: Silas").saved("Silas", 4).saved("Vey", 0)
	p.reopen().press("ctrl+r").sees("Redone").saved("Silas", 6).saved("Vey", 1)
}

func TestUndoNeverRewindsTheDice(t *testing.T) {
	t.Parallel()
	sitDown(t).press("enter u").throw("11").press("enter L").sees("seed 42, roll 2")
}

func TestSureTraumaIsFlaggedBeforeTheRoll(t *testing.T) {
	t.Parallel()
	p := sitDown(t).crew().press("s s s").seesNo("TRAUMA").press("p").sees("! Silas takes TRAUMA if you roll")
	p.press("p s c a").sees("! Silas takes TRAUMA if you roll", "Vey rolls")
	p.resize(50, 16).sees("! Silas takes TRAUMA")
}

func TestTheLastTraumaRetires(t *testing.T) {
	t.Parallel()
	p := sitDown(t).crew().answer("t", "cold").answer("t", "soft").answer("t", "vic").press("s s s p")
	p.sees("takes TRAUMA and retires").throw("661").sees("CRITICAL", "Silas takes TRAUMA", "Retired", "Cannot roll")
	p.press("enter").sees("Silas has retired").press("u").seesNo("Cannot roll")
}

func TestWrongDiceAreRefusedAndKept(t *testing.T) {
	t.Parallel()
	p := sitDown(t).crew().press("p")
	for faces, why := range map[string]string{"640": "not 0", "647": "not 7", "64": "3d needs 3 dice"} {
		p.throw(faces).sees(why, "Dice › "+faces).press("esc").saved("Silas", 4).sees("p [x] Push")
	}
}

func TestZeroDiceMarkTheLowerDie(t *testing.T) {
	t.Parallel()
	sitDown(t).press("0").throw("62").sees("│ 6 │║ 2 ║", "BAD").throw("35").
		sees("║ 3 ║│ 5 │", "6 [2] Bad risky standard")
}

func TestNothingRidesAlongToTheNextRoller(t *testing.T) {
	t.Parallel()
	p := sitDown(t).crew().clocks().press("w o f p tab tab g esc").sees("Desperate!", "Great", "w Vault")
	p.press("c").sees("Vey rolls / Prowl", "o Risky f Standard w No clock", "p [ ] Push")
	p.press("tab tab").seesNo("Guest 1d")
}

func TestAnEngagementSetsTheNextPosition(t *testing.T) {
	t.Parallel()
	p := sitDown(t).crew().press("tab tab tab / 1").throw("2").sees("[Action]", "o Desperate!")
	p.press("c").sees("Vey rolls", "o Desperate!").throw("6").press("c").sees("o Risky")
}

func TestHarmIsNeverPassedOverInSilence(t *testing.T) {
	t.Parallel()
	p := sitDown(t).crew().answer("H", "1 Bruise").answer("H", "2 Cut").sees("Not counted: harm 2 Cut, 1 Bruise")
	p.press("! @").sees("1d: Prowl 2, harm -1", "Effect becomes limited").seesNo("Not counted")
	p.press("! @").answer("H", "3 Broken leg").press("enter").sees("level 3 harm: Broken leg", "Does it bear").rolled(0)
	p.press("enter y").rolled(0).sees("! [x] Broken leg", "capital P").press("P").throw("61").saved("Silas", 6)
	p.press("enter n").rolled(2).saved("Silas", 6)
}

func TestTheFormNeverHidesPushBargainOrAssist(t *testing.T) {
	t.Parallel()
	p := sitDown(t).crew().clocks().answer("H", "1 Bruise").answer("H", "2 Cut")
	for _, ability := range []string{"ambush", "scout", "trust", "shadow", "rook", "focused"} {
		p.answer("B", ability)
	}
	p.resize(50, 16).press("w")
	for range 20 {
		p.press("down").sees("p [ ] Push", "b [ ] Devil", "a [ ] Assist")
	}
}

func TestAbilitiesArePickedFromAListAndTicked(t *testing.T) {
	t.Parallel()
	p := sitDown(t).crew().press("s s").answer("B", "shad").answer("B", "dared").sees("! [ ] Shadow").
		seesNo("] Daredevil")
	p.press("!").sees("p [x] Push", "› Push 87.5% 42.1% 14.5%", "6/9").press("p").sees("! [ ] Shadow")
	p.press("! o @").sees("@ [x] Daredevil", "resist with Prowess 1d").throw("4111").saved("Silas", 6)
	p.sees("Special armor spent", "! [ ] Daredevil").seesNo("] Shadow").press("r").sees("Resist 1d")

	p.press("esc").answer("B", "expert").answer("", "prowl").answer("B", "your own").answer("", "Knives")
	p.answer("", "swim").sees("No roll \"swim\"").answer("ctrl+u", "prowl, resist").press("right enter")
	p.resize(150, 40).sees("4d: Prowl 2, Knives 2", "Expertise (Prowl)")
}

func TestASetUpIsOfferedToTeammates(t *testing.T) {
	t.Parallel()
	p := sitDown(t).crew().press("U").sees("Sets up effect").throw("41").press("c").sees("! [ ] Silas's set-up")
	p.press("!").sees("Effect becomes great").press("up up up up x").seesNo("] Silas's set-up")
}

func TestAGroupHasEachMembersPushAndName(t *testing.T) {
	t.Parallel()
	p := sitDown(t).recruit("Nock", "000001").crew().press("tab tab ! m p a").
		sees("m boxes: Vey", "Assist by Nock", "2d 3d")
	p.press("g 0").sees("2d 3d 0d").throw("21/611/53").saved("Vey", 2).saved("Nock", 1).saved("Silas", 6)
	p.sees("Silas [2] 1 Vey [6] 1 1 guest 5 [3]").resize(150, 40).sees("Silas Vey guest")
}

func TestWhatIfSavesNothing(t *testing.T) {
	t.Parallel()
	p := sitDown(t).crew().press("i i").sees("What if stress is 6?", "› Plain 75.0% 30.6% 17.4%", "4/9")
	p.press("enter").sees("only a what-if", "› Plain 75.0% 30.6% 1.9%").rolled(0).saved("Silas", 4)
	p.press("I").sees("What if stress is 3?").press("esc").seesNo("What if")
}

func TestThePlanIsOneMoreColumn(t *testing.T) {
	t.Parallel()
	p := sitDown(t).crew().clocks().seesNo("first").press("w")
	p.sees("Vault first", "1.9% 60.1% best", "14.5% 50.9%", "17.4% 51.8%", "1.6% 65.6%")
	// The figures for 4 stress must go at once, though those for 5 take a moment.
	p.burst("i").seesNo("60.1%").settle().seesNo("60.1%").sees("% best").press("esc v").seesNo("first").press("v")
	p.throw("21").press("r").sees("Vault first", "37.3% best", "36.4%", "2 ticks on Alarm")
	p.press("w").throw("61").sees("Alarm ◆◇◇◇◇◇ 1/6")
}

func TestTheDiceTumbleAfterTheSaveUntilAnyKey(t *testing.T) {
	t.Parallel()
	p := sitDown(t)
	p.m.options.NoMotion = false
	p.press("enter").rolled(1)
	for range tumbleFrames {
		p.seesNo("Before:", "║").fireTimers()
	}
	p.sees("Before:").press("enter").seesNo("║").press("p").sees("║", "p [x]")
}

func TestAHeldEnter(t *testing.T) {
	t.Parallel()
	p := sitDown(t).press("enter")
	for range 10 {
		p.send(tea.KeyPressMsg{Code: tea.KeyEnter, IsRepeat: true})
	}
	p.rolled(1)

	// Where repeats are not reported, the first comes after a pause and the rest quickly.
	p.press("enter enter").keyGap = 30 * time.Millisecond
	p.press(strings.Repeat("enter ", 20)).rolled(3)
}

func TestCopyingForChat(t *testing.T) {
	t.Parallel()
	p := sitDown(t).crew().press("p").throw("642").press("y").sees("Copied the latest roll").press("R y").
		sees("Copied the recap")
	copied := fmt.Sprint(p.sent)
	for _, want := range []string{"Silas rolls Prowl 3d, risky: [6] 4 2 SUCCESS", "trauma if resisted 14.5%", "- Paid 2 pushing Prowl"} {
		if !strings.Contains(copied, want) {
			t.Errorf("%q is not in %q", want, copied)
		}
	}
}

func TestQuestionsOverSeveralRolls(t *testing.T) {
	t.Parallel()
	p := sitDown(t).recruit("Silas", "100002100100").press("/ p s s s s tab").
		sees("Trauma 2.8%", "In 2, 3, 4 resists 23.1% 48.2%")
	p.press("tab tab tab tab v v v v").
		sees("2 rolls 56.3%", "Won: 41.2%", "Tied: 26.5%", "Lost: 32.3%", "nothing resisted")
	p.press("tab").sees("64.0%", "Take 20 passes").press("down down 5").sees("In the end 50.0%")
	p.throw("9").sees("MISS").throw("8").sees("fail for good").press("!").throw("1 15").sees("SUCCESS")
	p.press("tab").sees("›75.0%").press("right right").sees("4 30.6% 16.7% ›2.8%")
}

func TestATypedNumberReplacesTheOldOne(t *testing.T) {
	t.Parallel()
	p := sitDown(t).press("shift+tab shift+tab 2").sees("Target 2").press("enter 15").sees("Target 15")
	p.press("left left 7").sees("Target 7").press("down 120").sees("Attempts 120")
	p.press("up 2 tab shift+tab 15").sees("Target 15")

	p.keyGap = 3 * time.Second
	p.press("1 8").sees("Target 8")
}

func TestHelpIsWrappedAndNeverCut(t *testing.T) {
	t.Parallel()
	p := sitDown(t).crew()
	for range len(p.m.tabs.Offered()) {
		p.press("?").seesNo("…").press("pgdown").seesNo("…").press("esc tab")
	}
}

func TestEveryKindOfRollHasATab(t *testing.T) {
	t.Parallel()
	p, covered := sitDown(t), map[tracker.Kind]bool{}
	for id := range tracker.Games() {
		p.answer("M", "new").answer("", id).answer("", string(tracker.Games()[id].Name)).sees("Now playing " + id)
		for _, tab := range p.m.tabs.Offered() {
			for _, kind := range tab.Rolls() {
				covered[kind] = true
			}
		}
	}
	for _, kind := range tracker.RollKinds() {
		if !covered[kind] {
			t.Errorf("no tab makes a %s roll", kind)
		}
	}
}

func TestAnUndoneRollKeepsItsOddsWhole(t *testing.T) {
	t.Parallel()
	p := sitDown(t).crew().press("p").throw("421").press("r").throw("11")
	p.press("u u").sees("4+ 87.5%, trauma 14.5%")
}
