package cli

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/spf13/pflag"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store"
	"github.com/fitd-cli/fitd/tracker/table"
	"github.com/fitd-cli/fitd/ui/cli/internal/jsonout"
	"github.com/fitd-cli/fitd/ui/form"
	"github.com/fitd-cli/fitd/ui/session"
)

// scene is a campaign in which one thing can be done by a form or by a command.
type scene struct {
	// setUp has the commands that make the campaign, with a semicolon between them.
	setUp string
	form  form.ID
	// guest, if there is one, has the form at a hosted table.
	guest tracker.Name
	// fields and command do the plain thing, to which each pair adds.
	fields, command string
	pairs           []pair
}

// pair is some fields, and the flags that should do the same.
type pair struct {
	// fields has ID=VALUE, or the id of a box or a button, with commas between. {Vey} stands for Vey's id.
	// "remove=ID" removes what a field stands for, and "throw=FACES" rolls real dice.
	fields string
	// flags follow the scene's command. If they start with a command, they replace it. A space within a word is ␣.
	flags string
	// want has PATH=VALUE for each fact that the rules say must change. See [promisedFacts].
	want string
}

// sharedSeed starts with five dice of 4 or better, so that a group's leader pays for no bad roll.
const sharedSeed = "104"

func TestEachFieldAndItsFlagDoWhatTheRulesSay(t *testing.T) {
	discardOutput(t)
	r := routes{T: t, campaigns: map[string][]byte{}, isUsed: map[string]bool{}}
	for _, s := range scenes() {
		plain := promisedFacts(r.byCommand(s, s.command))
		for _, p := range s.pairs {
			r.compare(s, p, plain)
		}
	}

	excused := withNoCounterpart()
	for _, name := range slices.Sorted(maps.Keys(r.isUsed)) {
		id := name[strings.LastIndex(name, " ")+1:]
		if !r.isUsed[name] && excused[name] == "" && excused[id] == "" {
			t.Errorf("%s is in no pair: add it to scenes, or say why not in withNoCounterpart", name)
		}
	}
}

// routes plays scenes by forms and by commands.
type routes struct {
	*testing.T
	// campaigns has the file that each set-up makes.
	campaigns map[string][]byte
	// isUsed has each field that was shown, as "payoff form coin", and each flag of a command that was run, as "payoff --coin".
	isUsed map[string]bool
}

func (r routes) compare(s scene, p pair, plain facts) {
	line := p.flags
	if strings.HasPrefix(line, "--") {
		line = s.command + " " + line
	}
	byCommand, byForm := r.byCommand(s, line), r.byForm(s, s.fields+","+p.fields)

	commandFacts, formFacts := allFacts(byCommand), allFacts(byForm)
	either := maps.Clone(commandFacts)
	maps.Copy(either, formFacts)
	for _, path := range slices.Sorted(maps.Keys(either)) {
		if commandFacts[path] != formFacts[path] {
			r.Errorf("%s is %q by fitd %s, but %q by %s", path, commandFacts[path], line, formFacts[path], p.fields)
		}
	}

	got := promisedFacts(byCommand)
	for _, fact := range splitWords(p.want) {
		path, want, _ := strings.Cut(fact, "=")
		if got[path] != want || plain[path] == want {
			r.Errorf("fitd %s should change %s to %q: it is %q, and was %q", line, path, want, got[path], plain[path])
		}
	}
}

// start returns a home that has a fresh copy of the campaign that a set-up makes.
func (r routes) start(setUp string) store.Home {
	if setUp == "" {
		return store.Home(r.TempDir())
	}
	if made, isMade := r.campaigns[setUp]; isMade {
		home := store.Home(r.TempDir())
		check(os.WriteFile(filepath.Join(string(home), "default.db"), made, 0o600))
		return home
	}
	// Set-ups begin alike, so each goes on from a shorter one.
	lastSemicolon := strings.LastIndex(setUp, ";")
	home := r.start(setUp[:max(lastSemicolon, 0)])
	r.run(home, setUp[lastSemicolon+1:])
	r.campaigns[setUp] = must(os.ReadFile(filepath.Join(string(home), "default.db")))
	return home
}

// run runs a command, and returns its name and its own flags.
func (r routes) run(home store.Home, line string) (name string, flags *pflag.FlagSet) {
	a, args := &app{home: home}, splitWords(line+" --campaign default --seed "+sharedSeed)
	root := a.root(args)
	if err := a.execute(root, args); err != nil {
		r.Fatalf("fitd %s: %v", line, err)
	}
	cmd, _, err := root.Find(args)
	check(err)
	return strings.TrimPrefix(cmd.CommandPath(), "fitd "), cmd.LocalFlags()
}

func (r routes) byCommand(s scene, line string) store.Snapshot {
	home := r.start(s.setUp)
	if line != "" {
		name, flags := r.run(home, line)
		flags.VisitAll(func(flag *pflag.Flag) { r.note(name+" --"+flag.Name, flag.Changed) })
	}
	return must(must(home.Open("")).Read(1))
}

func (r routes) note(name string, isUsed bool) { r.isUsed[name] = r.isUsed[name] || isUsed }

