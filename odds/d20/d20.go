// Package d20 answers "what if I keep trying?" for a d20 check: retries,
// advantage, instant failure, take 10 and take 20.
package d20

import (
	"errors"
	"fmt"
	"time"

	"github.com/fitd-cli/fitd/odds"
	"github.com/fitd-cli/fitd/roller"
)

const (
	// MaxAttempts is the longest run of attempts: an hour of game time.
	MaxAttempts = 600
	// Round is the game time of one attempt.
	Round = 6 * time.Second

	maxNumber = 1000
)

// Check is a roll against a target. Advantage and disadvantage cancel.
type Check struct {
	Target       int  `json:"target"`
	Advantage    bool `json:"advantage,omitzero"`
	Disadvantage bool `json:"disadvantage,omitzero"`
	// FailBy ends the attempts when the die misses the target by this much.
	FailBy int `json:"fail_by,omitzero"`
	// FailOn ends the attempts when the die is this or less.
	FailOn int `json:"fail_on,omitzero"`
}

// Result is where an attempt leaves the check.
type Result string

// Failed means for good; after Missed one may try again.
const (
	Succeeded Result = "success"
	Failed    Result = "failure"
	Missed    Result = "miss"
)

// Validate reports whether the check may be tried this many times.
func (c Check) Validate(attempts int) error {
	switch {
	case attempts < 1 || attempts > MaxAttempts:
		return fmt.Errorf("%d attempts is outside the limit of 1 to %d", attempts, MaxAttempts)
	case c.Target < -maxNumber || c.Target > maxNumber:
		return fmt.Errorf("target %d is outside the limit of %d to %d", c.Target, -maxNumber, maxNumber)
	case c.FailBy < 0 || c.FailBy > maxNumber:
		return fmt.Errorf("fail by %d is outside the limit of 1 to %d", c.FailBy, maxNumber)
	case c.FailOn < 0 || c.FailOn > int(roller.D20):
		return fmt.Errorf("fail on %d is outside the limit of 1 to %d", c.FailOn, roller.D20)
	}
	return nil
}

// Dice returns how many dice one attempt throws.
func (c Check) Dice() int {
	if c.Advantage != c.Disadvantage {
		return 2
	}
	return 1
}

// Read returns the die that counts among one attempt's faces.
func (c Check) Read(faces []roller.Face) roller.Face {
	first, last := faces[0], faces[len(faces)-1]
	if c.Advantage {
		return max(first, last)
	}
	return min(first, last)
}

func (c Check) resolve(die roller.Face) Result {
	switch n := int(die); {
	case n <= c.FailOn, c.FailBy > 0 && n <= c.Target-c.FailBy:
		return Failed
	case n >= c.Target:
		return Succeeded
	default:
		return Missed
	}
}

// Play reads faces attempt by attempt. They must reach success, failure for
// good or the last attempt, and go no further.
func (c Check) Play(faces []roller.Face, attempts int) (Result, error) {
	if err := c.Validate(attempts); err != nil {
		return "", err
	}
	if err := roller.D20.Check(faces); err != nil {
		return "", err
	}
	if len(faces)%c.Dice() != 0 {
		return "", errors.New("each attempt needs two dice")
	}
	result, made := Missed, 0
	for ; result == Missed && made < attempts; made++ {
		if len(faces) == 0 {
			return "", fmt.Errorf(
				"the dice stop at attempt %d of %d with nothing decided: give more dice, or fewer attempts",
				made, attempts)
		}
		result, faces = c.resolve(c.Read(faces[:c.Dice()])), faces[c.Dice():]
	}
	if len(faces) > 0 {
		return "", fmt.Errorf("too many dice: it is over after attempt %d", made)
	}
	return result, nil
}

// Throw takes from the stream just the faces that [Check.Play] needs.
func (c Check) Throw(stream roller.Stream, attempts int) []roller.Face {
	var faces []roller.Face
	for range attempts {
		attempt := stream.Throw(c.Dice(), roller.D20)
		faces = append(faces, attempt...)
		if c.resolve(c.Read(attempt)) != Missed {
			break
		}
	}
	return faces
}

// attempt resolves every way that one attempt can fall.
func (c Check) attempt() odds.Dist[Result] {
	var results []Result
	for first := roller.Face(1); first <= 20; first++ {
		if c.Dice() == 1 {
			results = append(results, c.resolve(first))
			continue
		}
		for second := roller.Face(1); second <= 20; second++ {
			results = append(results, c.resolve(c.Read([]roller.Face{first, second})))
		}
	}
	return odds.Uniform(results...)
}
