package tracker

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/fitd-cli/fitd/tracker/internal/lists"
)

// learn gives a character, or the crew, built-in abilities.
func (c *Campaign) learn(who Name, abilities ...Name) *Campaign {
	for _, name := range abilities {
		ability := must(c.Game.FindAbility(name))
		if ability.ChooseAction {
			ability.Action = "prowl"
		}
		must(c.AddAbility(who, ability))
	}
	return c
}

var (
	pushedProwl    = Action{Base: prowl, Boosts: Boosts{Push: true}}
	desperateProwl = Action{Base: prowl, Stakes: Stakes{Position: Desperate}}
)

func TestIronWill(t *testing.T) {
	c := crew(Blades(), 6).learn("", "Iron Will")
	must(c.SetCharacter("", rated("command", 1)))
	p := must(c.Preview(Resist{Base: Base{Trait: "resolve"}}))
	same(t, "3d 1/8 [{Resolve 2} {Iron Will 1}]", p.Pool(), p.Odds.Trauma, p.Sources)
	same(t, "2d 1d", must(c.Pool(Resist{Base: prowess})), must(c.Pool(Vice{})))
	same(t, "3d", must(c.Preview(Action{Base: Base{Trait: "sway"}})).ResistWith.Pool)
}

func TestSpecialArmorPaysForOnePush(t *testing.T) {
	c := crew(Blades(), 6).learn("", "Shadow", "Focused")
	free := using(pushedProwl, "sha")
	p := must(c.Preview(free))
	same(t, "3d 0 125/864 [{Prowl 2} {push 1} {Shadow 0}]", p.Pool(), p.UpFront[0].Cost, p.Odds.TraumaIfResisted, p.Sources)

	both := Action{Base: prowl, Boosts: Boosts{Push: true, PushEffect: true}}
	same(t, "2", must(c.Preview(using(both, "Shadow"))).UpFront[0].Cost)
	refused(t, "special armor", errorOf(c.Preview(using(both, "Shadow", "Focused"))))
	refused(t, "pays for a push", errorOf(c.Preview(using(Action{Base: prowl}, "Shadow"))))

	costs := lists.Map(c.Compare(free), func(o Option) string { return fmt.Sprint(o.Name, o.Odds.MeanCost, len(o.Changes)) })
	same(t, "[plain0 0 push0 1 bargain0 0 assist0 0 push+assist0 1 bargain+assist0 0]", costs)

	same(t, "[] [{Silas Shadow}]", must(c.Boosted(free, Boosts{})).Boxes, must(c.Boosted(free, Boosts{PushEffect: true})).Boxes)

	c.show(free, "421")
	same(t, "6 [special]", c.sheet("").Stress, c.sheet("").SpentArmor)
	refused(t, "spent until downtime", errorOf(c.Preview(using(pushedProwl, "Focused"))))
	must(c.StartDowntime())
	must(c.Preview(free))
}

func TestABoxCountsOverSeveralRollsWhileItLasts(t *testing.T) {
	// With so many dice only the pushes matter, and the second that is paid for is a trauma.
	move := Action{Base: dice(29), Boosts: Boosts{Push: true}, ResistWith: new(dice(30))}
	c := crew(Blades(), 5).learn("", "Shadow")
	tenths := func(move Move) (all []int) {
		for _, chance := range must(c.Repeat(move, 3)).Trauma {
			all = append(all, chance.Round(10))
		}
		return all
	}
	same(t, "[0 10 10] [0 0 10]", tenths(move), tenths(using(move, "Shadow")))
}

func TestDaredevil(t *testing.T) {
	c := crew(Blades(), 4).learn("", "Daredevil")
	dare := using(desperateProwl, "Daredevil")
	p := must(c.Preview(dare))
	same(t, "3d 1d 125/1296", p.Pool(), p.ResistWith.Pool, p.Odds.TraumaIfResisted)
	refused(t, "does not apply", errorOf(c.Preview(using(Action{Base: prowl}, "Daredevil"))))

	resist := Resist{Base: prowess}
	c.show(dare, "421")
	same(t, "[{Prowess 2} {Daredevil -1}]", must(c.Preview(resist)).Sources)
	c.show(resist, "6")
	same(t, "2d", must(c.Pool(resist)))
	c.show(dare, "611")
	same(t, "2d", must(c.Pool(resist)))
}

