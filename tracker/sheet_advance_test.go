package tracker

import "testing"

func TestAnAdvanceIsOwedUntilItIsTaken(t *testing.T) {
	c, ambush := crew(Blades(), 0), must(Blades().FindAbility("Ambush"))
	refused(t, "owed no advance", errorOf(c.AdvanceAction("", "prowl")))
	must(c.AddCount("", "prowess-xp", 17))
	c.show(desperateProwl, "11")
	must(c.StartScore())
	same(t, "map[prowess-xp:3]", c.sheet("").Advances)
	refused(t, "a dot in Finesse, Prowl, Skirmish or Wreck", errorOf(c.AdvanceAction("", "hunt")))
	refused(t, "no advance is owed for an ability", errorOf(c.AdvanceAbility("", ambush)))

	same(t, "[]", must(c.AdvanceAction("", "prowl")).Warnings)
	same(t, "[Silas needs Mastery to go past 3 dots]", must(c.AdvanceAction("", "prowl")).Warnings)
	must(c.AdvanceAction("", "wreck"))
	same(t, "4 1 map[]", c.sheet("").Ratings["Prowl"], c.sheet("").Ratings["Wreck"], c.sheet("").Advances)

	must(c.AddCount("", "playbook-xp", 16))
	must(c.AdvanceAbility("", ambush))
	refused(t, "already has", errorOf(c.AdvanceAbility("", ambush)))
	same(t, "1 map[playbook-xp:1]", len(c.sheet("").Abilities), c.sheet("").Advances)
}

func TestACrewAdvancePaysEveryone(t *testing.T) {
	c, workshop := crew(Blades(), 0), must(Blades().FindAbility("Workshop"))
	refused(t, "crew is owed no advance", errorOf(c.AdvanceAbility("", workshop)))
	must(c.SetCount("", "tier", 2))
	must(c.SetCount("vey", "stash", 38))
	must(c.TakeHarm("nock", Fatal, "Hanged"))
	must(c.AddCount("", "crew-xp", 9))
	same(t, "map[]", c.Advances)
	must(c.AddCount("", "crew-xp", 2))
	same(t, "map[crew-xp:1] 1 4 40 0", c.Advances, c.Counters["crew-xp"], c.count("Silas", "stash"), c.count("Vey", "stash"), c.count("Nock", "stash"))
	must(c.AdvanceAbility("", workshop))
	same(t, "map[] Workshop", c.Advances, c.Abilities[0].Name)
}
