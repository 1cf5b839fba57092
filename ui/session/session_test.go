package session

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store"
	"github.com/fitd-cli/fitd/tracker/table"
	"github.com/fitd-cli/fitd/ui/form"
)

func TestARollIsHeldBackUntilItsFreshOddsAreSeen(t *testing.T) {
	p := sitDown(t).crew().tick(form.Push)
	shown := p.committing()
	p.unheard(setStress("Silas", 7)).isRefused(shown, "changed elsewhere").sees("takes TRAUMA", "push=on")
	p.isRefused(shown, "changed elsewhere").rolled(0).commit().rolled(1)
}

func TestRealDiceAreHeldBackOnceAndThenCount(t *testing.T) {
	p := sitDown(t).crew().tick(form.Push).takeRealDice().elsewhere(setStress("Silas", 5))
	p.isRefused(p.answering("642"), "changed elsewhere").answer("642").has("Silas", "7")
}

// Each of these asks about Silas, and is answered after Nock has become the active character.
func TestAnAnswerNeverLandsOnSomeoneElse(t *testing.T) {
	for name, test := range map[string]struct {
		ask    func(*player) *player
		answer string
	}{
		"real dice":   {(*player).takeRealDice, "64"},
		"severe harm": {func(p *player) *player { return p.mark(form.TakeHarm, "3 Leg").commit() }, "no, roll"},
		"fatal harm":  {func(p *player) *player { return p.mark(form.TakeHarm, "4 Fall") }, "yes"},
		"an ability":  {func(p *player) *player { return p.mark(form.AbilityList, "Expertise") }, "Prowl"},
	} {
		t.Run(name, func(t *testing.T) {
			p := test.ask(sitDown(t).crew()).elsewhere(addCharacter("Nock"))
			p.isRefused(p.answering(test.answer), "that was for Silas").rolled(0).has("Nock", "0")
		})
	}
}

func TestTypedTextNeverLandsOnSomeoneElse(t *testing.T) {
	p := sitDown(t).crew()
	harm := marking(form.TakeHarm, "2 Cut")
	harm.For = p.form().For
	p.elsewhere(addCharacter("Nock")).isRefused(harm, "that was for Silas").has("Nock", "0")
}

func TestATraumaThatWasNamedElsewhereIsNotAddedAgain(t *testing.T) {
	nameIt := func(c *tracker.Campaign) (tracker.Event, error) { return c.AddTrauma("Vey", "Cold") }
	for why, change := range map[string]func(*player, store.Change) *player{
		"not on offer": (*player).elsewhere, "changed elsewhere": (*player).unheard,
	} {
		t.Run(why, func(t *testing.T) {
			p := sitDown(t).crew().elsewhere(func(c *tracker.Campaign) (tracker.Event, error) { return c.MarkStress("Vey", 9) })
			change(p, nameIt).isRefused(marking(form.Keyed(form.Trauma, p.sheet("Vey").ID), "Soft"), why)
			if got := fmt.Sprint(p.sheet("Vey").Traumas, p.sheet("Silas").Traumas); got != "[Cold] []" {
				t.Errorf("Vey and Silas have %s", got)
			}
		})
	}
}

func TestSevereHarmThatArrivesBeforeRealDiceIsAskedAbout(t *testing.T) {
	p := sitDown(t).crew().takeRealDice().elsewhere(func(c *tracker.Campaign) (tracker.Event, error) { return c.TakeHarm("", 3, "Leg") })
	p.isRefused(p.answering("64"), "changed elsewhere").rolled(0).answer("no, roll", "64").rolled(1)
}

func TestAnOpenSheetStaysOnItsCharacter(t *testing.T) {
	p := sitDown(t).crew().do(Intent{Verb: Visit, Form: form.SheetForm}).elsewhere(addCharacter("Nock")).set("rating/Hunt", "3")
	if silas, nock := p.sheet("Silas").Ratings["Hunt"], p.sheet("Nock").Ratings["Hunt"]; silas != 3 || nock != 0 {
		t.Errorf("Silas has Hunt %d, and Nock %d", silas, nock)
	}
	p.switchTo("Vey").sees("Vey's sheet")
	p.elsewhere(func(c *tracker.Campaign) (tracker.Event, error) { return c.RemoveCharacter("Vey") }).sees("no longer in the crew")
}