func TestExpertise(t *testing.T) {
	group := Group{Base: prowl, With: []Member{{Who: "vey"}, {Who: "nock"}}}
	c := crew(Blades(), 7).learn("", "Expertise")
	o := must(c.Preview(group)).Odds
	same(t, "0 29/32", o.Trauma, o.MeanCost)
	group.Trait = "hunt"
	same(t, "2", must(c.Preview(group)).Odds.MeanCost)
	refused(t, "say which", errorOf(c.AddAbility("vey", must(c.Game.FindAbility("expertise")))))
}

func TestFunctioningVice(t *testing.T) {
	c, vice := crew(Blades(), 3), Vice{Bonus: 1}
	same(t, "3/4", must(c.Preview(vice)).Odds.Overindulge)
	same(t, "11/36", must(c.learn("", "Functioning Vice").Preview(vice)).Odds.Overindulge)
	e := c.show(vice, "21")
	same(t, "0 false", e.Marks[0].After, e.Roll.Overindulged)
}

func TestToughAsNails(t *testing.T) {
	c := crew(Blades(), 0).learn("", "Tough as Nails")
	var got []any
	for level := Lesser; level <= Severe; level++ {
		must(c.TakeHarm("", level, "Hurt"))
		p := must(c.Preview(Action{Base: prowl, Harm: []HarmLevel{level}}))
		got = append(got, p.Pool(), p.Effect)
	}
	same(t, "2d standard 2d limited 1d standard", got...)
	same(t, "[{Prowl 2}] 4", must(c.Preview(Action{Base: prowl})).Sources, c.HarmFelt(c.sheet(""), Fatal))
}

func TestForesightIsFreeTwiceAScore(t *testing.T) {
	c := crew(Blades(), 0).learn("vey", "Foresight")
	helped := using(Action{Base: prowl, Boosts: Boosts{Helper: "vey"}}, "Foresight")
	c.show(helped, "666")
	same(t, "[{use Vey Foresight 0 1 0 0}] 0", c.show(helped, "666").Changes, c.sheet("vey").Stress)
	refused(t, "no uses left", errorOf(c.Preview(helped)))
	must(c.StartDowntime())
	refused(t, "no uses left", errorOf(c.Preview(helped)))
	must(c.StartScore())
	must(c.Preview(helped))
	refused(t, "does not apply", errorOf(c.Preview(using(Action{Base: prowl, Boosts: Boosts{Helper: "nock"}}, "Fore"))))
}

func TestAbilitiesThatAddDice(t *testing.T) {
	protect := Resist{Base: prowess, Against: &Consequence{For: "vey"}}
	for _, c := range []struct {
		owner, ability Name
		box            bool
		move           Move
		dice           int
		other          Move
	}{
		{"", "Forged in the Fire", false, Resist{Base: dice(1)}, 2, Vice{}},
		{"", "Vigorous", false, Fortune{Pool: 1, Reading: Recovery}, 2, Fortune{Who: "vey", Reading: Recovery}},
		{"vey", "Physicker", false, Fortune{Pool: 1, Reading: Recovery}, 2, Fortune{Reading: Project}},
		{"", "Bodyguard", false, protect, 3, Resist{Base: prowess}},
		{"", "Pack Rats", false, Fortune{Pool: 1, Reading: Asset}, 2, Fortune{Reading: Heat}},
		{"", "Ambush", true, Action{Base: prowl}, 3, Resist{}},
		{"", "Scout", true, Group{Base: prowl, With: []Member{{Who: "vey"}}}, 3, Action{Who: "vey"}},
		{"", "Trust in Me", true, Action{Base: prowl}, 3, Vice{}},
		{"", "Savage", true, Action{Base: Base{Trait: "command"}}, 1, Action{Base: prowl}},
		{"", "Weaving the Web", true, Action{Base: Base{Trait: "consort"}}, 1, Action{Who: "vey", Base: Base{Trait: "consort"}}},
		{"vey", "Weaving the Web", true, Fortune{Pool: 1, Reading: Engagement}, 2, Fortune{}},
		{"", "Arcane Mind", true, Fortune{Trait: "hunt", Reading: Gather}, 2, Fortune{}},
		{"", "Predators", true, Fortune{Pool: 1, Reading: Engagement}, 2, Fortune{}},
		{"", "Second Story", true, Fortune{Pool: 1, Reading: Engagement}, 2, Fortune{}},
		{"", "Anointed", true, Resist{Base: prowess}, 3, Action{}},
		{"", "Rook's Gambit", true, Action{Base: Base{Trait: "wreck"}}, 2, Resist{}},
	} {
		t.Run(string(c.ability), func(t *testing.T) {
			plain, able, move := crew(Blades(), 0), crew(Blades(), 0).learn(c.owner, c.ability), c.move
			if c.box {
				same(t, must(plain.Pool(move)).String(), must(able.Pool(move)))
				move = using(move, c.ability)
				refused(t, "does not apply", errorOf(able.Pool(using(c.other, c.ability))))
			} else {
				refused(t, "always on", errorOf(able.Pool(using(move, c.ability))))
			}
			same(t, fmt.Sprint(c.dice, "d"), must(able.Pool(move)))
			same(t, must(plain.Pool(c.other)).String(), must(able.Pool(c.other)))
		})
	}
}

