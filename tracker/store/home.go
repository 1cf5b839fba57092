package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/internal/lint"
	"github.com/fitd-cli/fitd/tracker/store/internal/dbfile"
	"github.com/fitd-cli/fitd/tracker/store/internal/record"
	"github.com/fitd-cli/fitd/tracker/store/internal/tables"
)

// firstCampaign is there from the start, with or without a file.
const firstCampaign = "default"

// Home is the folder that holds the campaigns.
type Home string

// Names lists the campaigns.
func (h Home) Names() ([]string, error) {
	entries, err := os.ReadDir(filepath.Clean(string(h)))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, explainPlain(string(h), err)
	}
	var names []string
	for _, entry := range entries {
		if name, isCampaign := strings.CutSuffix(entry.Name(), ".db"); isCampaign && canBeListed(name) {
			names = append(names, name)
		}
	}
	if !slices.Contains(names, firstCampaign) {
		names = slices.Insert(names, 0, firstCampaign)
	}
	return names, nil
}

func (h Home) currentPath() string { return filepath.Join(string(h), "current") }

var errGarbled = errors.New("it names no campaign")

// readCurrent fails with [fs.ErrNotExist] or errGarbled if no campaign is chosen.
func (h Home) readCurrent() (string, error) {
	text, err := dbfile.ReadFile(h.currentPath())
	if err != nil {
		return "", err
	}
	// Only line ends are cut, since a listed name may end in a space.
	name := strings.Trim(strings.TrimPrefix(string(text), "\ufeff"), "\r\n")
	if canBeListed(name) && dbfile.Exists(h.pathOf(name)) {
		return name, nil
	}
	if name, err = parseCampaignName(name); err != nil {
		return "", errGarbled
	}
	return name, nil
}

// Current returns the name of the campaign in use.
func (h Home) Current() (string, error) {
	name, err := h.readCurrent()
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return firstCampaign, nil
	case errors.Is(err, errGarbled):
		return "", &Failure{h.currentPath(), "names no campaign", "Choose one with: fitd campaign use NAME", err}
	}
	return name, explainPlain(h.currentPath(), err)
}

// Use makes a campaign the one in use.
func (h Home) Use(s *Store) error { return h.setCurrent(s.name) }

func (h Home) setCurrent(name string) error {
	return explainPlain(h.currentPath(), dbfile.WriteFile(h.currentPath(), strings.NewReader(name+"\n")))
}

// WritePrivate is for the other files that fitd keeps, such as a host's key. It replaces one whole
// or not at all, lets only its owner read it, and returns when it is on the disk.
func WritePrivate(path string, content []byte) error {
	return dbfile.WriteFile(path, bytes.NewReader(content))
}

// recordFirstInUse runs before a second campaign is made. From then on a file always
// names the campaign in use, so that the loss of that file can be noticed.
func (h Home) recordFirstInUse() error {
	names, err := h.Names()
	if err != nil || len(names) > 1 || dbfile.Exists(h.currentPath()) {
		return err
	}
	return h.setCurrent(firstCampaign)
}

// Open finds a campaign as [tracker.Match] does; "" is the one in use. If the
// record of that is lost, it opens the first campaign, with a warning.
func (h Home) Open(name string) (*Store, error) {
	if name == "" {
		return h.openCurrent()
	}
	names, err := h.Names()
	if err != nil {
		return nil, err
	}
	if name, err = tracker.Match("campaign", name, names); err != nil {
		return nil, err
	}
	s, err := h.existing(name)
	if err == nil {
		s.named = true
	}
	return s, err
}

func (h Home) openCurrent() (*Store, error) {
	name, err := h.readCurrent()
	problem := "names no campaign"
	switch {
	case err == nil:
		return h.existing(name)
	case errors.Is(err, fs.ErrNotExist):
		problem = "is missing"
		names, err := h.Names()
		if err != nil {
			return nil, err
		}
		if len(names) == 1 {
			return h.existing(firstCampaign) // there has never been a choice
		}
	case !errors.Is(err, errGarbled):
		return nil, explainPlain(h.currentPath(), err)
	}
	s, err := h.existing(firstCampaign)
	if err == nil {
		const warning = `the file "current" %s, so the campaign in use is %s: choose one with fitd campaign use NAME`
		s.warnAlways(fmt.Sprintf(warning, problem, firstCampaign))
	}
	return s, err
}

