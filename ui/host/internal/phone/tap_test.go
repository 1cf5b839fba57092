package phone

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/fitd-cli/fitd/tracker"
)

// errands are runs of intents, less their braces. Several try what only the host may do.
var errands = [][]string{
	{`"verb":"set","field":"push","value":"on"`, `"verb":"commit","real_dice":true`, `"verb":"answer","field":"dice","value":"6"`},
	{`"verb":"set","form":"marks","field":"take-harm","value":"4 Cut"`, `"verb":"answer","field":"fatal-harm","value":"on"`, `"verb":"take-seat"`},
	{`"verb":"set","form":"marks","field":"mark-stress","value":"on","for":3`, `"verb":"undo"`, `"verb":"undo"`, `"verb":"redo"`},
	{`"verb":"open","form":"deal"`, `"verb":"open","form":"payoff"`, `"verb":"set","form":"downtime","field":"start-downtime","value":"on"`},
	{`"verb":"remove","form":"clocks","field":"clock/5"`, `"verb":"set","form":"clocks","field":"clock/5","value":"3"`},
	{`"verb":"set","form":"marks","field":"character","value":"3"`, `"verb":"answer","field":"seat","value":"3"`},
	{`"verb":"retract","entry":2`, `"verb":"copy-entry","entry":5`, `"verb":"ask-note","entry":5`, `"verb":"answer","field":"note","value":"x"`},
	{`"verb":"go","value":"log"`, `"verb":"read-log","count":-1`, `"verb":"recap"`, `"verb":"copy-recap"`, `"verb":"back"`},
	{`"verb":"manage","value":"export"`, `"verb":"go","value":"reading"`, `"verb":7`, `"verb":"ask","form":"own-ability","field":"dice"`},
}

func FuzzReadTap(f *testing.F) {
	for _, intent := range slices.Concat(errands...) {
		f.Add([]byte(`{"session":"a","turn":1,"intent":{` + intent + "}}"))
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		tap, err := ReadTap(body)
		if err != nil {
			if len(err.Error()) > 300 || strings.ContainsFunc(err.Error(), unicode.IsControl) {
				t.Fatalf("the refusal is no sentence: %q", err)
			}
			return
		}
		if again := must(ReadTap(must(json.Marshal(tap)))); again != tap || tap.Intent.Verb == "manage" {
			t.Fatalf("%s was read as %+v, and then as %+v", body, tap, again)
		}
	})
}

// FuzzTaps carries out each line as a tap. Give it -fuzzminimizetime 1x, since each run opens a campaign.
func FuzzTaps(f *testing.F) {
	for _, intents := range errands {
		f.Add(`{"intent":{` + strings.Join(intents, "}}\n{\"intent\":{") + "}}")
	}
	f.Fuzz(func(t *testing.T, bodies string) {
		if strings.Contains(strings.ToLower(bodies), strings.ToLower(secret)) {
			t.Skip("a player's own guess is shown to them")
		}
		tb := openTable(t, tracker.Blades())
		vey, _ := tb.join("a").tap("Vey"), tb.join("b").tap("Silas")
		notVeys := func() string {
			c := tb.host.View().Campaign
			return fmt.Sprint(tb.sheet("Silas"), must(c.Clock(secret)), c.Phase, c.Game.Name)
		}
		before := notVeys()
		for body := range strings.Lines(bodies) {
			tap, err := ReadTap([]byte(body))
			if err != nil || tap.Intent.Verb == leave {
				continue
			}
			must(0, vey.send(tap.Intent))
			if strings.Contains(vey.text(), secret) || notVeys() != before {
				t.Fatalf("after %s, what is not Vey's is %s, and the page is %s", body, notVeys(), vey.text())
			}
		}
	})
}
