package tracker_test

import (
	"fmt"
	"log"

	"github.com/fitd-cli/fitd/tracker"
)

// The same move is previewed, and then rolled.
func Example() {
	campaign := tracker.NewCampaign(tracker.Blades())
	if _, err := campaign.MarkStress("", 6); err != nil {
		log.Fatal(err)
	}
	resist := tracker.Resist{Base: tracker.Base{Pool: 2}}

	preview, err := campaign.Preview(resist)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("chance of trauma:", preview.Odds.Trauma)

	event, err := campaign.Roll(resist, tracker.Dice{Typed: "3 1"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("cost:", event.Marks[0].Cost, "trauma:", event.Marks[0].Trauma)
	// Output:
	// chance of trauma: 1/4
	// cost: 3 trauma: true
}
