package play

import (
	"fmt"
	"strings"
	"testing"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/draft"
)

func TestLoadAndItems(t *testing.T) {
	p := sitDown(t).crew().mark(draft.Load, "light").mark(draft.Item, "Climbing gear 2").throw("41")
	p.face().tick("armor/armor")
	if warnings := fmt.Sprint(p.form().Forecast.Warnings); !strings.Contains(warnings, "carries 4, which is over their load of 3") {
		t.Errorf("before the armor is spent, the warnings are %s", warnings)
	}
	p.commit().sees("Warning: Silas carries 4").mark(draft.Load, "own").answer("9").open(draft.SheetForm).sees("Armor (2)")
	p.do(Intent{Verb: Remove, Field: "line/item/1/Climbing gear"})
	if ch := p.sheet("Silas"); ch.Load != 9 || ch.LoadUsed() != 2 {
		t.Errorf("Silas carries %d of %d, want 2 of 9", ch.LoadUsed(), ch.Load)
	}
}

func TestAdvancesAreTakenFromAList(t *testing.T) {
	p := sitDown(t).crew().isRefused(marking(draft.Advance, draft.On), "owed no advance").open(draft.CountersForm)
	p.set("counter/prowess-xp", "6").set("counter/playbook-xp", "16").set("counter/crew-xp", "10")
	p.isRefused(marking(draft.Advance, "Hunt"), "not on offer").mark(draft.Advance, "Prowl")
	p.mark(draft.Advance, " own").answer("Expertise", "Prowl").mark(draft.Advance, " own").answer("A reminder", "Reflexes: you act first")
	p.mark(draft.Advance, " crew").answer("A reminder", "Quarters").isRefused(marking(draft.Advance, draft.On), "owed no advance")
	// What follows is no advance, and not the crew's.
	p.mark(draft.AbilityList, " reminder").answer("Mesmerism")

	c, silas := p.onDisk().Campaign, p.sheet("Silas")
	got := fmt.Sprintln(silas.Ratings["Prowl"], len(silas.Abilities), silas.Abilities[1].Text, c.Abilities[0].Name, silas.Counters)
	if want := "3 3 you act first Quarters map[stash:2]\n"; got != want {
		t.Errorf("the advances left %s, want %s", got, want)
	}
}

func TestSpecialArmorGoesThroughTheBestAbilityOrTheOneChosen(t *testing.T) {
	p := sitDown(t).crew().mark(draft.AbilityList, "Battleborn").mark(draft.AbilityList, "Fortitude").throw("41")
	p.face().set(draft.NamedHarm, "3 Poisoned").sees("Spend special 0.0 0% nothing", "Special armor Battleborn, Fortitude")
	p.tick("armor/special").pick(draft.Defense, "With Battleborn").commit().has("Silas", "4, 2 Poisoned, special")
}

func TestTheEngagementAsksItsQuestions(t *testing.T) {
	p := sitDown(t).crew().mark(draft.StartScore, draft.On).sees("1d", "Bold, or complex?")
	p.set("plan/bold", "1").set("plan/weakness", "1").set("plan/contacts", "-1").sees("2d: pool 1, bold 1, weakness 1, rivals -1")
}

func TestAThirdActivityOffersToPay(t *testing.T) {
	p := sitDown(t).crew().mark(draft.AbilityList, "Envoy").mark(draft.StartDowntime, draft.On)
	p.tick("box/Envoy").set(draft.TargetTier, "1").sees("With Envoy, Crew coin 0 → 2, Rep 0 → 3").commit().throw("11")
	p.seesNo("pay=").tick(draft.Friend).sees("friend 1").throw("11").commit()
	p.set(draft.Activity, "train").sees("Pay 1 of 2 coin").commit()
	p.set(draft.Activity, "asset").pick(draft.Pay, "Pay 1 of 3 rep").sees("friend=off").throw("11")
	p.set(draft.Activity, "vice").pick(draft.Pay, "Not paid for").throw("1")
	if got := fmt.Sprint(p.onDisk().Campaign.Counters); got != "map[coin:1 rep:2]" {
		t.Errorf("the crew has %s", got)
	}
}

func TestPricesAndThePayoffReadACounterThatStartsAboveZero(t *testing.T) {
	game := must(tracker.ReadGame(strings.NewReader("name = \"Rich\"\n[counters]\ntier = {start = 2}\ncoin = {start = 5}\nrep = {}\nheat = {}")))
	p := playing(t, game).crew().mark(draft.StartDowntime, draft.On).sees("target-tier=2").tick(draft.NoPayoff)
	p.set(draft.Activity, "asset").throw("11").sees("1 of 5 coin")
	p.set(draft.Activity, "train").commit().set(draft.Activity, "train").sees("Pay 1 of 5 coin")
}

func TestOwnCountersAndAnotherGame(t *testing.T) {
	p := sitDown(t).crew().open(draft.CountersForm).set(draft.NewCounter, "Old scars 3 each").set("counter/old scars", "2").sees("Old scars 2/3")
	p.do(Intent{Verb: Manage, Value: changeGame})
	p.isRefused(p.answering("Scum and Villainy"), "Vey would lose Prowl 1").answer("Deep Cuts").sees("Edge", "Old scars 2/3")
	p.do(Intent{Verb: Remove, Field: "counter/old scars"}).seesNo("Old scars").open(draft.GroupForm).throw("61/2")
	p.has("Silas", "4").switchTo("Vey").face().sees("Threat 1 full → reduced")
}

func TestAGuestHasTheirOwnSheetButNotTheCrews(t *testing.T) {
	p := sitDown(t).crew().mark(draft.AbilityList, "Calculating").mark(draft.StartDowntime, draft.On).tick(draft.NoPayoff)
	vey := p.guest().answer("Vey").mark(draft.Load, "normal").mark(draft.Item, "Lantern")
	vey.isRefused(Intent{Verb: Open, Form: draft.PayoffForm}, "no \"payoff\" form")
	vey.open(draft.CountersForm).seesNo("new-counter").set("counter/crew-xp", "10").isRefused(marking(draft.Advance, draft.On), "owed no advance")
	vey.open(draft.DowntimeForm)
	for range 3 {
		vey.set(draft.Activity, "train").commit()
	}
	if silas := p.sheet("Silas"); silas.Counters["stash"] != 2 || silas.Abilities[0].Used != 1 {
		t.Errorf("Silas has %v, and has used Calculating %d times", silas.Counters, silas.Abilities[0].Used)
	}
}
