package tracker

import (
	"strings"
	"testing"
	"unicode"

	"github.com/fitd-cli/fitd/tracker/internal/names"
)

func TestMatch(t *testing.T) {
	same(t, "O'Neil-Ash Vey", must(Match("name", "o’neil–a", []string{"O'Neil-Ash"})), must(Match("name", "“Vey”", []string{"Vey"})))
	names := []string{"Al", "Alba", "Élodie", "Ägir", "Мира"}
	for typed, want := range map[string]string{
		"al": "Al", "ALB": "Alba", "elo": "Élodie", "E\u0301lodie": "Élodie", "ми": "Мира",
	} {
		same(t, want, must(Match("name", typed, names)))
	}
	refused(t, "could be Al, Alba or Ägir", errorOf(Match("name", "a", names)))
	refused(t, "choose Al, Alba, Élodie, Ägir or Мира", errorOf(Match("name", "x", names)))
}

func FuzzNamesAndNotes(f *testing.F) {
	for _, seed := range []string{"Silas", " a  b ", "\x1b[31m", "\u009b1m", "\u202eevil", "\xff", "\u200b", "e\u0301"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		name, badName := ParseName(text)
		note, badNote := ParseNote(text)
		if strings.ContainsFunc(string(name)+string(note), unicode.IsControl) {
			t.Errorf("%q let a control character through: %q, %q", text, name, note)
		}
		// Whatever is accepted must also pass when it is read back.
		if badName == nil && names.Check("name", name) != nil || badNote == nil && names.CheckNote("note", string(note)) != nil {
			t.Errorf("%q was accepted as %q and %q, which cannot be stored", text, name, note)
		}
	})
}

func TestWordsReplaceOnlyWholeWordsOfTheFormat(t *testing.T) {
	words := Words{Stress: "100% strain", Trauma: "eclipse", Resist: "push", Retires: "dies", Retired: "dead"}
	for phrase, want := range map[string]string{
		"Stress, a trauma and TRAUMA":       "100% strain, an eclipse and ECLIPSE",
		"A trauma; 2 traumas":               "An eclipse; 2 eclipses",
		"resists, Resisting, if resisted":   "pushes, Pushing, if pushed",
		"--stress stress_boxes distress é…": "--stress stress_boxes distress é…",
		"has retired, and retires":          "is dead, and dies",
	} {
		same(t, want, words.Say(phrase))
		same(t, want+" stress", words.Sayf(phrase+" %s", "stress"))
		same(t, phrase, Words{}.Say(phrase))
	}
}

func TestRefusalsUseTheGamesWords(t *testing.T) {
	c := soloIn(must(readGame("words = { stress = 'strain', trauma = 'scar' }")))
	must(c.RenameCharacter("", "Stress"))
	refused(t, "strain: 99 is outside", errorOf(c.SetStress("", 99)))
	refused(t, "Stress has no scar", errorOf(c.RemoveTrauma("", "")))
	refused(t, "strain 12 does not fit", errorOf(c.Suppose("", 12, 9)))
	refused(t, "scar limit: 0", errorOf(c.SetCharacter("", Setting{Field: TraumaLimitField})))
}

func TestAGamesWordsTakeEnglishEndings(t *testing.T) {
	for verb, want := range map[Name]string{
		"push":      "pushes pushed pushing",
		"endure":    "endures endured enduring",
		"defy":      "defies defied defying",
		"pray":      "prays prayed praying",
		"free":      "frees freed freeing",
		"grit":      "grits gritted gritting",
		"weather":   "weathers weathered weathering",
		"shrug off": "shrugs off shrugged off shrugging off",
	} {
		same(t, want, Words{Resist: verb}.Say("resists resisted resisting"))
	}
	same(t, "old agonies", Words{Trauma: "old agony"}.Say("traumas"))
}
