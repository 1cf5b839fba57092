package screen

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store"
)

func addCharacter(name string) store.Change {
	return func(c *tracker.Campaign) (tracker.Event, error) { return c.AddCharacter(name) }
}

func setStress(who tracker.Name, stress tracker.Stress) store.Change {
	return func(c *tracker.Campaign) (tracker.Event, error) { return c.SetStress(who, stress) }
}

func TestQuickTypingActsOnTheCampaignAsItThenIs(t *testing.T) {
	t.Parallel()
	p := sitDown(t).burst("A Silas enter 000002 enter p d 642 enter s q").settle().saved("Silas", 3)
	if p.sheet("Silas").Ratings["Prowl"] != 2 || !slices.Contains(p.sent, tea.Msg(tea.QuitMsg{})) {
		t.Errorf("the sheet is %+v, and Bubble Tea was sent %v", p.sheet("Silas"), p.sent)
	}
}

func TestTextNeverFiresAKey(t *testing.T) {
	t.Parallel()
	p := sitDown(t).crew().throw("62").answer("n", "let's try this again").sees(`"let's try this again"`)
	if p.send(tea.PasteMsg{Content: "sssq"}).saved("Silas", 4); p.m.quitting {
		t.Error("a paste quit the screen")
	}
}

func TestAKeyThatCannotActSaysWhy(t *testing.T) {
	t.Parallel()
	p := sitDown(t)
	for keys, why := range map[string]string{
		"S": "no stress to clear", "r": "no action to resist", "u": "nothing to undo", "c": "only one character",
		"z": "No key z", "W": "Nobody has spent", "n": "nothing to add a note to", "g": "Group tab",
		"y": "no roll to copy",
		"!": "where a box shows it", "L": "log is empty", "x": "Nothing here to remove", "? s": "esc goes back",
	} {
		p.press(keys).sees(why).press("esc")
	}
}

func TestKeysOnANonLatinLayout(t *testing.T) {
	t.Parallel()
	p := sitDown(t).crew()
	p.send(tea.KeyPressMsg{Code: 'з', Text: "з", BaseCode: 'p'}).sees("p [x] Push")
	p.send(tea.KeyPressMsg{Code: tea.KeyLeftShift, Mod: tea.ModShift}).seesNo("No key")
	p.send(tea.KeyPressMsg{Code: 'ы', Text: "Ы", BaseCode: 's', Mod: tea.ModShift}).saved("Silas", 3)
	p.press("n").send(tea.KeyPressMsg{Code: 'з', Text: "з", BaseCode: 'p'}).sees("Note › з")
	if p.send(tea.KeyPressMsg{Code: 'с', BaseCode: 'c', Mod: tea.ModCtrl}); !p.m.quitting {
		t.Error("ctrl+c did not quit")
	}
	if !p.m.View().KeyboardEnhancements.ReportAlternateKeys {
		t.Error("the terminal is not asked for base keys")
	}
}

func TestTheMouse(t *testing.T) {
	t.Parallel()
	p := sitDown(t).crew().clocks().click("Push +1d").sees("p [x] Push").click("Vey").sees("Vey rolls", "p [ ] Push")
	p.click("Group").sees("[Group]").click("Vault").sees("[Clocks]", "›! Vault").press("3").sees("3/8")
	p.send(tea.MouseWheelMsg{X: 40, Y: 20, Button: tea.MouseWheelDown}).sees("Log, newest first")
	p.send(tea.MouseWheelMsg{X: 40, Y: 20, Button: tea.MouseWheelDown}).sees("▌ New clock: Alarm")
	p.press("esc : sw").click("Switch to Silas").sees("›Silas")
	if p.m.options.NoMouse = true; p.m.View().MouseMode != tea.MouseModeNone {
		t.Error("the mouse was not left to the terminal")
	}
}

func TestTheFinderRunsAnyCommand(t *testing.T) {
	t.Parallel()
	p := sitDown(t).crew().answer(":", "clear str").saved("Silas", 3).answer(":", "roll sway").sees("/ Sway")
	p.answer(":", "zzz").sees("Nothing here has that name").press("esc").answer(":", "check").sees("default is sound")
}

func TestEditingASheet(t *testing.T) {
	t.Parallel()
	p := sitDown(t).crew().press("E 000005000000 down right down right").sees("Stress boxes 10", "Trauma limit 5")
	p.press("down enter ctrl+u Crane enter down down down 1 esc").
		sees("Crane rolls", "5d: Prowl 5", "4/10", "Prowess 2d")
	p.press("E 000005000000 down down down down enter").sees("Crane is removed").press("u").sees("Crane ■■■■")
}

func TestANewSheetTakesOverFromTheBarePool(t *testing.T) {
	t.Parallel()
	sitDown(t).press("3 enter").recruit("Silas", "000002").sees("2d: Prowl 2")
}

