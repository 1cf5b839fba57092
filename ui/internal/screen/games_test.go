package screen

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store"
)

func playing(t *testing.T, game tracker.Game) *player {
	home := store.Home(t.TempDir())
	must(home.Create("default", game))
	return (&player{TB: t, home: home}).reopen()
}

func TestAThreatRollAndItsPushes(t *testing.T) {
	p := playing(t, tracker.Games()["deep-cuts"]).crew().sees("[Threat] Push Group").seesNo("Action", "Push +1d")
	p.press("T").sees("2 threats", "42.1% 45.4% 12.5%", "7.4% 42.6% 50.0%", "Earns Edge 7.4%")
	p.press("T").throw("6421").sees("AVOIDED, REDUCED, FULL", "T 1 threat", "r push")
	p.press("r").sees("Threat 2 reduced → avoided").press("f").sees("Threat 3 full → reduced")
	p.throw("41").sees("[Threat]").saved("Silas", 6)
	if got := fmt.Sprint(p.sheet("Silas").Standing.Grades); got != "[avoided reduced reduced]" {
		t.Errorf("the threats are %s", got)
	}
	p.press("r").throw("66").press("r").throw("66").saved("Silas", 6).press("r").sees("had no consequence")
}

func TestEdgeIsEarnedAndSpentOnceOnARoll(t *testing.T) {
	p := playing(t, tracker.Games()["deep-cuts"]).crew().seesNo("Edge +1d").throw("66").throw("66").sees("Edge 1 → 2")
	p.press("! @").sees("[ ] Edge +1d", "[x] Edge +1 effect").throw("11").sees("Edge 2 → 1")
	p.press("! p").sees("a push buys nothing").throw("111").seesNo("Edge +1d")
}

func TestAThreatRollWithAnAttributeOrWithNoDice(t *testing.T) {
	p := playing(t, tracker.Games()["deep-cuts"]).crew().press("/ e").sees("Prowess ●●○○").throw("11")
	p.press("r").sees("pushes with / Prowess").press("esc tab tab").sees("leads / Prowl").press("esc")
	p.press("0 T d").sees("Throw 3d6").press("esc o o").sees("From a controlled position")
}

func TestGambitsOnTheScreen(t *testing.T) {
	p := playing(t, tracker.Games()["scum-and-villainy"]).recruit("Ace", "000020000000").sees("Gambits 2")
	p.throw("61").sees("Gambits 2 → 3").press("!").throw("661").sees("Gambits 3 → 2")
}

func TestTheScreenUsesTheGamesWords(t *testing.T) {
	const file = `rolls = ["action", "threat", "resist", "vice", "group", "fortune"]
		words = { stress = "strain", trauma = "eclipse", resist = "endure" }`
	p := playing(t, must(tracker.ReadGame(strings.NewReader(file)))).resize(150, 70).crew().clocks()
	bladesWord := regexp.MustCompile(`(?i)\b(stress|traumas?|resist(s|ed|ing|ance)?)\b`)
	look := func(keys string) {
		t.Helper()
		if word := bladesWord.FindString(p.press(keys).screen()); word != "" {
			t.Errorf("after %q the screen says %q:\n%s", keys, word, p.screen())
		}
	}
	for range p.m.tabs.Offered() {
		look("?")
		look("esc tab")
	}
	for _, keys := range []string{
		"i", "esc w s s s p", "d 111 enter", "r", "esc t", "Cold enter", "S", "F", "esc E", "esc L", "esc R", "esc :",
	} {
		look(keys)
	}
	p.press("esc").sees("Eclipse 1/4 Cold", "strain")
}
