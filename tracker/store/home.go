package store

import (
	"cmp"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fitd-cli/fitd/tracker"
)

// firstCampaign is there from the start, with or without a file.
const firstCampaign = "default"

// Home is the folder that holds the campaigns.
type Home string

// Names lists the campaigns.
func (h Home) Names() ([]string, error) {
	entries, err := os.ReadDir(cmp.Or(string(h), "."))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, explain(string(h), err)
	}
	var names []string
	for _, entry := range entries {
		if name, isCampaign := strings.CutSuffix(entry.Name(), ".db"); isCampaign {
			if _, err := parseCampaignName(name); err == nil {
				names = append(names, name)
			}
		}
	}
	if !slices.Contains(names, firstCampaign) {
		names = slices.Insert(names, 0, firstCampaign)
	}
	return names, nil
}

func (h Home) currentPath() string { return filepath.Join(string(h), "current") }

// Current returns the name of the campaign in use.
func (h Home) Current() (string, error) {
	text, err := os.ReadFile(h.currentPath())
	if errors.Is(err, fs.ErrNotExist) {
		return firstCampaign, nil
	}
	if err != nil {
		return "", explain(h.currentPath(), err)
	}
	name := strings.TrimSpace(string(text))
	if _, err := parseCampaignName(name); err != nil {
		return "", &Failure{h.currentPath(), "names no campaign", "Choose one with: fitd campaign use NAME", err}
	}
	return name, nil
}

// Use makes a campaign the one in use.
func (h Home) Use(s *Store) error {
	return explain(h.currentPath(), replaceFile(h.currentPath(), s.name+"\n"))
}

// Open finds a campaign as [tracker.Match] does; "" is the one in use.
func (h Home) Open(name string) (*Store, error) {
	var err error
	if name == "" {
		name, err = h.Current()
	} else {
		var names []string
		if names, err = h.Names(); err == nil {
			name, err = tracker.Match("campaign", name, names)
		}
	}
	if err != nil {
		return nil, err
	}
	s, err := h.store(name)
	s.existed = name != firstCampaign
	return s, err
}

// Reserve is [Home.Open] for a campaign that need not exist yet. The name is
// taken whole, never as a prefix.
func (h Home) Reserve(name string) (*Store, error) {
	name, err := parseCampaignName(name)
	if err != nil {
		return nil, err
	}
	names, err := h.Names()
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(names, func(n string) bool { return tracker.SameName(n, name) }); i >= 0 {
		name = names[i]
	}
	return h.store(name)
}

// Create starts a campaign of a game.
func (h Home) Create(name string, game tracker.Game) (*Store, error) {
	fresh := tracker.NewCampaign(game)
	if err := fresh.Validate(); err != nil {
		return nil, err
	}
	s, err := h.Reserve(name)
	if err != nil {
		return nil, err
	}
	return s, s.update(func(_ *sql.Tx, c *tracker.Campaign) error {
		if s.existed {
			return refusal{fmt.Errorf("there is already a campaign %q: use it, or choose another name", s.name)}
		}
		*c = fresh
		return nil
	})
}

func (h Home) store(name string) (*Store, error) {
	path, err := filepath.Abs(filepath.Join(string(h), name+".db"))
	return &Store{name: name, path: path}, explain(string(h), err)
}

// parseCampaignName allows only what is a plain file name on every platform,
// so a campaign stays in its folder and can be copied anywhere.
func parseCampaignName(text string) (string, error) {
	parsed, err := tracker.ParseName(text)
	if err != nil {
		return "", err
	}
	name := string(parsed)
	stem, _, _ := strings.Cut(strings.ToUpper(name), ".")
	port := len(stem) == 4 && (stem[:3] == "COM" || stem[:3] == "LPT") && stem[3] >= '0' && stem[3] <= '9'
	switch {
	case stem == "" || strings.ContainsAny(name, `/\:*?"<>|`):
		return "", fmt.Errorf(`%q cannot be a file's name: do not start with a dot or use / \ : * ? " < > |`, name)
	case port || slices.Contains([]string{"CON", "PRN", "AUX", "NUL"}, stem):
		return "", fmt.Errorf("%q cannot be a file's name on Windows: choose another", name)
	}
	return name, nil
}