func TestResultLevels(t *testing.T) {
	c := crew(Blades(), 0).learn("", "Connected", "Alchemist")
	must(c.SetCount("", "heat", 5))
	heat := Fortune{Pool: 2, Reading: Heat}
	o := must(c.Preview(heat)).Odds
	same(t, "0 1/4 4/9 11/36", o.Bad, o.Partial, o.Success, o.Critical)
	same(t, "partial 3", c.show(heat, "11").Roll.Outcome, c.Counters["heat"])
	same(t, "success", c.show(using(Fortune{Pool: 1, Reading: Craft}, "Alchemist"), "4").Roll.Outcome)
}

func TestAbilitiesThatResizeASheet(t *testing.T) {
	c := crew(Blades(), 8).learn("", "Survivor", "Composed", "Hardened", "Vigorous")
	must(c.AddCharacter("Quill"))
	boxes := lists.Map(c.Characters, func(ch Character) string {
		return fmt.Sprint(ch.StressBoxes, "/", ch.TraumaLimit, "/", c.HealingClock(ch).Segments)
	})
	same(t, "[10/5/4 10/5/4 11/5/3 10/5/4]", boxes)
	must(c.SetStress("silas", 9))
	must(c.RemoveAbility("silas", "composed"))
	refused(t, "does not fit", errorOf(c.RemoveAbility("silas", "survivor")))
	same(t, "10 9", c.sheet("silas").StressBoxes, c.sheet("quill").StressBoxes)

	must(c.TakeHarm("vey", Moderate, "Cut"))
	must(c.TickHealing("vey", 3))
	e := must(c.AddAbility("vey", must(c.Game.FindAbility("Vigorous"))))
	same(t, "[{1 Cut}] 0 3", c.sheet("vey").Harm, c.sheet("vey").Healing, e.Tick.Before)
}

func TestOnesOwnAbility(t *testing.T) {
	c := crew(Blades(), 0)
	own := Ability{Name: "Knives", On: []RollTag{"skirm", "RESIST"}, Modifier: Modifier{Dice: 2, Effect: 1}}
	own.Price = Price{Cost: 1, Uses: 1}
	must(c.AddAbility("", own))
	e := c.show(using(Action{Base: Base{Trait: "skirmish"}}, "knives"), "111")
	same(t, "great 1 [Skirmish resist]", e.Roll.Effect, c.sheet("").Stress, c.sheet("").Abilities[0].On)

	refused(t, "already has", errorOf(c.AddAbility("", own)))
	refused(t, "no roll \"swim\"", errorOf(c.AddAbility("", Ability{Name: "Fish", On: []RollTag{"swim"}})))
	refused(t, "which rolls", errorOf(c.AddAbility("", Ability{Name: "Vague", Modifier: Modifier{Dice: 1}})))
	refused(t, "choose Knives", errorOf(c.Preview(using(Vice{}, "Forks"))))
	for i := range 49 {
		must(c.AddAbility("", Ability{Name: Name(fmt.Sprint("Knack ", i))}))
	}
	refused(t, "limit of 0 to 50", errorOf(c.AddAbility("", Ability{Name: "More"})))
}