func TestNamingABlankSheetThatHasBeenPlayedKeepsIt(t *testing.T) {
	for answer, want := range map[string]string{"yes, name it": "[Vey] 4 [Cold]", "no, a new sheet": "[Scoundrel Vey] 0 []"} {
		t.Run(answer, func(t *testing.T) {
			p := sitDown(t).set(form.Pool, "3").commit().elsewhere(setStress("", 4)).mark(form.Trauma, "Cold")
			p.mark(form.NewCharacter, "Vey").sees("4 stress and 1 trauma").answer(answer).sees("Vey's sheet")
			if vey := p.sheet("Vey"); fmt.Sprint(p.onDisk().Campaign.Names(), vey.Stress, vey.Traumas) != want {
				t.Errorf("got %v, want %s", p.onDisk().Campaign.Characters, want)
			}
			p.set(form.Ratings, "Sway 2").back().sees("2d: Sway 2")
		})
	}
}

func TestAPinnedPlayerKeepsToTheirOwn(t *testing.T) {
	p := sitDown(t).crew().pinnedTo("Vey").set(form.Trait, "Prowl").throw("4")
	p.elsewhere(func(c *tracker.Campaign) (tracker.Event, error) {
		return c.Roll(tracker.Action{Who: "Silas"}, tracker.Dice{Typed: "11"})
	})
	p.isRefused(Intent{Verb: Undo}, "is Silas's").face().sees("Vey resists").throw("3").has("Vey", "3").undo().has("Vey", "0")

	p.elsewhere(func(c *tracker.Campaign) (tracker.Event, error) { return c.RenameCharacter("Vey", "Veyra") })
	p.mark(form.MarkStress, form.On).has("Veyra", "1").recruit("Nock", "Hunt 1").sees("Nock rolls")
	if active := p.onDisk().Campaign.Active; active != "Silas" {
		t.Errorf("%s is everyone's active character", active)
	}
}

func TestAPinnedPlayerIsAskedWhenTheirCharacterIsRemoved(t *testing.T) {
	removeVey := func(c *tracker.Campaign) (tracker.Event, error) { return c.RemoveCharacter("Vey") }
	p := sitDown(t).crew().pinnedTo("Vey").elsewhere(removeVey).back().sees("asks Who are you playing?", "no longer in the crew")
	p.isRefused(marking(form.MarkStress, form.On), "choose your character").answer("Undo the removal").seesNo("asks").sees("Vey rolls")
	p.elsewhere(removeVey).answer("Silas").mark(form.MarkStress, form.On).has("Silas", "5")
}

func (p *player) guest() *player {
	table := must(table.OpenTable(p.file(), now))
	p.Cleanup(func() {
		if err := table.Close(); err != nil {
			p.Error(err)
		}
	})
	return p.at(table.JoinAsGuest(0))
}

func TestAGuestPicksACharacterOrMakesOne(t *testing.T) {
	host := sitDown(t).crew()
	vey := host.guest().sees("asks Who are you playing?").answer("Vey").sees("Vey rolls").seesNo("asks")
	vey.isRefused(Intent{Verb: TakeSeat}, "keeps its own").isRefused(Intent{Verb: Manage}, "only the host")
	vey.isRefused(marking(form.StartScore, form.On), "not on offer").isRefused(marking(form.NewCharacter, "Two"), "only the host")
	vey.mark(form.TakeHarm, "4 Fall").answer("yes").do(Intent{Verb: TakeSeat}).answer("Silas").sees("Silas rolls")

	nock := host.guest().answer("A new character").sees("asks Name", "Nock").back().sees("asks Who are you")
	nock.answer("A new character", "Nock").sees("Nock's sheet").seesNo("asks")
}

func TestWhatIsCopiedForChatIsWhatAGuestWouldSee(t *testing.T) {
	p := sitDown(t).recruit("@everyone", "Prowl 2").open(form.ClocksForm).set(form.NewClock, "Betrayal 6 secret").back()
	clock := p.onDisk().Log[2].ID
	roll := p.pick(form.Aim, "Betrayal").tick(form.Push).throw("642").reply.Committed
	p.do(Intent{Verb: Note, Entry: roll.ID, Value: "sold out"}).mark(form.Flashback, "1 set up the Betrayal")

	for _, verb := range []Verb{CopyEntry, CopyRecap} {
		chat := p.do(Intent{Verb: verb}).reply.Chat
		if strings.Contains(chat, "Betrayal") || strings.Contains(chat, "sold out") || !strings.Contains(chat, `\@everyone`) {
			t.Errorf("%s gave:\n%s", verb, chat)
		}
	}
	p.isRefused(Intent{Verb: CopyEntry, Entry: clock}, "secret")
}