func TestClocksAndCountersAreEdited(t *testing.T) {
	t.Parallel()
	p := sitDown(t).crew().clocks().press("K enter ctrl+u").write("Bells 4 danger secret").press("enter").
		sees("(Bells) ◇◇◇◇ 0/4")
	p.press("4").sees("full").press("up x esc").seesNo("│ Vault")
	p.press("N down 7 4").sees("Heat 2/9", "Wanted 1/4").press("down down").answer("enter", "12").sees("Coin 12")
}

func TestRunsOfSmallEditsFoldIntoOneRow(t *testing.T) {
	t.Parallel()
	p := sitDown(t).crew().throw("41").press("s s s S").sees("Silas marks 2 stress, 4 → 6", "PARTIAL")
	p.resize(200, 50).sees("edits: Silas marks 4 stress, 0 → 4; Silas now has Hunt 1, Prowl 2, Skirmish 1, Command 1")
}

func TestTheLogScrollsPastWhatIsLoaded(t *testing.T) {
	t.Parallel()
	p := sitDown(t).answer("F", "0 the very first")
	p.press(strings.Repeat("enter ", 70)).press("L").seesNo("the very first")
	p.press(strings.Repeat("pgdown ", 8)).sees("the very first", "#1 ").answer("n ctrl+u", "renoted")
	p.sees(`"renoted"`, `earlier note: "the very first"`)
}

func TestAFailedSaveStaysAndTheRollIsNotShown(t *testing.T) {
	t.Parallel()
	p := sitDown(t).crew().press("p")
	whole := must(os.ReadFile(p.file()))
	check(os.WriteFile(p.file(), []byte("not a campaign"), 0o600))
	p.press("enter").sees("NOT SAVED", "p [x] Push", "4 → 6").seesNo("Before: 4+")
	check(os.WriteFile(p.file(), whole, 0o600))
	p.press("down esc").sees("NOT SAVED")
	p.press("enter").seesNo("NOT SAVED").saved("Silas", 6).press("L").sees("roll 1")
}

// lock holds the campaign's write lock, as another program might.
func (p *player) lock() (unlock func()) {
	db := must(sql.Open("sqlite", p.file()))
	db.SetMaxOpenConns(1)
	must(db.Exec(`BEGIN IMMEDIATE`))
	return func() { check(db.Close()) }
}

func TestALockedFileTakesNoSecondRoll(t *testing.T) {
	t.Parallel()
	p := sitDown(t).crew()
	unlock := p.lock()
	p.burst("enter enter enter").fireTimers().sees("Waiting to save a roll")
	p.press("enter").sees("Still waiting").press("tab").sees("[Resist]")
	unlock()
	p.pump(func() bool { return !p.m.requests.inFlight() }).seesNo("Waiting to save").rolled(1)
}

func TestALockedFileCanBeQuit(t *testing.T) {
	t.Parallel()
	for _, keys := range []string{"s ctrl+c", "s q"} {
		p := sitDown(t).crew()
		unlock := p.lock()
		p.burst(keys).fireTimers()
		err := p.campaign.Close()
		unlock()
		if !p.m.quitting || err == nil || !strings.Contains(err.Error(), "NOT SAVED: +1 stress for Silas") {
			t.Errorf("%s: quitting is %t, and closing said %v", keys, p.m.quitting, err)
		}
	}
}

func TestARollIsHeldBackOnlyForWhatItDependsOn(t *testing.T) {
	t.Parallel()
	p := sitDown(t).crew().press("p").unheard(setStress("Silas", 7))
	p.burst("enter").settle().sees("changed elsewhere", "takes TRAUMA").rolled(0)
	p.unheard(setStress("Vey", 5)).burst("enter").settle().rolled(1)
}

func TestAChangeElsewhereLeavesTheDraftAlone(t *testing.T) {
	t.Parallel()
	sitDown(t).crew().press("p o").elsewhere(setStress("Vey", 5)).sees("Vey ■■■■■□□□□ 5/9", "p [x] Push", "Desperate")
}

func TestRealDiceNeverLandOnSomeoneElse(t *testing.T) {
	t.Parallel()
	p := sitDown(t).crew().press("p d 642").elsewhere(addCharacter("Nock"))
	p.press("enter enter").sees("These dice were for Silas").rolled(0)
}

func TestAPinnedScreenFollowsItsCharacterThroughARename(t *testing.T) {
	t.Parallel()
	p := sitDown(t).crew().reopenAs("Vey")
	p.elsewhere(func(c *tracker.Campaign) (tracker.Event, error) { return c.RenameCharacter("Vey", "Veyra") })
	p.press("s").saved("Veyra", 1).saved("Silas", 4)
}