// smallMovesOfEveryKind keeps the pools small enough for abilities to add to them.
func smallMovesOfEveryKind() []Move {
	moves := []Move{
		Action{Base: Base{Trait: "command"}, Stakes: Stakes{Position: Desperate}, Boosts: Boosts{Push: true}},
		Action{Base: Base{Trait: "consort"}, Boosts: Boosts{Helper: "vey"}, Harm: []HarmLevel{Moderate}},
		Action{Base: Base{Trait: "hunt"}, Stakes: Stakes{Position: Controlled}, Bonus: -1},
		Resist{Base: Base{Trait: "resolve"}},
		Resist{Base: dice(1), Against: &Consequence{For: "vey", Harm: Harm{Moderate, "Cut"}}},
		Vice{}, Vice{Push: true},
		Group{Base: prowl, Bonus: -2, Boosts: Boosts{Push: true}, With: []Member{{Who: "vey"}}},
	}
	for _, reading := range FortuneReadings() {
		moves = append(moves, Fortune{Pool: 1, Reading: reading})
	}
	return append(moves, Fortune{Reading: Recovery, Treatment: SelfTreatment, Push: true})
}

// withEveryBox ticks whatever can be paid for, one box after another.
func withEveryBox(c Campaign, move Move) Move {
	ticked := Using{Move: move}
	for _, offer := range must(c.Offers(move)) {
		more := Using{move, lists.Append(ticked.Boxes, offer.Box)}
		if pool, err := c.Pool(more); err == nil && pool <= 4 {
			ticked = more
		}
	}
	return ticked
}

func TestPreviewEqualsRollForEveryAbility(t *testing.T) {
	listed := lists.Map(Blades().ListedAbilities(), Ability.entryName)
	var sets [][]Name
	for _, name := range listed {
		sets = append(sets, []Name{name})
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		random.Shuffle(len(listed), func(i, j int) { listed[i], listed[j] = listed[j], listed[i] })
		sets = append(sets, slices.Clone(listed[:10]))
	}
	for _, set := range sets {
		c := crew(Blades(), Stress(3+random.IntN(6))).learn("", set...)
		if slices.Contains(set, "Foresight") {
			c.learn("vey", "Foresight")
		}
		must(c.TakeHarm("", Moderate, "Stabbed"))
		t.Run(fmt.Sprint(set), func(t *testing.T) {
			changesSomething := len(set) > 1 || c.sheet("").StressBoxes > 9 || c.sheet("").TraumaLimit > 4
			for _, move := range smallMovesOfEveryKind() {
				move = withEveryBox(*c, move)
				comparePreview(t, *c, move)
				isNamed := func(s Source) bool { return s.From == set[0] }
				changesSomething = changesSomething || slices.ContainsFunc(must(c.Preview(move)).Sources, isNamed)
			}
			if !changesSomething {
				t.Error("it is a source of none of the rolls")
			}
		})
	}
}

func TestNoRuleTestsAName(t *testing.T) {
	named, renamed := crew(Blades(), 5), crew(Blades(), 5)
	for i, ability := range Blades().ListedAbilities() {
		if ability.ChooseAction {
			ability.Action = "prowl"
		}
		must(named.AddAbility("", ability))
		ability.Name = Name(fmt.Sprint("Number ", i))
		must(renamed.AddAbility("", ability))
	}
	must(named.TakeHarm("", Moderate, "Cut"))
	must(renamed.TakeHarm("", Moderate, "Cut"))
	for _, move := range smallMovesOfEveryKind() {
		one, other := must(named.Preview(withEveryBox(*named, move))), must(renamed.Preview(withEveryBox(*renamed, move)))
		same(t, fmt.Sprint(one.Odds), other.Odds)
	}
}

