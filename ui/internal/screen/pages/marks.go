package pages

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// edit is a change to one character, under whatever name they have when it is saved.
type edit func(c *tracker.Campaign, who tracker.Name) (tracker.Event, error)

func save(screen pane.Screen, ch tracker.Character, what string, change edit) error {
	return screen.Save(pane.Save{What: what + " for " + string(ch.Name), Change: pane.OnCharacter(ch.ID, change)})
}

// MarkStress marks stress, or clears it.
func MarkStress(screen pane.Screen, amount tracker.Stress) error {
	ch, words := screen.Table().Character, screen.Table().Words()
	if amount < 0 && ch.Stress == 0 {
		return errors.New(words.Sayf("%s has no stress to clear", ch.Name))
	}
	mark := func(c *tracker.Campaign, who tracker.Name) (tracker.Event, error) { return c.MarkStress(who, amount) }
	return save(screen, ch, words.Sayf("%+d stress", amount), mark)
}

// WithUnnamedTrauma finds a character whose trauma waits for its condition:
// the screen's own first, and no other on a screen that is pinned.
func WithUnnamedTrauma(table *pane.Table) (ch tracker.Character, found bool) {
	i := slices.IndexFunc(table.Campaign.Characters, tracker.Character.Unnamed)
	if own := table.Character; own.Unnamed() || i < 0 || table.Pinned {
		return own, own.Unnamed()
	}
	return table.Campaign.Characters[i], true
}

// AskTrauma names a character's new trauma, or adds one.
func AskTrauma(screen pane.Screen, ch tracker.Character) error {
	game := &screen.Table().Campaign.Game
	if err := game.CheckTraumaIsKept(); err != nil {
		return err
	}
	label := "New trauma"
	if ch.Unnamed() {
		label = "Trauma"
	}
	conditions := slices.DeleteFunc(slices.Clone(game.Conditions), func(condition tracker.Name) bool {
		return slices.Contains(ch.Traumas, condition)
	})
	screen.Ask(pane.Prompt{
		Label: game.Words.Say(label),
		Hint:  string(ch.Name) + " is " + view.Join(", or ", view.Join(", ", conditions...), "a word of your own."),
		Submit: func(text string) error {
			add := func(c *tracker.Campaign, who tracker.Name) (tracker.Event, error) { return c.AddTrauma(who, text) }
			return save(screen, ch, game.Words.Say("a trauma"), add)
		},
	})
	return nil
}

// splitNumber cuts a leading number from the words after it.
func splitNumber(text string) (n int, words string, found bool) {
	end := strings.IndexFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsLetter(r) })
	if end < 0 {
		end = len(text)
	}
	n, err := roller.ParseNumber(text[:end])
	if err != nil {
		return 0, text, false
	}
	return n, strings.TrimSpace(text[end:]), true
}

// AskFlashback pays for a flashback.
func AskFlashback(screen pane.Screen) error {
	hint := screen.Table().Words().Say("Its stress, then what happened, like: 1 bribed the guard")
	ch := screen.Table().Character
	screen.Ask(pane.Prompt{Label: "Flashback", Hint: hint, Submit: func(text string) error {
		cost, note, found := splitNumber(text)
		if !found {
			return errors.New("start with a number. " + hint)
		}
		pay := func(c *tracker.Campaign, who tracker.Name) (tracker.Event, error) {
			return c.Flashback(who, tracker.Stress(cost))
		}
		return screen.Save(pane.Save{What: "a flashback", Note: note, Change: pane.OnCharacter(ch.ID, pay)})
	}})
	return nil
}

// RestoreArmor restores everyone's boxes.
func RestoreArmor(screen pane.Screen) error {
	hasSpent := func(ch tracker.Character) bool { return len(ch.SpentArmor) > 0 }
	if !slices.ContainsFunc(screen.Table().Campaign.Characters, hasSpent) {
		return errors.New("nobody has spent any armor")
	}
	return screen.Save(pane.Save{What: "restoring armor", Change: (*tracker.Campaign).RestoreCrewArmor})
}

// AskNote replaces the note on an entry.
func AskNote(screen pane.Screen, e tracker.Entry, then func(tracker.Entry)) error {
	screen.Ask(pane.Prompt{
		Label: "Note", Hint: view.Sentence(e.Event).String(), Text: string(e.Note),
		Submit: func(text string) error { return screen.Annotate(e.ID, text, then) },
	})
	return nil
}
