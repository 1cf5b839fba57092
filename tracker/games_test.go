package tracker

import (
	"bytes"
	"reflect"
	"strings"
	"testing"

	"github.com/fitd-cli/fitd/tracker/internal/games"
)

func builtIn(id string) Game {
	game, found := BuiltInGame(id)
	if !found {
		panic("no game " + id)
	}
	return game
}

// soloIn has one character, Ada, with 2 dots in the game's first action.
func soloIn(game Game) *Campaign {
	c := NewCampaign(game)
	must(c.AddCharacter("Ada", rated(game.Actions()[0], 2)))
	return &c
}

func spending(move Move, boxes ...Name) Using {
	return Using{move, mapped(boxes, func(name Name) Box { return Box{Name: name} })}
}

func TestEveryBuiltInGameIsAFileThatAPlayerCouldWrite(t *testing.T) {
	for id, game := range Games() {
		text, _ := games.Game(id)
		if read, err := ReadGame(bytes.NewReader(text)); err != nil || !reflect.DeepEqual(read, game) {
			t.Errorf("%s reads as %+v, %v", id, read, err)
		}
		if again, err := readGame(game.TOML()); err != nil || !reflect.DeepEqual(again, game) {
			t.Errorf("%s, written out, reads as %+v, %v", id, again, err)
		}
		if err := NewCampaign(game).Validate(); err != nil {
			t.Errorf("%s: %v", id, err)
		}
	}
}

func TestScumAndVillainyHeals(t *testing.T) {
	c := soloIn(builtIn("scum-and-villainy"))
	must(c.TakeHarm("", Lesser, "Bruised"))
	must(c.TakeHarm("", Moderate, "Shot"))
	treated := Fortune{Pool: 1, Reading: Recovery}
	state := func() []any {
		return []any{c.HealingClock(c.sheet("")).Segments, c.sheet("").Healing, c.sheet("").Harm}
	}

	c.show(treated, "4")
	c.show(treated, "4")
	same(t, "6 4 [{2 Shot}]", state()...)
	if err := c.show(treated, "5").Audit(); err != nil {
		t.Error(err)
	}
	same(t, "6 0 []", state()...)

	must(c.TakeHarm("", Lesser, "Bruised"))
	c.show(Fortune{Treatment: NoTreatment}, "44")
	same(t, "6 2 [{1 Bruised}]", state()...)
	same(t, "Doctor", c.Game.UsualTrait(Recovery))
}

func TestARecoveryRunFollowsTheGame(t *testing.T) {
	c := soloIn(builtIn("scum-and-villainy"))
	must(c.TakeHarm("", Severe, "Broken"))
	// At 1d only two 6s mark six ticks in two rolls, and that clears even level 3.
	same(t, "[0 1/36]", must(c.Repeat(Fortune{Pool: 1, Reading: Recovery}, 2)).Healed)
}

func TestScumAndVillainyOverindulges(t *testing.T) {
	c := soloIn(builtIn("scum-and-villainy"))
	same(t, "[rash action big talk (+2 heat) lost (back healed)]", c.show(Vice{}, "66").Roll.Choices)
	refused(t, "rash-action, big-talk or lost", errorOf(c.Overindulge("", "tapped")))
	must(c.Overindulge("", "big"))
	same(t, "2", c.count("", HeatCounter))
}

