package roller_test

import (
	"fmt"

	"github.com/fitd-cli/fitd/roller"
)

func Example() {
	faces := []roller.Face{6, 2}
	fmt.Println(roller.Pool(2).Read(faces).Outcome())
	fmt.Println(roller.Pool(0).Read(faces).Outcome())
	// Output:
	// success
	// bad
}