func TestAFailedSaveIsRememberedUntilOneWorks(t *testing.T) {
	p := sitDown(t).crew().tick(form.Push)
	path := filepath.Join(string(p.home), "default.db")
	whole := must(os.ReadFile(path))
	if err := os.WriteFile(path, []byte("not a campaign"), 0o600); err != nil {
		t.Fatal(err)
	}
	if p.try(p.committing()) == nil || p.sees("push=on").back().session.Unsaved() == nil {
		t.Error("a roll on a ruined file is not reported")
	}
	if err := os.WriteFile(path, whole, 0o600); err != nil {
		t.Fatal(err)
	}
	if p.commit().has("Silas", "6"); p.session.Unsaved() != nil || p.reply.Committed.Dice.Number != 1 {
		t.Errorf("still %v, with the dice of roll %d", p.session.Unsaved(), p.reply.Committed.Dice.Number)
	}
}

func TestMarksWaitTheirTurnOnALockedFileAndRollsDoNot(t *testing.T) {
	p := sitDown(t).crew()
	other := must(sql.Open("sqlite", filepath.Join(string(p.home), "default.db")))
	other.SetMaxOpenConns(1)
	must(other.Exec(`BEGIN IMMEDIATE`))

	must(p.session.Do(marking(form.MarkStress, form.On)))
	must(p.session.Do(marking(form.MarkStress, form.On)))
	must(p.session.Do(Intent{Verb: Set, Field: form.Push, Value: form.On}))
	p.isRefused(p.committing(), "still waiting for +1 stress for Silas").isRefused(Intent{Verb: Undo}, "still waiting")
	if err := other.Close(); err != nil {
		t.Fatal(err)
	}
	p.mark(form.MarkStress, form.On).has("Silas", "7").rolled(0).sees("push=on")
}

func TestAWrongCampaignOrGameCreatesNothing(t *testing.T) {
	p := sitDown(t).do(Intent{Verb: Manage, Value: "new"})
	p.isRefused(p.answering("a/b"), "cannot be a file's name").isRefused(p.answering("default"), "already a campaign")
	p.answer("Hack", "Your own game file").isRefused(p.answering("missing.toml"), "missing.toml").sees("asks Game file")
	p.do(Intent{Verb: Manage}).answer("New campaign", "Crows", "Scum and Villainy").mark(form.MarkStress, form.On)
	p.do(Intent{Verb: Manage}).answer("Play default").has("Scoundrel", "0")
	if got := fmt.Sprint(must(p.home.Current()), " ", len(must(p.home.Names()))); got != "default 2" {
		t.Errorf("the campaign in use, and how many there are: %s", got)
	}
	if report := p.do(Intent{Verb: Manage, Value: "check"}).reply.Report; report.Title != "default is sound." {
		t.Errorf("the check says %v", report)
	}
}

func TestOnlyChoresThatCanBeDoneAreOffered(t *testing.T) {
	alone := sitDown(t).crew()
	hosting := New(Options{Seat: must(alone.join(alone.file())), Now: now})
	for _, c := range []struct {
		who     string
		session *Session
		want    string
	}{
		{"a lone player", alone.session, "[new play/Crows game check repair restore]"},
		{"a host", hosting, "[game check repair restore]"},
		{"a guest", alone.guest().session, "[]"},
	} {
		var offered []form.Value
		for _, chore := range c.session.Chores("Crows") {
			offered = append(offered, chore.Value)
		}
		if got := fmt.Sprint(offered); got != c.want {
			t.Errorf("%s is offered %s, want %s", c.who, got, c.want)
		}
	}
}

func TestAnIntentThatMakesNoSenseIsRefused(t *testing.T) {
	p := sitDown(t)
	for why, in := range map[string]Intent{
		"no verb":               {Verb: "dance"},
		"has no":                {Verb: Open, Form: form.ThreatForm},
		"not on offer":          {Verb: Set, Form: "nowhere", Field: form.Push},
		"cannot be removed":     {Verb: Remove, Field: form.Push},
		"no longer being asked": {Verb: Answer, Field: DiceQuestion, Value: "66"},
		"changed elsewhere":     {Verb: Commit},
	} {
		p.isRefused(in, why).rolled(0).sees("form action")
	}
}

func TestAWarningOutlivesAResultThatComesWithIt(t *testing.T) {
	p := sitDown(t).elsewhere(func(c *tracker.Campaign) (tracker.Event, error) { return c.ChooseLoad("", "1") })
	must(p.session.Do(marking(form.Item, "Anvil 3")))
	must(p.session.Do(marking(form.MarkStress, form.On)))
	var both table.Update
	for len(both.Results) < 2 {
		update := must(p.session.Seat().Next(t.Context()))
		both = table.Update{View: update.View, Results: append(both.Results, update.Results...)}
	}
	p.reply = must(p.session.Apply(both))
	p.sees("over their load of 1").has("", "1")
}