func TestGambitsAreEarnedAndSpent(t *testing.T) {
	doctor := Action{Base: Base{Trait: "doctor"}}
	at := func(position Position) Action { return Action{Base: doctor.Base, Stakes: Stakes{Position: position}} }
	helped := Action{Base: doctor.Base, Boosts: Boosts{Push: true, Assist: true}}
	for name, c := range map[string]struct {
		move  Move
		faces string
		want  string
	}{
		"a 6 earns one":                {doctor, "61", "3"},
		"so does a critical":           {doctor, "66", "3"},
		"a 5 does not":                 {doctor, "55", "2"},
		"nor a desperate 6":            {at(Desperate), "61", "2"},
		"nor a controlled one":         {at(Controlled), "61", "2"},
		"nor a fortune roll":           {Fortune{Pool: 1}, "6", "2"},
		"nor a roll that spent one":    {spending(doctor, "gambits"), "661", "1"},
		"on top of a push and assist":  {spending(helped, "gambit"), "11111", "1"},
		"a group earns one, not three": {Group{Base: dice(1), With: []Member{{Dice: 1}, {Dice: 1}}}, "6/6/6", "3"},
	} {
		t.Run(name, func(t *testing.T) {
			campaign := soloIn(builtIn("scum-and-villainy"))
			campaign.show(c.move, c.faces)
			same(t, c.want, campaign.count("", "gambits"))
		})
	}

	c := soloIn(builtIn("scum-and-villainy"))
	same(t, "map[gambits:11/36] map[]", must(c.Preview(doctor)).Earns, must(c.Preview(spending(doctor, "gambits"))).Earns)
	must(c.SetCount("", "gambits", 0))
	refused(t, "none to spend", errorOf(c.Preview(spending(doctor, "gambits"))))
	must(c.StartScore())
	same(t, "2", c.count("", "gambits"))
	must(c.SetCount("", "starting-gambits", 1))
	must(c.StartScore())
	same(t, "1", c.count("", "gambits"))
}

func TestBandOfBlades(t *testing.T) {
	c := soloIn(builtIn("band-of-blades"))
	same(t, "[{Insight [Research Scout Rig]} {Prowess [Wreck Skirmish Shoot Maneuver]} "+
		"{Resolve [Consort Discipline Marshal Sway]}]", c.Game.Attributes)
	refused(t, "Band of Blades has no vice roll", errorOf(c.Preview(Vice{})))
	refused(t, "Band of Blades has no vice roll", errorOf(c.SkipVice("")))
	refused(t, "Band of Blades has no vice roll", errorOf(c.Overindulge("", "lost")))

	must(c.AddCount("", "corruption", 6))
	same(t, "6 0", c.count("Ada", "corruption"), c.count("Ada", "blight"))
	must(c.AddCount("", "corruption", 1))
	same(t, "0 1", c.count("Ada", "corruption"), c.count("Ada", "blight"))

	same(t, "false", must(c.MarkStress("", 6)).Marks[0].Trauma)
	same(t, "true", must(c.MarkStress("", 1)).Marks[0].Trauma)
	same(t, "true", must(c.MarkStress("", 7)).Marks[0].Retires)
	refused(t, "Ada is dead", errorOf(c.MarkStress("", 1)))
}

func TestAFullTrackCanBeAPassingState(t *testing.T) {
	c := soloIn(must(readGame("trauma_passes = true\ntrauma_limit = 1\nwords = { trauma = 'eclipse' }")))
	var log []Entry
	for range 3 {
		event := must(c.MarkStress("", 9))
		same(t, "true true false", event.Marks[0].Trauma, event.Marks[0].Passes, event.Marks[0].Retires)
		log = append(log, Entry{Event: event})
	}
	same(t, "0 [] true", c.sheet("").Stress, c.sheet("").Traumas, c.sheet("").CanAct())
	same(t, "3 []", Recount(log).Characters[0].Passed, Recount(log).Characters[0].Traumas)
	refused(t, "eclipse passes", errorOf(c.AddTrauma("", "Cold")))
}

func TestWordsReplaceOnlyWholeWordsOfTheFormat(t *testing.T) {
	words := Words{Stress: "100% strain", Trauma: "eclipse", Resist: "push", Retires: "dies", Retired: "dead"}
	for phrase, want := range map[string]string{
		"Stress, a trauma and TRAUMA":       "100% strain, an eclipse and ECLIPSE",
		"A trauma; 2 traumas":               "An eclipse; 2 eclipses",
		"resists, Resisting, if resisted":   "pushes, Pushing, if pushed",
		"--stress stress_boxes distress é…": "--stress stress_boxes distress é…",
		"has retired, and retires":          "is dead, and dies",
	} {
		same(t, want, words.Say(phrase))
		same(t, want+" stress", words.Sayf(phrase+" %s", "stress"))
		same(t, phrase, Words{}.Say(phrase))
	}
}

