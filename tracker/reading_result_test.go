package tracker

import (
	"errors"
	"testing"

	"github.com/fitd-cli/fitd/roller"
)

func TestQualityCountsFromTier(t *testing.T) {
	for outcome, want := range map[roller.Outcome]int{
		roller.Bad: 1, roller.Partial: 2, roller.Success: 3, roller.Critical: 4,
	} {
		if got := Quality(2, outcome); got != want {
			t.Errorf("%s at Tier 2 is quality %d, want %d", outcome, got, want)
		}
	}
}

func TestOnlyAnEntanglementRollBringsOne(t *testing.T) {
	s := Setup{Entanglements: []Name{"a", "b", "c"}}
	for outcome, want := range map[roller.Outcome]Name{
		roller.Bad: "a", roller.Partial: "b", roller.Success: "c", roller.Critical: "c",
	} {
		if got, other := s.Entanglement(outcome), (Setup{}).Entanglement(outcome); got != want || other != "" {
			t.Errorf("%s brings %q, want %q; another roll brings %q", outcome, got, want, other)
		}
	}
}

func TestDeadlyHarmIsTheLeastThatKills(t *testing.T) {
	c := NewCampaign(Blades())
	for _, next := range []HarmLevel{1, 3, 2, 2, 1} {
		must(c.TakeHarm("", next, "Cut"))
		for level := Lesser; level <= Fatal; level++ {
			trial := c
			must(trial.TakeHarm("", level, "More"))
			if deadly := c.Characters[0].DeadlyHarm(); trial.Characters[0].Dead() != (level >= deadly) {
				t.Errorf("with %v, level %d is said to be the least that kills; not so at %d",
					c.Characters[0].Harm, deadly, level)
			}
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
