package words

import (
	"fmt"
	"slices"
	"time"

	"github.com/fitd-cli/fitd/odds"
	"github.com/fitd-cli/fitd/odds/d20"
	"github.com/fitd-cli/fitd/tracker"
)

func tellD20(s *Story, e tracker.Event) {
	a := e.D20
	s.Who, s.Subject = "", fmt.Sprint("d20 vs ", a.Target)
	s.Deed = plain(Join(", ", s.Subject, d20Rules(a.Check)))
	for faces := range slices.Chunk(a.Faces, a.Dice()) {
		s.Throws = append(s.Throws, Throw{Dice: dice(faces, []int{slices.Index(faces, a.Read(faces))})})
	}
	success := "success " + Percent(a.Success)
	s.tellOdds(success, success)
	if !a.Failure.IsZero() {
		s.Chances += ", failure for good " + Percent(a.Failure)
	}
	took := "."
	if a.Allowed > 1 {
		took = fmt.Sprintf(" after %s (%s).", Count(len(s.Throws), "attempt"), GameTime(len(s.Throws)))
		s.Chances += " within " + Count(a.Allowed, "attempt")
	}
	switch a.Result {
	case d20.Succeeded:
		s.Verdict, s.Tone, s.Meaning = "Success", Success, "You do it"+took
	case d20.Failed:
		s.Verdict, s.Tone, s.Meaning = "Failure", Bad, "You fail for good"+took
	default:
		s.Verdict, s.Tone, s.Meaning = "Miss", Partial, "Not yet"+took+" You may try again."
	}
}

// D20Forecast is the odds of a d20 check, in words.
type D20Forecast struct {
	d20.Odds
	Title    string
	Attempts []Attempt
	// Facts follow the attempts.
	Facts []Fact
}

// Attempt is how a check stands after so many attempts.
type Attempt struct {
	Number                   int
	Success, Failure, Trying odds.Fraction
}

// Series has a row for each of the forecast's attempts.
func (f D20Forecast) Series() Series {
	s := Series{Columns: []string{"Try", "time", "succeeded", "failed", "trying"}}
	for _, a := range f.Attempts {
		s.Rows = append(s.Rows, []Text{
			plain(fmt.Sprint(a.Number)), plain(GameTime(a.Number)),
			Say(Strong, Percent(a.Success)), plain(Percent(a.Failure)), Say(Faint, Percent(a.Trying)),
		})
	}
	return s
}

// DescribeD20 puts a check's odds into words.
func DescribeD20(check d20.Check, o d20.Odds) D20Forecast {
	mean := "never decided"
	if o.MeanAttempts != nil {
		mean = "mean " + Decimal(*o.MeanAttempts) + " attempts"
	}
	take10, take20 := "fails", "fails"
	if o.Take10 {
		take10 = "passes"
	}
	if o.Take20 {
		take20 = "passes"
	} else if !o.Failure[0].IsZero() {
		take20 = "not allowed"
	}
	var attempts []Attempt
	for i := range o.Success {
		attempts = append(attempts, Attempt{i + 1, o.Success[i], o.Failure[i], o.Trying[i]})
	}
	return D20Forecast{o, Join(", ", fmt.Sprint("d20 against ", check.Target), d20Rules(check)), attempts, []Fact{
		{plain("In the end ").Add(Strong, Percent(o.Limit)), plain(mean), Vital},
		{plain("Take 10 " + take10), plain("Take 20 " + take20), Major},
		{plain("20 real attempts (" + GameTime(20) + ")"), plain(Percent(o.Twenty)), Useful},
	}}
}

func d20Rules(c d20.Check) string {
	var rules []string
	if c.Advantage && !c.Disadvantage {
		rules = append(rules, "advantage")
	}
	if c.Disadvantage && !c.Advantage {
		rules = append(rules, "disadvantage")
	}
	if c.FailBy > 0 {
		rules = append(rules, fmt.Sprint("fail by ", c.FailBy))
	}
	if c.FailOn > 0 {
		rules = append(rules, fmt.Sprint("fail on ", c.FailOn))
	}
	return Join(", ", rules...)
}

// GameTime says how long so many attempts take in the game: "1m6s".
func GameTime(attempts int) string {
	seconds := attempts * int(d20.Round/time.Second)
	text := ""
	if seconds >= 60 {
		text = fmt.Sprint(seconds/60, "m")
	}
	if seconds%60 > 0 {
		text += fmt.Sprint(seconds%60, "s")
	}
	return text
}
