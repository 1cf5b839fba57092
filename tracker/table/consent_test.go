package table

import (
	"reflect"
	"strings"
	"testing"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store"
)

// These go past the forms, which would have asked first.
func TestAGuestSpendsNothingOfASeatedTeammatesUnasked(t *testing.T) {
	prowl, cut := tracker.Base{Trait: "Prowl"}, tracker.Harm{Level: 2, Text: "Cut"}
	for name, change := range map[string]store.Change{
		"an assist": roll(tracker.Action{Base: oneDie, Boosts: tracker.Boosts{Helper: "Silas"}}, "4,4"),
		"a group":   roll(tracker.Group{Base: prowl, With: []tracker.Member{{Who: "Silas", Dice: 1}}, Bonus: 1}, "4/4"),
		"protection that costs nothing, as the dice fall": roll(
			tracker.Resist{Who: "Silas", Base: oneDie, Against: &tracker.Consequence{For: "Vey"}}, "6"),
		"harm, taken whole": func(c *campaign) (event, error) { return c.Face("Silas", tracker.Consequence{Harm: cut, For: "Vey"}) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := openHosted(t)
			h.JoinAsGuest(h.sheet("Silas").ID)
			before := h.sheets()
			h.vey.Write("a try", "", change)
			if err := h.result(h.vey).Err; err == nil || !strings.Contains(err.Error(), "nobody has said yes") || !same(before, h.sheets()) {
				t.Errorf("got %v, and\n%+v", err, h.sheets())
			}
		})
	}
}

func TestAGuestSpeaksOnlyForThemselves(t *testing.T) {
	put := func(by, who tracker.Name, state tracker.HelpState) func(*campaign) error {
		return func(c *campaign) error {
			return c.PutHelp(tracker.Help{Kind: tracker.AssistHelp, By: by, For: who, State: state})
		}
	}
	for name, try := range map[string]struct {
		change    func(*campaign) error
		isAllowed bool
	}{
		"offer":              {put("Vey", "Silas", tracker.HelpOffered), true},
		"ask":                {put("Silas", "Vey", tracker.HelpAsked), true},
		"say yes for Silas":  {put("Silas", "Vey", tracker.HelpOffered), false},
		"ask for Nock":       {put("Silas", "Nock", tracker.HelpAsked), false},
		"end others' offers": {func(c *campaign) error { c.EndHelp(func(tracker.Help) bool { return true }); return nil }, false},
		"call":               {func(c *campaign) error { _, err := c.MakeCall(tracker.Call{For: "Vey"}); return err }, false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := openHosted(t)
			h.host.Converse("an offer", put("Nock", "Silas", tracker.HelpOffered))
			must(0, h.result(h.host).Err)
			before := h.sheets()
			h.vey.Converse("a try", try.change)
			if err := h.result(h.vey).Err; (err == nil) != try.isAllowed || reflect.DeepEqual(before, h.sheets()) == try.isAllowed {
				t.Errorf("got %v, and %+v", err, h.sheets().Conversation)
			}
		})
	}
}

func TestTheGMsPartIsRefusedAGuest(t *testing.T) {
	for why, change := range map[string]store.Change{
		"remove a clock": removeClock("Vault"),
		"deal":           func(c *campaign) (event, error) { return c.Deal("Vey", tracker.Consequence{Text: "trips"}) },
		"secret roll":    roll(tracker.Fortune{Pool: 1, Secret: true}, "4"),
	} {
		h := openHosted(t)
		h.vey.Write("a try", "", change)
		if err := h.result(h.vey).Err; err == nil || !strings.Contains(err.Error(), why) {
			t.Errorf("%s: got %v", why, err)
		}
		h.do(h.vey, "", addClock("Own", false))
		h.do(h.vey, "", removeClock("Own"))
	}
}
