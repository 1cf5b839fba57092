package screen

import (
	"testing"

	"github.com/fitd-cli/fitd/tracker"
)

// Each of these opens a question about Silas, and answers it after Nock has become the active character.
func TestAnAnswerNeverLandsOnSomeoneElse(t *testing.T) {
	t.Parallel()
	hurt := func(t *testing.T) *player { return sitDown(t).crew().answer("H", "3 Broken leg") }
	for name, scenario := range map[string]struct {
		ask    func(*testing.T) *player
		answer string
		rolls  int
	}{
		"severe harm":            {func(t *testing.T) *player { return hurt(t).press("enter") }, "n", 0},
		"severe harm in a group": {func(t *testing.T) *player { return hurt(t).press("tab tab enter") }, "n", 0},
		"a consequence":          {func(t *testing.T) *player { return hurt(t).press("tab H") }, "Cut enter", 0},
		"a project": {
			func(t *testing.T) *player { return inDowntime(t).answer("/", "project").press("enter") }, "just enter", 1,
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := scenario.ask(t).elsewhere(addCharacter("Nock"))
			p.press(scenario.answer).rolled(scenario.rolls).sees("That was for Silas")
		})
	}
}

func TestAnUndoneEngagementTakesItsPositionWithIt(t *testing.T) {
	t.Parallel()
	p := sitDown(t).crew().press("tab tab tab / 1").throw("2").sees("o Desperate!")
	p.press("u").sees("o Risky").press("ctrl+r").sees("o Desperate!")
	p.press("o u").sees("o Controlled")
}

func TestAMembersDiceAreForOneAction(t *testing.T) {
	t.Parallel()
	p := sitDown(t).crew().press("tab tab m + +").sees("Vey 3d")
	p.press("/ s").sees("Other dice 0").press("/ p").sees("Vey 1d")
}

func TestAConsequenceLetsGoOfAClockThatFills(t *testing.T) {
	t.Parallel()
	p := sitDown(t).crew().clocks().throw("41").press("r w").sees("w Alarm", "2 ticks")
	p.elsewhere(func(c *tracker.Campaign) (tracker.Event, error) { return c.TickClock("Alarm", 6) })
	p.sees("w No clock").seesNo("2 ticks")
}

func TestViceIsNotSkippedOnAWhatIf(t *testing.T) {
	t.Parallel()
	p := inDowntime(t).press("s s s s ! I I").sees("[x] Skip vice").seesNo("takes TRAUMA")
	p.press("enter").saved("Silas", 8).sees("only a what-if")
	p.press("esc").sees("takes TRAUMA by skipping").press("enter").saved("Silas", 0)
}

func TestTheNextScoreWarnsOfATraumaFromSkippedVice(t *testing.T) {
	t.Parallel()
	p := inDowntime(t).press("D").seesNo("takes TRAUMA")
	p.press("esc s s s s D").sees("Mark the stress?", "Silas takes TRAUMA by skipping")
}

func TestTheLogStaysOnItsEntryWhenAnotherArrives(t *testing.T) {
	t.Parallel()
	p := sitDown(t).press("s s s L down")
	p.elsewhere(func(c *tracker.Campaign) (tracker.Event, error) { return c.AddClock("Vault", 8) })
	if log := p.answer("n", "this one").onDisk().Log; log[1].Note != "this one" {
		t.Errorf("the second entry has the note %q, and the third %q", log[1].Note, log[2].Note)
	}
}

func TestARaiseShowsTheCoinThatTheCrewHasNow(t *testing.T) {
	t.Parallel()
	p := inDowntime(t).elsewhere(func(c *tracker.Campaign) (tracker.Event, error) { return c.SetCount("", "coin", 3) })
	p.answer("/", "asset").press("1").throw("4").sees("1 of 3 coin")
	p.press("U").sees("1 of 2 coin")
}
