package main

import (
	"errors"
	"slices"

	"github.com/fitd-cli/fitd/tracker/store"
)

// open opens the campaign that the command is for.
func (a *app) open() (*store.Store, error) { return a.watch(a.home.Open(a.campaign)) }

// watch has a campaign's warnings printed when the command ends.
func (a *app) watch(campaign *store.Store, err error) (*store.Store, error) {
	if err == nil {
		a.watched = append(a.watched, campaign)
	}
	return campaign, err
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
