package play

import (
	"testing"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/draft"
)

// At 4 stress, 4d gets a 4 or better 15 times in 16. After a push, resisting with 2d brings trauma on a 1 to 3,
// which is 1 time in 4, and 4d leaves something to resist with a chance of (5/6)^4.
func TestPushingIsComparedWithWhatIsTicked(t *testing.T) {
	p := sitDown(t).elsewhere(setStress("", 4)).tick(draft.Assist)
	p.sees("\nAssist 87.5% 42.1% 1.6%", "\nPush+assist 93.8% 51.8% 12.1%").seesNo("\nPush 87.5%", "\nPlain")
	p.tick(draft.Push).sees("\nAssist 87.5% 42.1% 1.6%", "\nPush+assist 93.8% 51.8% 12.1%")
	p.set(draft.Assist, draft.Off).sees("\nPlain 75.0%", "\nPush 87.5%", "\nBargain 87.5%").seesNo("Free")
}

// Two pushes at 4 stress leave one box, so any resistance that costs stress brings trauma: (5/6)^3 of (5/6)^2.
func TestARowKeepsAPushForEffect(t *testing.T) {
	sitDown(t).elsewhere(setStress("", 4)).tick(draft.PushEffect).sees("\nPush+effect 87.5% 42.1% 40.2%").seesNo("\nPush 87.5%")
}

func TestAnAssistTakesThePlaceOfAPushToAct(t *testing.T) {
	p := sitDown(t).crew().mark(draft.TakeHarm, "3 Leg").tick(draft.ID(draft.HarmRow, 3), draft.PushToAct, draft.Assist)
	p.sees("no need to push to act", "push-to-act=off").throw("666").has("Silas", "4, 3 Leg").has("Vey", "1")
}

func TestAProtectorsRowNamesTheirArmor(t *testing.T) {
	p := sitDown(t).crew().open(draft.ResistForm).set(draft.NamedHarm, "2 Cut").pick(draft.Protector, "Vey protects")
	p.tick(draft.ID(draft.Armor, tracker.PlainArmor)).sees("\nVey takes it + armor 0.0 0% harm 1")
	p.set(draft.TakeIt, draft.Off).sees("\nVey instead 1d 2.5 0% harm 1", "\nVey instead 1d + armor 2.5 0% nothing")
}
