package retract

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"github.com/fitd-cli/fitd/tracker"
)

// The ways in which a later entry rests on the slip.
const (
	tookTrauma   = "it brought a trauma"
	clearedTrack = "it cleared the track"
	changedHarm  = "it healed or removed that harm"
	changedMark  = "it named or removed that trauma"
	movedUp      = "its harm moved up from a full row"
	facedDealt   = "it settled a consequence that was dealt"
	usedAdded    = "it used what was added"
	removedIt    = "it removed what was changed"
	followedRoll = "it followed from that roll"
)

// replay makes one step's changes on other sheets than those it was made on.
// In each method, ours is without the slip, and before and after are the step's.
type replay struct {
	step Step
	// conflict is the first way in which the step was found to rest on the slip.
	conflict string
}

func (r *replay) conflictIf(rests bool, why string) {
	if rests {
		r.conflict = cmp.Or(r.conflict, why)
	}
}

func (r *replay) campaign(ours tracker.Campaign) tracker.Campaign {
	before, after := r.step.Before, r.step.After
	// A roll may change nothing on a sheet or a clock, and still be about it.
	r.conflictIf(lacks(ours.Characters, before.Characters, characterID, r.step.WhoID), usedAdded)
	r.conflictIf(lacks(ours.Clocks, before.Clocks, clockID, r.step.ClockID), usedAdded)

	next := withChangedFields(ours, before, after)
	next.Characters = replayItems(r, characterID, r.character(ours), ours.Characters, before.Characters, after.Characters)
	next.Clocks = replayItems(r, clockID, r.clock, ours.Clocks, before.Clocks, after.Clocks)
	next.Abilities = replayItems(r, abilityName, replayAbility, ours.Abilities, before.Abilities, after.Abilities)
	next.OwnCounters = replayItems(r, counterName, withChangedFields, ours.OwnCounters, before.OwnCounters, after.OwnCounters)
	next.Counters = r.counters("", ours.CrewCounts(), before.CrewCounts(), after.CrewCounts())
	next.Advances = movedEach(ours.Advances, before.Advances, after.Advances)
	if r.conflict == "" && len(next.Characters) > 0 {
		next.Active = next.Characters[0].Name
	}
	return next
}

// character returns the replay of one sheet of a campaign.
func (r *replay) character(c tracker.Campaign) func(ours, before, after tracker.Character) tracker.Character {
	return func(ours, before, after tracker.Character) tracker.Character {
		isOwn := r.step.WhoID == after.ID
		for _, mark := range r.step.Marks {
			tracksDiffer := ours.Stress != before.Stress || ours.StressBoxes != before.StressBoxes
			r.conflictIf(mark.Who == after.Name && mark.Trauma && mark.Cost > 0 && tracksDiffer, tookTrauma)
		}
		r.conflictIf(r.step.movesUpHarm(after.Name) && len(ours.Harm) < len(before.Harm), movedUp)
		r.conflictIf(isCleared(ours.Stress, before.Stress, after.Stress), clearedTrack)
		r.conflictIf(isOwn && r.step.Tick.Healed > 0 && ours.Healing != before.Healing, clearedTrack)
		r.conflictIf(isOwn && r.step.Kind == tracker.RollRaised && ours.Raisable != before.Raisable, followedRoll)
		r.conflictIf(isOwn && r.step.Kind == tracker.OverindulgenceChosen && ours.Overindulged != before.Overindulged, followedRoll)

		next := withChangedFields(ours, before, after)
		next.Stress = moved(ours.Stress, before.Stress, after.Stress)
		next.StressBoxes = moved(ours.StressBoxes, before.StressBoxes, after.StressBoxes)
		next.TraumaLimit = moved(ours.TraumaLimit, before.TraumaLimit, after.TraumaLimit)
		next.Healing = moved(ours.Healing, before.Healing, after.Healing)
		if r.step.Tick.Segments == 0 && len(after.Harm) > len(before.Harm) {
			next.Healing = 0 // new harm empties the healing clock
		}
		next.Ratings = movedEach(ours.Ratings, before.Ratings, after.Ratings)
		next.ResistDice = movedEach(ours.ResistDice, before.ResistDice, after.ResistDice)
		next.Advances = movedEach(ours.Advances, before.Advances, after.Advances)
		next.Counters = r.counters(after.Name, c.Counts(ours), r.step.Before.Counts(before), r.step.After.Counts(after))
		next.Abilities = replayItems(r, abilityName, replayAbility, ours.Abilities, before.Abilities, after.Abilities)
		next.Traumas = replayList(r, changedMark, ours.Traumas, before.Traumas, after.Traumas)
		next.Harm = replayList(r, changedHarm, ours.Harm, before.Harm, after.Harm)
		next.Dealt = replayList(r, facedDealt, ours.Dealt, before.Dealt, after.Dealt)
		// A new phase clears these, whatever they hold.
		next.SpentArmor = replayList(r, "", ours.SpentArmor, before.SpentArmor, after.SpentArmor)
		next.Items = replayList(r, "", ours.Items, before.Items, after.Items)
		next.Activities = replayList(r, "", ours.Activities, before.Activities, after.Activities)
		next.Trained = replayList(r, "", ours.Trained, before.Trained, after.Trained)
		return next
	}
}

func (r *replay) clock(ours, before, after tracker.Clock) tracker.Clock {
	r.conflictIf(isCleared(ours.Filled, before.Filled, after.Filled), clearedTrack)
	next := withChangedFields(ours, before, after)
	next.Filled = moved(ours.Filled, before.Filled, after.Filled)
	return next
}

func replayAbility(ours, before, after tracker.Ability) tracker.Ability {
	next := withChangedFields(ours, before, after)
	next.Used = max(moved(ours.Used, before.Used, after.Used), 0)
	return next
}

