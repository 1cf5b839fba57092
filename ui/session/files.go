package session

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store"
	"github.com/fitd-cli/fitd/tracker/table"
	"github.com/fitd-cli/fitd/ui/form"
	"github.com/fitd-cli/fitd/ui/words"
)

// Chores lists the jobs on campaigns and their files that [Manage] can do, with a switch to each of the others named.
func (s *Session) Chores(others ...string) []form.Option {
	if s.state.IsGuest {
		return nil
	}
	var moves []form.Option
	if s.options.Join != nil {
		moves = append(moves, form.Option{Value: newCampaign, Label: "New campaign"})
		for _, name := range others {
			moves = append(moves, form.Option{Value: form.Value(playPrefix + name), Label: "Play " + name})
		}
	}
	return append(moves,
		form.Option{Value: changeGame, Label: "Change this campaign's game"},
		form.Option{Value: checkFile, Label: "Check the campaign's file"},
		form.Option{Value: repairFile, Label: "Repair the campaign's file"},
		form.Option{Value: restoreBackup, Label: "Restore a backup"},
	)
}

const (
	newCampaign   form.Value = "new"
	changeGame    form.Value = "game"
	checkFile     form.Value = "check"
	repairFile    form.Value = "repair"
	restoreBackup form.Value = "restore"
	// playPrefix comes before the name of a campaign to move to.
	playPrefix = "play/"
	// ownGame is the answer that asks for a game file.
	ownGame form.Value = "file"
)

// The questions about campaigns and their files.
const (
	choreQuestion    form.FieldID = "chore"
	nameQuestion     form.FieldID = "campaign-name"
	gameQuestion     form.FieldID = "game"
	gameFileQuestion form.FieldID = "game-file"
	backupQuestion   form.FieldID = "backup"
	restoreQuestion  form.FieldID = "restore"
)

// files keeps the answers so far, while more are being asked.
type files struct {
	// newName is the name of the campaign to start. If it is "", the game that is chosen replaces this campaign's.
	newName string
	backups []store.Backup
	backup  store.Backup
}

// runJob runs a job on the campaign's file, in the campaign's queue. Then takes what it found.
func runJob[T any](s *Session, what string, job func(*store.Store) (T, error), then func(T) Reply) error {
	var found T // set by the queue, and read only once its result has come
	submit := func() {
		s.Seat().Manage(what, func(file *store.Store) (err error) {
			found, err = job(file)
			return err
		})
	}
	return s.request(Request{What: what}, submit, func(table.Result) (Reply, error) { return then(found), nil })
}

func (s *Session) manage(chore form.Value) error {
	if s.state.IsGuest {
		return fmt.Errorf("%w reach the campaigns and their files", table.ErrHostOnly)
	}
	if name, isMove := strings.CutPrefix(string(chore), playPrefix); isMove {
		return s.moveTo(func(home store.Home) (*store.Store, error) { return home.Open(name) })
	}
	switch chore {
	case newCampaign:
		hint := "What is it called? The crew's name will do."
		s.askOwn(form.Field{ID: nameQuestion, Kind: form.Text, Label: "Campaign", Hint: hint})
		return nil
	case changeGame:
		s.askForGame("")
		return nil
	case checkFile:
		return runJob(s, "a check", check, asReply)
	case repairFile:
		return runJob(s, "a repair", s.repair, asReply)
	case restoreBackup:
		return runJob(s, "listing the backups", (*store.Store).Backups, s.askForBackup)
	default:
		return runJob(s, "listing the campaigns", otherCampaigns, s.askForChore)
	}
}

func (s *Session) answerAboutFiles(question form.FieldID, answer form.Value) error {
	switch question {
	case choreQuestion:
		return s.manage(answer)
	case nameQuestion:
		checkName := func(file *store.Store) (string, error) { return freeName(file.Home(), string(answer)) }
		return runJob(s, "checking the name", checkName, s.askForGame)
	case gameQuestion:
		return s.chooseGame(answer)
	case gameFileQuestion:
		return s.playGame(func() (tracker.Game, error) { return readGameFile(string(answer)) })
	case backupQuestion:
		return s.askToRestore(answer)
	default:
		return s.restore(answer)
	}
}

func otherCampaigns(file *store.Store) ([]string, error) {
	names, err := file.Home().Names()
	return slices.DeleteFunc(names, func(name string) bool { return name == file.Name() }), err
}

func (s *Session) askForChore(others []string) Reply {
	s.askOwn(form.Field{ID: choreQuestion, Kind: form.Choice, Label: "Campaign", Options: s.Chores(others...)})
	return Reply{}
}

// freeName refuses a name that will not do, while it can still be corrected.
func freeName(home store.Home, name string) (string, error) {
	reserved, err := home.Reserve(name)
	if err != nil {
		return "", err
	}
	taken, err := home.Names()
	if err == nil && slices.Contains(taken, reserved.Name()) {
		err = fmt.Errorf("there is already a campaign %q: choose another name", reserved.Name())
	}
	return name, err
}

