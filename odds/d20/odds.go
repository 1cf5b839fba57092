package d20

import "github.com/fitd-cli/fitd/odds"

// Odds are the chances of a check over a run of attempts.
type Odds struct {
	// Success, Failure and Trying hold the chance of each result so far,
	// after every attempt.
	Success, Failure, Trying []odds.Fraction
	// Limit is the chance of success with no end to the attempts.
	Limit odds.Fraction
	// MeanAttempts is how long that takes to be decided; nil if it never is.
	MeanAttempts *odds.Fraction
	// Twenty is the chance of success within twenty real attempts.
	Twenty odds.Fraction
	// Take10 and Take20 report whether each would pass. Take 20 is not
	// allowed when an attempt can fail for good.
	Take10, Take20 bool
}

// Odds returns the chances of the check over this many attempts.
func (c Check) Odds(attempts int) (Odds, error) {
	if err := c.Validate(attempts); err != nil {
		return Odds{}, err
	}
	attempt := c.attempt()
	chain := odds.NewChain(Missed, func(r Result) odds.Dist[Result] {
		if r == Missed {
			return attempt
		}
		return odds.Uniform(r)
	})
	within := func(n int, want Result) []odds.Fraction {
		return chain.Within(n, func(r Result) bool { return r == want })
	}
	success := within(max(attempts, 20), Succeeded)
	o := Odds{
		Success: success[:attempts],
		Failure: within(attempts, Failed),
		Trying:  within(attempts, Missed),
		Limit:   chain.Ends().Of(Succeeded),
		Twenty:  success[19],
		Take10:  c.resolve(10) == Succeeded,
		Take20:  c.resolve(20) == Succeeded && attempt.Of(Failed).IsZero(),
	}
	if mean := chain.MeanSteps(); !mean.IsZero() {
		o.MeanAttempts = &mean
	}
	return o, nil
}