func TestAnOpenSheetStaysOnItsCharacter(t *testing.T) {
	t.Parallel()
	p := sitDown(t).crew().press("E").elsewhere(addCharacter("Nock")).press("3")
	if silas, nock := p.sheet("Silas").Ratings["Hunt"], p.sheet("Nock").Ratings["Hunt"]; silas != 3 || nock != 0 {
		t.Errorf("Silas has Hunt %d, and Nock %d", silas, nock)
	}
}

func TestAPinnedScreenUndoesAndResistsOnlyItsOwn(t *testing.T) {
	t.Parallel()
	p := sitDown(t).crew().reopenAs("Vey").press("/ p").throw("4")
	p.elsewhere(func(c *tracker.Campaign) (tracker.Event, error) {
		return c.Roll(tracker.Action{Who: "Silas"}, tracker.Dice{Typed: "11"})
	})
	p.press("u").sees("is Silas's").press("r").sees("Vey resists").throw("3").saved("Vey", 3).press("u").saved("Vey", 0)
}

func TestAPinnedScreenAddsACharacterForItself(t *testing.T) {
	t.Parallel()
	p := sitDown(t).crew().reopenAs("Vey").recruit("Nock", "1").sees("Nock rolls").press("c").sees("Vey rolls")
	if active := p.onDisk().Campaign.Active; active != "Silas" {
		t.Errorf("%s is everyone's active character", active)
	}
}

func TestAReleaseOneCampaignPlaysOn(t *testing.T) {
	t.Parallel()
	p := &player{TB: t, home: store.Home(t.TempDir())}
	old := must(os.ReadFile("../../../tracker/store/testdata/format1.db"))
	check(os.WriteFile(p.file(), old, 0o600))
	p.reopenAs("Silas").press("/").sees("Guts", "Brains", "Чутьё").press("s").sees("/ Scan", "3 stress").press("tab ?")
	p.sees("1, 2, 2, 3, 3, 4", "Going past").press("esc esc")
	if !slices.Equal(old, must(os.ReadFile(p.file()))) {
		t.Error("looking changed the file")
	}
	p.press("ctrl+r").saved("Silas", 3).press("p").throw("666").saved("Silas", 6).press("u u u").saved("Silas", 1)
}

func TestAWrongCampaignOrGameCreatesNothing(t *testing.T) {
	t.Parallel()
	p := sitDown(t).answer("M", "new").answer("", "a/b").sees("cannot be a file's name").answer("ctrl+u", "Hack")
	p.answer("", "own").answer("", "missing.toml").sees("missing.toml", "Game file ›").press("esc")
	if _, err := p.home.Open("Hack"); err == nil || errors.Is(err, os.ErrNotExist) {
		t.Errorf("got %v, want no such campaign", err)
	}
	p.answer("M", "new").answer("", "Crows").press("enter s").answer("M", "default").sees("0/9")
	if got := fmt.Sprint(must(p.home.Current()), must(p.home.Names())); got != "default[Crows default]" && got != "default[default Crows]" {
		t.Errorf("got %s", got)
	}
}

func TestKOnTheClocksTabAddsAnother(t *testing.T) {
	t.Parallel()
	sitDown(t).answer("K", "Vault 8").answer("K", "Alarm 6 danger").sees("Alarm ◇◇◇◇◇◇")
}

func TestTheFinderGoesStraightToACounter(t *testing.T) {
	t.Parallel()
	p := sitDown(t).crew().answer(":", "heat counter").press("5")
	if counters := p.onDisk().Campaign.Counters; counters[tracker.HeatCounter] != 5 || len(counters) != 1 {
		t.Errorf("the counters are %v, want heat 5", counters)
	}
}

func TestUndoInTheLogNeverTakesAnotherEntryThanTheOneShown(t *testing.T) {
	t.Parallel()
	sitDown(t).press("s s L down u").sees("newest entry").saved("Scoundrel", 2).press("up u").saved("Scoundrel", 1)
}

func TestAPinnedScreenAsksWhenItsCharacterIsRemoved(t *testing.T) {
	t.Parallel()
	removeVey := func(c *tracker.Campaign) (tracker.Event, error) { return c.RemoveCharacter("Vey") }
	p := sitDown(t).crew().reopenAs("Vey").elsewhere(removeVey).sees("Your character was removed")
	p.press("esc").sees("Your character was removed").press("s").saved("Silas", 4)
	p.answer("esc", "silas").press("s").saved("Silas", 5)
}

func TestOtherKeyboardsDigitsAndMinusAreKeys(t *testing.T) {
	t.Parallel()
	sitDown(t).write("５").sees("rolls / 5d").write("−").sees("Other dice -1").write("٣").sees("rolls / 3d")
}