func (s *Session) askForGame(name string) Reply {
	var options []form.Option
	for _, id := range tracker.GameIDs() {
		options = append(options, form.Option{Value: form.Value(id), Label: string(tracker.GameName(id))})
	}
	options = append(options, form.Option{Value: ownGame, Label: "Your own game file"})
	s.files.newName = name
	s.askOwn(form.Field{ID: gameQuestion, Kind: form.Choice, Label: "Game of " + cmp.Or(name, s.state.Name), Options: options})
	return Reply{}
}

func (s *Session) chooseGame(id form.Value) error {
	if id == ownGame {
		hint := "Its path, like: hack.toml"
		s.askOwn(form.Field{ID: gameFileQuestion, Kind: form.Text, Label: "Game file", Hint: hint})
		return nil
	}
	game, found := tracker.BuiltInGame(string(id))
	if !found {
		return form.ErrNotOffered
	}
	return s.playGame(func() (tracker.Game, error) { return game, nil })
}

func readGameFile(path string) (tracker.Game, error) {
	file, err := os.Open(path)
	if err != nil {
		return tracker.Game{}, err
	}
	game, err := tracker.ReadGame(file)
	return game, errors.Join(err, file.Close())
}

// playGame starts the new campaign with a game, or else changes this one to it.
func (s *Session) playGame(load func() (tracker.Game, error)) error {
	name := s.files.newName
	if name == "" {
		use := func(c *tracker.Campaign) (tracker.Event, error) {
			game, err := load()
			if err != nil {
				return tracker.Event{}, err
			}
			return c.UseGame(game)
		}
		_, err := s.carryOut(form.Step{Save: &form.Save{What: "a change of game", Change: use}}, "")
		return err
	}
	return s.moveTo(func(home store.Home) (*store.Store, error) {
		game, err := load()
		if err != nil {
			return nil, err
		}
		return home.Create(name, game)
	})
}

// moveTo takes the session to the campaign that find returns, and makes it the one in use.
func (s *Session) moveTo(find func(store.Home) (*store.Store, error)) error {
	join := s.options.Join
	if join == nil {
		return errors.New("a hosted game stays on one campaign: quit first to play another")
	}
	move := func(file *store.Store) (*table.Seat, error) {
		next, err := find(file.Home())
		if err != nil {
			return nil, err
		}
		seat, err := join(next)
		if err != nil {
			return nil, err
		}
		return seat, file.Home().Use(next)
	}
	return runJob(s, "the other campaign", move, func(seat *table.Seat) Reply {
		s.Seat().Leave()
		s.sitAt(seat)
		return Reply{Say: fmt.Sprintf("Now playing %s (%s).", s.state.Name, s.state.Campaign.Game.Name)}
	})
}

func asReply(report Report) Reply { return Reply{Report: &report} }

func reportOf(name, verdict string, damage []string) Report {
	report := Report{Name: name, Summary: words.Summary{Title: verdict}}
	if len(damage) > 0 {
		report.Sections = []words.Section{{Heading: "What is damaged", Points: damage}}
	}
	return report
}

func check(file *store.Store) (Report, error) {
	health, err := file.Check()
	if len(health.Problems) > 0 {
		// The error only repeats the first problem.
		return reportOf("Check", "The file is damaged. A repair keeps all that can be read.", health.Problems), nil
	}
	return reportOf("Check", file.Name()+" is sound.", nil), err
}

func (s *Session) repair(file *store.Store) (Report, error) {
	done, err := file.Repair(s.options.Now())
	if done.SetAside == "" {
		return reportOf("Repair", file.Name()+" is sound: there is nothing to repair.", nil), err
	}
	return reportOf("Repair", "Repaired. The damaged file is now "+tracker.Printable(done.SetAside), done.Lost), err
}

func backupTime(backup store.Backup) string {
	return backup.Time.Local().Format("Mon 2 Jan 2006 15:04")
}

func (s *Session) askForBackup(backups []store.Backup) Reply {
	if len(backups) == 0 {
		return Reply{Say: "There is no backup yet: one is made at the start of each sitting."}
	}
	var options []form.Option
	for i, backup := range backups {
		detail := fmt.Sprint("up to entry ", backup.LastEntry)
		value := form.Value(strconv.Itoa(i))
		options = append(options, form.Option{Value: value, Label: backupTime(backup), Detail: detail})
	}
	s.files.backups = backups
	s.askOwn(form.Field{ID: backupQuestion, Kind: form.Choice, Label: "Backup", Options: options})
	return Reply{}
}

func (s *Session) askToRestore(answer form.Value) error {
	i := slices.IndexFunc(s.asked.Options, func(option form.Option) bool { return option.Value == answer })
	if i < 0 {
		return form.ErrNotOffered
	}
	s.files.backup = s.files.backups[i]
	s.askOwn(form.Field{
		ID: restoreQuestion, Kind: form.Choice, Label: "Go back to " + backupTime(s.files.backup) + "?",
		Options: []form.Option{{Value: form.On, Label: "yes"}, {Value: form.Off, Label: "no"}},
	})
	return nil
}

func (s *Session) restore(answer form.Value) error {
	if answer != form.On {
		return nil
	}
	backup := s.files.backup
	restore := func(file *store.Store) (Reply, error) {
		_, err := file.Restore(backup, s.options.Now())
		return Reply{Say: "Restored. What it replaced is now the newest backup."}, err
	}
	return runJob(s, "restoring a backup", restore, func(reply Reply) Reply { return reply })
}
