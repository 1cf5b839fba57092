package tabs

import (
	"reflect"

	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
)

// background keeps the answer to a slow question. A key never waits for it, and
// an answer is only ever given for the very question that it was worked out for.
type background[Question, Answer any] struct {
	question Question
	known    *Answer
	working  bool
}

// answer returns the answer if it is known. If not, it starts on it and
// returns nil; the refresh that follows the work then asks again.
func (b *background[Question, Answer]) answer(screen pane.Screen, question Question, solve func() Answer) *Answer {
	if b.known != nil && reflect.DeepEqual(b.question, question) {
		return b.known
	}
	if !b.working {
		b.working = true
		screen.Compute(func() func() {
			answer := solve()
			return func() { b.question, b.known, b.working = question, &answer, false }
		})
	}
	return nil
}
