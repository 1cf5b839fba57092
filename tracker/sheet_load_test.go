package tracker

import "testing"

func TestLoad(t *testing.T) {
	c := crew(Blades(), 0).learn("vey", "Mule")
	same(t, "[{light 3} {normal 5} {heavy 6}] [{light 5} {normal 7} {heavy 8}]", c.Loadouts(c.sheet("")), c.Loadouts(c.sheet("vey")))
	must(c.SpendArmor("nock", PlainArmor))
	same(t, "0", c.sheet("nock").LoadUsed()) // Nock chose no load

	must(c.ChooseLoad("", "n"))
	must(c.MarkItem("", Item{"Lantern", 1}))
	same(t, "[]", must(c.SpendArmor("", PlainArmor)).Warnings)
	same(t, "[Silas carries 6, which is over their load of 5]", must(c.SpendArmor("", HeavyArmor)).Warnings)
	must(c.RestoreArmor("", ""))
	must(c.SpendArmor("", PlainArmor))
	must(c.RemoveItem("", "lan"))
	same(t, "[{Armor 2} {Heavy armor 3}]", c.sheet("").Items)
	same(t, "1", len(must(c.ChooseLoad("", "4")).Warnings))

	must(c.StartDowntime())
	same(t, "4", c.sheet("").Load)
	must(c.StartScore())
	same(t, "0 []", c.sheet("").Load, c.sheet("").Items)

	refused(t, "light, normal or heavy, or give a number", errorOf(c.ChooseLoad("", "huge")))
	refused(t, "limit of 1 to 20", errorOf(c.ChooseLoad("", "0")))
	refused(t, "limit of 0 to 20", errorOf(c.MarkItem("", Item{"Balloon", -1})))
	for range 30 {
		must(c.MarkItem("", Item{"Pebble", 0}))
	}
	refused(t, "items: 31", errorOf(c.MarkItem("", Item{"Pebble", 0})))
}
