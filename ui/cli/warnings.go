package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/tracker/store"
)

// open opens the campaign that the command is for.
func (a *app) open() (*store.Store, error) { return a.watch(a.home.Open(a.campaign)) }

// watch has a campaign's warnings printed when the command ends, and a long wait for its file at once.
func (a *app) watch(campaign *store.Store, err error) (*store.Store, error) {
	if err != nil {
		return campaign, err
	}
	a.watched = append(a.watched, campaign)
	return campaign.WithWaitNotice(sayWaiting), nil
}

func sayWaiting(path string) {
	warn(fmt.Errorf("waiting up to a minute for %s, which another program has locked", path))
}

func (a *app) printWarnings() {
	var printed []string
	for _, campaign := range a.watched {
		for _, warning := range campaign.Warnings() {
			if !slices.Contains(printed, warning) {
				printed = append(printed, warning)
				warn(errors.New(warning))
			}
		}
	}
}
