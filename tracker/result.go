package tracker

import (
	"github.com/fitd-cli/fitd/odds"
	"github.com/fitd-cli/fitd/roller"
)

// result is all that the rules use of everyone's dice.
type result struct {
	best roller.Reading
	// failures counts the players whose roll was bad.
	failures int
	// effectLoss is the effect that harm takes from the roll that counts.
	effectLoss int
	// grades has each part's place on its kind's scale, for a roll that is read in parts.
	grades [MaxParts]uint8
}

// diceRule is how a kind of roll turns dice into a result.
type diceRule interface {
	// pools returns what each player throws.
	pools() []roller.Pool
	// thrown returns the result of the dice that fell, and its parts if it has any.
	thrown() (result, []Part)
	// results returns every result that could fall.
	results() odds.Dist[result]
}

// bestDie reads each player's pool by its best die, and keeps the best of those.
type bestDie struct {
	throws       []Throw
	synchronized bool
	effectLoss   []int
}

func readBestDie(s Setup, effectLoss []int) diceRule {
	return bestDie{s.Throws, s.Synchronized, effectLoss}
}

// with adds one player's reading to the result so far.
func (d bestDie) with(r result, player int, reading roller.Reading) result {
	loss := 0
	if player < len(d.effectLoss) {
		loss = d.effectLoss[player]
	}
	switch {
	case player > 0 && reading.Outcome() == r.best.Outcome():
		r.effectLoss = min(r.effectLoss, loss)
	case reading > r.best:
		r.effectLoss = loss
	}
	if reading.Outcome() == roller.Bad {
		r.failures++
	}
	if d.synchronized && r.best >= 6 && reading >= 6 {
		reading = roller.Sixes
	}
	r.best = max(r.best, reading)
	return r
}

func (d bestDie) pools() []roller.Pool {
	return mapped(d.throws, func(t Throw) roller.Pool { return t.Pool })
}

func (d bestDie) thrown() (result, []Part) {
	var r result
	for player, throw := range d.throws {
		r = d.with(r, player, throw.Pool.Read(throw.Dice))
	}
	return r, nil
}

func (d bestDie) results() odds.Dist[result] {
	after := func(r result, player int, readings odds.Dist[roller.Reading]) odds.Dist[result] {
		return odds.Map(readings, func(reading roller.Reading) result { return d.with(r, player, reading) })
	}
	results := after(result{}, 0, odds.Readings(d.throws[0].Pool))
	for player := 1; player < len(d.throws); player++ {
		readings := odds.Readings(d.throws[player].Pool)
		results = odds.Then(results, func(r result) odds.Dist[result] { return after(r, player, readings) })
	}
	return results
}
