// Package store keeps each campaign in one SQLite file: its sheets, its log
// and its undo history. Every change is one transaction, and nothing stays
// open between calls, so any number of processes can share a campaign.
//
// The work is done by the packages under internal:
//
//	record   the stored forms, and the patches that undo and redo apply
//	format1  the frozen forms of release 1
//	codec    records to and from JSON
//	dbfile   locks, journals and whole files
//	tables   the sheets and the log in SQL, with their checksums
//	history  moving the sheets along the log
//	retract  taking one entry out of the past
//	export   the streaming JSON of an export
//	salvage  reading a damaged file
//	backups  the folder of backups
//	spool    temporary space for streams
package store

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store/internal/dbfile"
	"github.com/fitd-cli/fitd/tracker/store/internal/record"
	"github.com/fitd-cli/fitd/tracker/store/internal/tables"
)

// Store is one campaign. Until its first change it has no file, and reads as a
// new campaign of Blades in the Dark. It is safe for use by several goroutines.
type Store struct {
	name, path string
	home       Home
	// named means that the player chose it by name, so any command that an error suggests needs --campaign.
	named bool

	ctx     context.Context
	actor   tracker.ID
	shared  *shared
	waiting func(path string)
}

// shared is what a store has in common with those derived from it.
type shared struct {
	// existed makes a file that vanishes an error instead of a new campaign.
	existed atomic.Bool

	mutex sync.Mutex
	// lasting are the warnings that every later Snapshot repeats, since a read would not find their cause again.
	warnings, lasting []string
}

// Name returns the campaign's name.
func (s *Store) Name() string { return s.name }

// Home returns the folder that holds the campaign.
func (s *Store) Home() Home { return s.home }

// WithContext returns the same campaign, for calls that stop waiting for a lock
// when ctx ends, with an error that wraps ctx.Err(). A call that needs no wait
// works even then, and one that has its lock runs to its end.
func (s *Store) WithContext(ctx context.Context) *Store {
	derived := *s
	derived.ctx = ctx
	return &derived
}

// WithWaitNotice returns the same campaign, for calls that pass the file's path
// to notice once they have waited a second for its lock. With nil they wait in silence.
func (s *Store) WithWaitNotice(notice func(path string)) *Store {
	derived := *s
	derived.waiting = notice
	return &derived
}

// As returns the same campaign, for writing entries that have this actor.
func (s *Store) As(actor tracker.ID) *Store {
	derived := *s
	derived.actor = actor
	return &derived
}

// Stamp differs whenever a campaign's file has changed.
type Stamp struct{ file dbfile.Stamp }

// Stamp returns the file's stamp. It is cheap enough to poll, and waits for no lock.
func (s *Store) Stamp() (Stamp, error) {
	stamp, err := s.file().Stamp()
	return Stamp{stamp}, s.explain(err)
}

func (s *Store) file() dbfile.File { return s.fileAt(s.path) }

func (s *Store) fileAt(path string) dbfile.File {
	return dbfile.File{
		Path: path, Newest: record.Format, IsIntact: tables.IsIntact,
		BeforeRollback: s.backUpBeforeRollback, Waiting: s.waiting,
	}
}

// Warnings returns, once each, the problems that calls on this campaign have worked
// around, such as a damaged entry. They are worded for the player.
func (s *Store) Warnings() []string {
	s.shared.mutex.Lock()
	defer s.shared.mutex.Unlock()
	return slices.Clone(s.shared.warnings)
}

func (s *Store) warn(warnings ...string) {
	s.shared.mutex.Lock()
	defer s.shared.mutex.Unlock()
	s.shared.warnings = addNew(s.shared.warnings, warnings)
}

// warnAlways is [Store.warn], and also puts the warning in every later [Snapshot].
func (s *Store) warnAlways(warning string) {
	s.warn(warning)
	s.shared.mutex.Lock()
	defer s.shared.mutex.Unlock()
	s.shared.lasting = addNew(s.shared.lasting, []string{warning})
}

func (s *Store) lastingWarnings() []string {
	s.shared.mutex.Lock()
	defer s.shared.mutex.Unlock()
	return slices.Clone(s.shared.lasting)
}

func addNew(list, warnings []string) []string {
	const most = 20
	for _, warning := range warnings {
		if len(list) < most && !slices.Contains(list, warning) {
			list = append(list, warning)
		}
	}
	return list
}