// counters returns the values of a character's counters, or with "" of the crew's.
func (r *replay) counters(who tracker.Name, ours, before, after []tracker.Count) map[tracker.Name]int {
	one := func(ours, before, after tracker.Count) tracker.Count {
		wraps := slices.ContainsFunc(r.step.Changes, func(change tracker.Change) bool {
			return change.Who == who && change.Subject == after.Name && change.Filled > 0
		})
		isReset := after.ResetAt != "" && after.ResetAt == r.step.After.Phase && r.step.Before.Phase != after.ResetAt
		r.conflictIf((wraps || isReset) && ours.Value != before.Value, clearedTrack)
		r.conflictIf(isCleared(ours.Value, before.Value, after.Value), clearedTrack)
		ours.Value = moved(ours.Value, before.Value, after.Value)
		return ours
	}
	// A track's length may follow another counter, and is no change of its own.
	withoutBoxes := func(counts []tracker.Count) []tracker.Count {
		for i := range counts {
			counts[i].Boxes = 0
		}
		return counts
	}
	values := map[tracker.Name]int{}
	for _, count := range replayItems(r, countName, one, withoutBoxes(ours), withoutBoxes(before), withoutBoxes(after)) {
		if count.Value != count.Start {
			values[count.Name] = count.Value
		}
	}
	return orNil(values)
}

func (s Step) movesUpHarm(who tracker.Name) bool {
	return s.MovedUp && s.Who == who || slices.ContainsFunc(s.Changes, func(change tracker.Change) bool {
		return change.Kind == tracker.HarmChange && change.Who == who && change.After > change.Before
	})
}

// orNil keeps an empty map as the stored sheets have it, so that two which hold the same are equal.
func orNil[K comparable, N any](numbers map[K]N) map[K]N {
	if len(numbers) == 0 {
		return nil
	}
	return numbers
}

// moved returns our number, moved as the step moved its own.
func moved[N ~int](ours, before, after N) N { return ours + after - before }

// isCleared reports whether the step emptied a track that held some of what the slip had put there.
func isCleared[N ~int](ours, before, after N) bool { return ours < before && after == 0 }

func movedEach[K comparable, N ~int](ours, before, after map[K]N) map[K]N {
	next := map[K]N{}
	for _, numbers := range []map[K]N{ours, before, after} {
		for key := range numbers {
			next[key] = moved(ours[key], before[key], after[key])
		}
	}
	maps.DeleteFunc(next, func(_ K, n N) bool { return n == 0 })
	return orNil(next)
}

// withChangedFields returns our struct with each field that the step changed as the step left it.
// So a field that the rules gain later is covered, and needs a line above only if it is a number or a list.
func withChangedFields[T any](ours, before, after T) T {
	next, was, is := reflect.ValueOf(&ours).Elem(), reflect.ValueOf(before), reflect.ValueOf(after)
	for i := range next.NumField() {
		if !reflect.DeepEqual(was.Field(i).Interface(), is.Field(i).Interface()) {
			next.Field(i).Set(is.Field(i))
		}
	}
	return ours
}

// replayList removes from our list what the step removed, and adds what it added.
// If why is not "", it is a conflict for the step to remove something that we lack.
func replayList[T any](r *replay, why string, ours, before, after []T) []T {
	if reflect.DeepEqual(ours, before) {
		return after
	}
	take := func(from []T, item T) ([]T, bool) {
		i := slices.IndexFunc(from, func(other T) bool { return reflect.DeepEqual(item, other) })
		if i < 0 {
			return from, false
		}
		return slices.Concat(from[:i], from[i+1:]), true
	}
	added := after
	for _, item := range before {
		var isKept, weHadIt bool
		if added, isKept = take(added, item); !isKept {
			ours, weHadIt = take(ours, item)
			r.conflictIf(why != "" && !weHadIt, why)
		}
	}
	return slices.Concat(ours, added)
}

// replayItems is [replayList] for things that keep a key while they change.
func replayItems[T any, K comparable](
	r *replay, key func(T) K, one func(ours, before, after T) T, ours, before, after []T,
) []T {
	var next []T
	for _, own := range ours {
		was, wasThere := find(before, key, key(own))
		now, isThere := find(after, key, key(own))
		switch {
		case !wasThere:
			next = append(next, own) // the slip removed it
		case isThere:
			next = append(next, one(own, was, now))
		default:
			r.conflictIf(!reflect.DeepEqual(own, was), removedIt)
		}
	}
	for _, was := range before {
		now, _ := find(after, key, key(was))
		r.conflictIf(lacks(ours, before, key, key(was)) && !reflect.DeepEqual(was, now), usedAdded)
	}
	for _, now := range after {
		if _, wasThere := find(before, key, key(now)); !wasThere {
			next = append(next, now)
		}
	}
	return next
}

// lacks reports whether an item is there only because of the slip.
func lacks[T any, K comparable](ours, theirs []T, key func(T) K, wanted K) bool {
	_, isOurs := find(ours, key, wanted)
	_, isTheirs := find(theirs, key, wanted)
	return isTheirs && !isOurs
}

func find[T any, K comparable](items []T, key func(T) K, wanted K) (item T, found bool) {
	i := slices.IndexFunc(items, func(item T) bool { return key(item) == wanted })
	if i < 0 {
		return item, false
	}
	return items[i], true
}

func characterID(ch tracker.Character) tracker.ID { return ch.ID }
func clockID(clock tracker.Clock) tracker.ID      { return clock.ID }
func abilityName(a tracker.Ability) tracker.Name  { return a.Name }
func counterName(k tracker.Counter) tracker.Name  { return k.Name }
func countName(count tracker.Count) tracker.Name  { return count.Name }
