package store

import (
	"errors"
	"reflect"
	"slices"

	"github.com/fitd-cli/fitd/tracker"
)

// patch turns one state of the sheets into another. It holds whole characters
// and clocks, so undo never reruns a rule, and a new field needs no code here.
type patch struct {
	Characters *listPatch[tracker.Character] `json:"characters,omitzero"`
	Clocks     *listPatch[tracker.Clock]     `json:"clocks,omitzero"`
	Active     tracker.Name                  `json:"active,omitzero"`
}

// listPatch cuts or grows a list to a length, then sets items by position.
type listPatch[T any] struct {
	Length int       `json:"length"`
	Set    map[int]T `json:"set,omitempty"`
}

func diff(from, to tracker.Campaign) patch {
	p := patch{Characters: diffList(from.Characters, to.Characters), Clocks: diffList(from.Clocks, to.Clocks)}
	if from.Active != to.Active {
		p.Active = to.Active
	}
	return p
}

func diffList[T any](from, to []T) *listPatch[T] {
	p := listPatch[T]{len(to), map[int]T{}}
	for i, item := range to {
		if i >= len(from) || !reflect.DeepEqual(from[i], item) {
			p.Set[i] = item
		}
	}
	if len(p.Set) == 0 && len(from) == len(to) {
		return nil
	}
	return &p
}

func (p patch) apply(c tracker.Campaign) (tracker.Campaign, error) {
	place := slices.Index(c.Names(), c.Active)
	var charactersFit, clocksFit bool
	c.Characters, charactersFit = p.Characters.apply(c.Characters)
	c.Clocks, clocksFit = p.Clocks.apply(c.Clocks)
	if !charactersFit || !clocksFit || len(c.Characters) == 0 {
		return c, errors.New("the undo history does not fit the sheets")
	}
	if p.Active != "" {
		c.Active = p.Active
	} else if !slices.Contains(c.Names(), c.Active) {
		// The player has since switched to a character whom this renames or removes.
		c.Active = c.Characters[min(place, len(c.Characters)-1)].Name
	}
	return c, c.ValidateSheets()
}

func (p *listPatch[T]) apply(items []T) (patched []T, fits bool) {
	if p == nil {
		return items, true
	}
	if p.Length < 0 || p.Length > len(items)+len(p.Set) {
		return nil, false
	}
	patched = make([]T, p.Length)
	copy(patched, items)
	for i, item := range p.Set {
		if i < 0 || i >= p.Length {
			return nil, false
		}
		patched[i] = item
	}
	return patched, true
}
