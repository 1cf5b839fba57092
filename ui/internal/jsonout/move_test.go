package jsonout

import (
	"testing"

	"github.com/fitd-cli/fitd/tracker"
)

func TestEveryRollHasAShape(t *testing.T) {
	for _, kind := range tracker.RollKinds() {
		if _, known := shapeOf(kind); !known {
			t.Errorf("%s has no shape: add it to shapeOf", kind)
		}
	}
}