func TestRefusalsUseTheGamesWords(t *testing.T) {
	c := soloIn(must(readGame("words = { stress = 'strain', trauma = 'scar' }")))
	must(c.RenameCharacter("", "Stress"))
	refused(t, "strain: 99 is outside", errorOf(c.SetStress("", 99)))
	refused(t, "Stress has no scar", errorOf(c.RemoveTrauma("", "")))
	refused(t, "strain 12 does not fit", errorOf(c.Suppose("", 12, 9)))
	refused(t, "scar limit: 0", errorOf(c.SetCharacter("", Setting{Field: TraumaLimitField})))
}

func TestLetterCaseMakesNoDifferenceToReferences(t *testing.T) {
	game := builtIn("scum-and-villainy")
	shouted := strings.NewReplacer(
		"gambits", "GAMBITS", "heat", "Heat", `"score"`, `"Score"`, "action+risky", "Action + RISKY",
		`["action"]`, `["ACTION"]`, `action = "Doctor"`, `ACTION = "doctor"`, "true", "'True'", "big-talk", "Big-Talk",
	).Replace(game.TOML())
	// A choice's text and an ability's name are the author's own, and keep their case.
	game.Overindulgence[1].Text, game.Common[0].Name = "big talk (+2 Heat)", "GAMBITS"
	if got, err := readGame(shouted); err != nil || !reflect.DeepEqual(got, game) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestAFileWithItsOwnCountersLoadsBack(t *testing.T) {
	game := must(readGame("traumas = []\n[counters]\nfuel = { start = 3 }"))
	if again, err := readGame(game.TOML()); err != nil || !reflect.DeepEqual(again, game) {
		t.Errorf("got %+v, %v", again, err)
	}
}

func TestAWrongTableGetsItsLineAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"\nrolls = ['acton']": `line 2: roll "acton" is not action`,
		"[attributes]\nRolls = ['Dodge']\nreadings = ['plain']": "line 3: readings must stand above",
		"[attributes]\nA = ['B']\nwords = { stress = 'x' }":     "line 3: words must stand above",
		"rolls = []":             "line 1: rolls needs at least one",
		"\n[words]\nstres = 'x'": `line 3: unknown key "stres"`,
		"[words]\nname = 'x'":    "line 2: name must stand above",
		"words = { stress = 'a very long word indeed' }":            "line 1: letters in a word: 23",
		"\nhealing = { action = 'Doctor' }":                         `line 2: healing.action: action "Doctor" is not`,
		"healing = 6":                                               "line 1: healing is a table",
		"healing = { segments = 25 }":                               "line 1: healing segments: 25",
		"[counters]\na = {}\nb = { carry = 'c', clears_at = 2 }":    `line 3: counters.b: there is no counter "c"`,
		"[counters]\na = {}\nb = { carry = 'a' }":                   "line 3: counters.b: carry and advance",
		"[counters]\na = { most = 3, clears_at = 9 }":               "line 2: counters.a: a counter that clears at 9",
		"[counters]\na = { reset_at = 'job' }":                      `line 2: counters.a: reset_at "job"`,
		"[counters]\na = { earn_on = ['risky+six'] }":               `line 2: counters.a: the roll "risky+six"`,
		"[counters]\na = { mots = [] }":                             `line 2: unknown key "mots"`,
		"[overindulgence]\na = { counter = 'heet' }":                `line 2: overindulgence.a: there is no counter "heet"`,
		"[common]\n\nLuck = { on = ['action'], spends = 'luck' }":   `line 3: common.Luck: there is no counter "luck"`,
		"[common]\nLuck = { on = ['action'], dice = 1, uses = 1 }":  "line 2: common.Luck: uses and choose_action",
		"[common]\nFrail = { stress_boxes = -9 }":                   "line 2: common: stress_boxes: 0",
		"[abilities]\nA = { on = ['action'] }\nB = { dice = 1 }":    "line 3: abilities.B: say which rolls",
		"[abilities.A]\non = ['action']\n[abilities.B]\ndice = 'x'": "line 4: abilities.B.dice takes a whole number",
	} {
		refused(t, want, errorOf(readGame(text)))
	}
}

func TestTheBuiltInGamesAreListedOldestFirst(t *testing.T) {
	same(t, "[Blades in the Dark Scum and Villainy Band of Blades Deep Cuts]", mapped(GameIDs(), GameName))
	if name := GameName("chess"); name != "" {
		t.Errorf("a game that is not built in is called %q", name)
	}
}