// Reserve is [Home.Open] for a campaign that need not exist yet. The name is
// taken whole, never as a prefix.
func (h Home) Reserve(name string) (*Store, error) {
	names, err := h.Names()
	if err != nil {
		return nil, err
	}
	listed := slices.Index(names, name)
	if listed < 0 {
		if name, err = parseCampaignName(name); err != nil {
			return nil, err
		}
		listed = slices.IndexFunc(names, func(other string) bool { return tracker.SameName(other, name) })
	}
	if listed >= 0 {
		name = names[listed]
	}
	s, err := h.store(name)
	if err == nil {
		s.named = true
	}
	return s, err
}

// Create starts a campaign of a game.
func (h Home) Create(name string, game tracker.Game) (*Store, error) {
	if err := tracker.NewCampaign(game).Validate(); err != nil {
		return nil, err
	}
	snap, err := tables.Blank(record.GameOf(game))
	if err != nil {
		return nil, err
	}
	s, err := h.Reserve(name)
	if err != nil {
		return nil, err
	}
	for _, warning := range lint.Game(game) {
		s.warnAlways(warning)
	}
	s.removeAbandoned()
	if err = s.build(snap.Unsaved, s.publish); errors.Is(err, errHasFile) {
		return s, fmt.Errorf("there is already a campaign %q: use it, or choose another name", s.name)
	}
	return s, s.explain(err)
}

func (h Home) pathOf(name string) string { return filepath.Join(string(h), name+".db") }

func (h Home) store(name string) (*Store, error) {
	path, err := filepath.Abs(h.pathOf(name))
	if err != nil {
		return nil, explainPlain(string(h), err)
	}
	return &Store{name: name, path: path, home: h, ctx: context.Background(), shared: new(shared)}, nil
}

// existing returns a campaign that must have a file, unless it is the first.
func (h Home) existing(name string) (*Store, error) {
	s, err := h.store(name)
	if err == nil {
		s.shared.existed.Store(name != firstCampaign)
	}
	return s, err
}

// parseCampaignName allows only what is a plain file name on every platform,
// so a campaign stays in its folder and can be copied anywhere.
func parseCampaignName(text string) (string, error) {
	parsed, err := tracker.ParseName(text)
	if err != nil {
		return "", err
	}
	name := string(parsed)
	switch {
	case strings.HasPrefix(name, ".") || strings.ContainsAny(name, `/\:*?"<>|`):
		return "", fmt.Errorf(`%q cannot be a file's name: do not start with a dot or use / \ : * ? " < > |`, name)
	case isWindowsDevice(name):
		return "", fmt.Errorf("%q cannot be a file's name on Windows: choose another", name)
	}
	return name, nil
}

// isWindowsDevice reads a name as Windows does: up to the first dot, without spaces at the end.
func isWindowsDevice(name string) bool {
	stem, _, _ := strings.Cut(strings.ToUpper(name), ".")
	stem = strings.TrimRight(stem, " ")
	for _, port := range []string{"COM", "LPT"} {
		number, isPort := strings.CutPrefix(stem, port)
		if isPort && slices.Contains(strings.Split("0123456789¹²³", ""), number) {
			return true
		}
	}
	return slices.Contains([]string{"CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"}, stem)
}

// canBeListed is the test for a file that is already there. Other programs name
// files too, as when a sync tool makes a "conflicted copy", so it asks only that
// the name be safe to print and stay in the folder.
func canBeListed(name string) bool {
	if strings.TrimSpace(name) == "" || strings.HasPrefix(name, ".") {
		return false
	}
	return !strings.ContainsAny(name, `/\`) && tracker.Printable(name) == name
}