// byForm sets the fields, and then commits unless they have already saved something.
func (r routes) byForm(s scene, fields string) store.Snapshot {
	file := must(r.start(s.setUp).Open(""))
	table := must(table.OpenTable(file, time.Now))
	seat := table.Join()
	c := seat.View().Campaign
	if s.guest != "" {
		seat = table.JoinAsGuest(must(c.Character(s.guest)).ID)
	}
	dice := func(number int) tracker.Dice { return tracker.Dice{Seed: sharedSeed, Number: number} }
	player := session.New(session.Options{Seat: seat, Dice: dice, Now: time.Now})

	hasSaved := false
	do := func(in session.Intent) {
		_, err := player.Do(in)
		for _, isWaiting := player.Waiting(); isWaiting && err == nil; _, isWaiting = player.Waiting() {
			_, err = player.Apply(must(seat.Next(r.Context())))
			hasSaved = true
		}
		if err != nil {
			r.Fatalf("%s on the %s form: %+v: %v", fields, s.form, in, err)
		}
	}
	do(session.Intent{Verb: session.Open, Form: s.form})
	for _, step := range strings.FieldsFunc(withIDs(c, fields), func(r rune) bool { return r == ',' }) {
		id, value, hasValue := strings.Cut(strings.TrimSpace(step), "=")
		switch {
		case id == "throw":
			do(session.Intent{Verb: session.Commit, Seen: player.Form().Seen, RealDice: true})
			do(session.Intent{Verb: session.Answer, Field: session.DiceQuestion, Value: form.Value(value)})
		case id == "remove" && hasValue:
			do(r.aim(player, session.Intent{Verb: session.Remove, Field: form.FieldID(value)}))
		case hasValue:
			do(r.aim(player, session.Intent{Verb: session.Set, Field: form.FieldID(id), Value: form.Value(value)}))
		default:
			do(r.aim(player, session.Intent{Verb: session.Set, Field: form.FieldID(id), Value: form.On}))
		}
	}
	if !hasSaved {
		r.noteShown(player.Form())
		do(session.Intent{Verb: session.Commit, Seen: player.Form().Seen})
	}
	check(table.Close())
	return must(file.Read(1))
}

// aim sends an intent to the open question, or else to the first form that has its field.
func (r routes) aim(player *session.Session, in session.Intent) session.Intent {
	if player.Form().Ask != nil {
		in.Verb = session.Answer
		return in
	}
	for _, id := range []form.ID{player.Form().ID, form.MarksForm, form.TableForm} {
		form := player.Peek(id)
		r.noteShown(form)
		if _, found := form.Field(in.Field); found {
			r.note(fieldName(id, in.Field), true)
			in.Form = id
			break
		}
	}
	return in
}

func (r routes) noteShown(form form.Form) {
	for _, field := range form.Fields {
		r.note(fieldName(form.ID, field.ID), false)
	}
}

func fieldName(form form.ID, field form.FieldID) string {
	return fmt.Sprint(form, " form ", field.Family())
}

// withIDs replaces each {NAME} with the id of that character or clock.
func withIDs(c tracker.Campaign, text string) string {
	for _, ch := range c.Characters {
		text = strings.ReplaceAll(text, "{"+string(ch.Name)+"}", fmt.Sprint(ch.ID))
	}
	for _, clock := range c.Clocks {
		text = strings.ReplaceAll(text, "{"+string(clock.Name)+"}", fmt.Sprint(clock.ID))
	}
	return text
}

// facts has each value in some JSON by its path, such as "members.1.pool".
type facts map[string]string

// allFacts has everything in the sheets and the latest event.
func allFacts(s store.Snapshot) facts {
	return factsOf(map[string]any{"sheets": s.Campaign, "entry": s.Log[0].ID, "event": s.Log[0].Event})
}

// promisedFacts has the keys of docs/json.md for the latest entry and the status.
// The path to a character, a clock or one of the active character's abilities is its name, as in "Vey.stress".
func promisedFacts(s store.Snapshot) facts {
	abilities := map[tracker.Name]tracker.Ability{}
	for _, ability := range must(s.Campaign.Character("")).Abilities {
		abilities[ability.Name] = ability
	}
	return factsOf(jsonout.Entry(s.Log[0]), jsonout.Status("", s.Campaign), abilities)
}

func factsOf(values ...any) facts {
	f := facts{}
	for _, value := range values {
		var decoded any
		check(json.Unmarshal(must(json.Marshal(value)), &decoded))
		f.add("", decoded)
	}
	return f
}

func (f facts) add(path string, value any) {
	switch value := value.(type) {
	case nil:
	case map[string]any:
		if strings.HasPrefix(path, ".characters.") || strings.HasPrefix(path, ".clocks.") {
			path = fmt.Sprint(".", value["name"])
		}
		for key, item := range value {
			f.add(path+"."+key, item)
		}
	case []any:
		for i, item := range value {
			f.add(fmt.Sprint(path, ".", i), item)
		}
	default:
		f[path[1:]] = fmt.Sprint(value)
	}
}

func splitWords(line string) []string {
	all := strings.Fields(line)
	for i := range all {
		all[i] = strings.ReplaceAll(all[i], "␣", " ")
	}
	return all
}

// discardOutput keeps what commands print out of the test's own output.
func discardOutput(t *testing.T) {
	stdout, stderr, nowhere := os.Stdout, os.Stderr, must(os.OpenFile(os.DevNull, os.O_WRONLY, 0))
	os.Stdout, os.Stderr = nowhere, nowhere
	t.Cleanup(func() {
		os.Stdout, os.Stderr = stdout, stderr
		check(nowhere.Close())
	})
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
