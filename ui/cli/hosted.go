package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"github.com/fitd-cli/fitd/tracker/store"
)

// A host holds a lock on an empty file, hosting/CAMPAIGN.PID, so that commands can tell which campaign
// is hosted. The system drops the lock however the host ends, so a file that is left behind means nothing.

func (a *app) hostingFolder() string { return filepath.Join(string(a.home), "hosting") }

// markHosted marks a campaign as hosted until unmark is called.
func (a *app) markHosted(campaign string) (unmark func() error, err error) {
	if err := os.MkdirAll(a.hostingFolder(), 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(a.hostingFolder(), fmt.Sprint(campaign, ".", os.Getpid())))
	if err := lock.Lock(); err != nil {
		return nil, err
	}
	return func() error { return errors.Join(lock.Unlock(), os.Remove(lock.Path())) }, nil
}

// hostedCampaigns lists the campaigns that are being hosted now.
func (a *app) hostedCampaigns() ([]string, error) {
	files, err := os.ReadDir(a.hostingFolder())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var hosted []string
	for _, file := range files {
		lock := flock.New(filepath.Join(a.hostingFolder(), file.Name()), flock.SetFlag(os.O_RDONLY))
		isFree, err := lock.TryRLock()
		switch {
		case errors.Is(err, fs.ErrNotExist): // its host has just ended
		case err != nil:
			return nil, err
		case !isFree:
			hosted = append(hosted, strings.TrimSuffix(file.Name(), filepath.Ext(file.Name())))
		}
		if err := lock.Unlock(); err != nil {
			return nil, err
		}
	}
	return hosted, nil
}

// warnIfAnotherIsHosted is for a command that plays in a campaign, or switches to it.
// A campaign that was named for this command is taken to be meant.
func (a *app) warnIfAnotherIsHosted(campaign *store.Store) {
	if a.campaign != "" {
		return
	}
	hosted, err := a.hostedCampaigns()
	if err != nil {
		warn(fmt.Errorf("cannot tell which campaign is hosted: %w", err))
	}
	if len(hosted) > 0 && !slices.Contains(hosted, campaign.Name()) {
		warn(fmt.Errorf("you are playing in %s, but hosting %s: your players do not see this\n"+
			"Switch with: fitd campaign use %s", campaign.Name(), hosted[0], quote(hosted[0])))
	}
}
