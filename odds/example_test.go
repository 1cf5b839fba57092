package odds_test

import (
	"fmt"

	"github.com/fitd-cli/fitd/odds"
	"github.com/fitd-cli/fitd/roller"
)

// A rule is a plain function, mapped over everything that the dice can show.
func Example() {
	outcomes := odds.Map(odds.Readings(3), roller.Reading.Outcome)
	fmt.Println(outcomes.Of(roller.Critical), outcomes.Of(roller.Bad).Complement())
	// Output: 2/27 7/8
}
