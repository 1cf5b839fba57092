package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A session that has fitd speak of stress and trauma in every way that it can.
// The player's own text has those words too, always with a ~ before them.
const wordsSession = `character add ~Stress prowl=2 --stress-boxes 10 --trauma-limit 3 --resist-dice 1
character add Vey sway=1
ability add Rook
ability add Daredevil
ability add Survivor
ability add Expertise --action sway
ability list --all
clock add ~Trauma 8
stress 6 --note ~stress
stress 99
stress x
odds sway --push --rolls 2
odds threat sway --threats 2 --rolls 2
odds resist resolve --harm 2` + "\u00a0" + `~trauma
odds vice
odds vice --skip
odds group sway --with ~Stress+push --push --rolls 2
odds fortune --reading incarceration --rolls 2
odds sway --push --push-effect
odds sway --stress 40
odds clock 4 --pool 2 --danger 4
plan 4 --pool sway --danger 4
plan 4 --pool sway --danger 4 --facing 2
roll sway --push --assist-by ~Stress --dice 111
threat sway --dice 1
resist resolve --dice 11
trauma
trauma ~Trauma
status
trauma --remove
trauma --remove
group sway --with 1 --dice 1/1
vice --dice 11
vice --skip
flashback 1 ~stress
consequence --avoid --harm 1` + "\u00a0" + `Cut
fortune --reading incarceration --dice 11
stress +20
stress +20
stress +20
roll sway
status
undo
log --all --full
recap
recap --format markdown
table
table --format html`

func TestAGamesWordsReachAllThatFitdSays(t *testing.T) {
	const rolls = `rolls = ["action", "threat", "resist", "vice", "group", "fortune"]` + "\n"
	start := func(file string) home {
		h := newHome(t)
		check(os.WriteFile(filepath.Join(string(h), "game.toml"), []byte(file), 0o600))
		h.fitd("campaign new Ours --game game.toml")
		return h
	}
	run := func(h home, line string) string {
		out, err := h.command(program("fitd"), strings.Split(line, " ")...).CombinedOutput()
		if exit, failed := errors.AsType[*exec.ExitError](err); err != nil && (!failed || exit.ExitCode() != exitRefused) {
			t.Fatalf("fitd %s: %v\n%s", line, err, out)
		}
		return string(out)
	}
	blades := start(rolls)
	renamed := start(rolls + `words = { stress = "strain", trauma = "eclipse", resist = "endure", retires = "fades", retired = "gone" }`)

	bladesWord := regexp.MustCompile(`(?i)\b(stress|traumas?|retire[sd]|resist(s|ed|ing|ance)?)\b`)
	ownText := regexp.MustCompile(`(?i)~(stress|trauma)`)
	// A command to type, and a roll as --on names it, keep their words.
	typed := regexp.MustCompile(`fitd \w+|--on \S+|on resist( or| rolls| \()`)
	lines := strings.Split(wordsSession, "\n")
	for _, line := range lines[:fewerIfShort(len(lines), 12)] {
		before, after := run(blades, line), run(renamed, line)
		if !slices.Equal(ownText.FindAllString(before, -1), ownText.FindAllString(after, -1)) {
			t.Errorf("fitd %s changed the player's text:\n%s", line, after)
		}
		said := ownText.ReplaceAllString(typed.ReplaceAllString(after, ""), "")
		if word := bladesWord.FindString(said); word != "" {
			t.Errorf("fitd %s says %q:\n%s", line, word, after)
		}
	}

	key := regexp.MustCompile(`"\w+":`)
	for _, line := range []string{"status", "log --all", "recap", "table", "odds resist 2"} {
		before, after := run(blades, line+" --json"), run(renamed, line+" --json")
		if keys := key.FindAllString(after, -1); keys == nil || !slices.Equal(keys, key.FindAllString(before, -1)) {
			t.Errorf("fitd %s --json has other keys:\n%s", line, after)
		}
	}
}