func TestAbilitiesFromAGameFile(t *testing.T) {
	game := must(readGame(`
[abilities]
Second Sight = { on = ["scan"], dice = 2 }
[abilities."Ambush"]
on = ["action"]
when = "never"
[attributes]
Wits = ["Scan"]`))
	c := NewCampaign(game)
	same(t, "2d", must(c.learn("", "second si").Pool(Action{Base: Base{Trait: "scan"}})))
	same(t, "never", must(game.FindAbility("ambush")).When)
	refused(t, "no ability", errorOf(game.FindAbility("Iron Will"))) // the game has no Resolve
	for text, want := range map[string]string{
		"\n[abilities]\nA = { on = ['swim'], dice = 1 }": `line 3: abilities.A: the roll "swim"`,
		"[abilities]\nA = { dies = 1 }":                  `line 2: unknown key "dies"`,
		"[abilities]\nA = 1":                             "line 2: A should be written",
		"[counters]\nheat = { carry = 'fame' }":          `line 2: counters.heat: there is no counter "fame"`,
		"[entanglements]\n0 = ['One']":                   "line 2: entanglements.0: list three",
	} {
		refused(t, want, errorOf(readGame(text)))
	}
}

// BenchmarkOddsWithTenAbilities is all that the screen asks for an action: its odds, and its options.
func BenchmarkOddsWithTenAbilities(b *testing.B) {
	boxes := []Name{"Ambush", "Scout", "Trust in Me", "Shadow", "Daredevil", "Rook's Gambit", "Foresight"}
	c := crew(Blades(), 2).learn("", boxes[:6]...).learn("vey", "Foresight")
	c.learn("", "Forged in the Fire", "Tough as Nails", "Survivor")
	must(c.TakeHarm("", Moderate, "Cut"))
	move := using(Action{
		Base: prowl, Stakes: Stakes{Position: Desperate}, Boosts: Boosts{Push: true, Helper: "vey"}, Harm: []HarmLevel{2},
	}, boxes...)
	for b.Loop() {
		must(c.Preview(move))
		c.Compare(move)
	}
}

func BenchmarkOddsLoadBlades(b *testing.B) {
	for b.Loop() {
		Blades()
	}
}

func TestAnAbilityIsNotListedForARollThatTheGameLacks(t *testing.T) {
	game := Blades()
	game.Rolls = []Kind{ActionRoll}
	for _, name := range []Name{"Expertise", "Bodyguard", "Iron Will"} {
		if _, err := game.FindAbility(name); err == nil {
			t.Errorf("%s is listed in a game with only the action roll", name)
		}
	}
}

func TestAFreePushIsOfferedOnlyWhereOneCanPush(t *testing.T) {
	c := NewCampaign(Blades())
	must(c.AddAbility("", must(c.Game.FindAbility("Shadow"))))
	if offers := must(c.Offers(Fortune{Pool: 1, Reading: Engagement})); len(offers) != 0 {
		t.Errorf("the engagement roll offers %v", offers)
	}
	unpushed := Using{Fortune{Pool: 1}, []Box{{Name: "Shadow"}}}
	if _, err := c.Preview(unpushed); !errors.Is(err, ErrNeedsPush) {
		t.Errorf("Shadow with no push: %v", err)
	}
}

func TestASetUpIsOfferedUntilDismissedOrThePhaseEnds(t *testing.T) {
	c := crew(Blades(), 0)
	follow := Using{desperateProwl, []Box{{"vey", SetUpBox}}}
	c.show(Action{Who: "vey", Base: prowl, SetUp: "pos"}, "3")
	refused(t, "set nothing up", errorOf(c.Preview(follow)))
	c.show(Action{Who: "vey", Base: prowl, SetUp: "pos"}, "4")
	e := c.show(follow, "11")
	same(t, "risky []", e.Roll.Position, e.Changes) // no longer desperate, so no XP
	same(t, "1 0", len(must(c.Offers(Group{Base: prowl}))), len(must(c.Offers(Action{Who: "vey"}))))

	c.show(Action{Who: "vey", Base: prowl, SetUp: SetUpEffect}, "6")
	same(t, "great", must(c.Preview(follow)).Effect)
	dismissed := *c
	must(dismissed.DismissSetUp("vey"))
	must(c.StartDowntime())
	same(t, "0 0", len(must(dismissed.Offers(Action{}))), len(must(c.Offers(Action{}))))
}
