package roller

import (
	"crypto/sha256"
	"encoding/binary"
	"math"
	"math/rand/v2"
)

// Seed is any text. It fixes every roll of a run.
type Seed string

// Stream is the endless supply of dice for one roll.
type Stream struct{ bits *rand.ChaCha8 }

// Roll returns the dice of roll n. They depend only on the seed and n, on
// every platform and in every release.
func (s Seed) Roll(n int) Stream {
	key := binary.BigEndian.AppendUint64([]byte(s), uint64(n))
	return Stream{rand.NewChaCha8(sha256.Sum256(key))}
}

// Throw takes the next count dice from the stream.
func (s Stream) Throw(count int, die Die) []Face {
	// ChaCha8's output is specified but rand.IntN's use of it is not, so faces
	// are drawn here. Values past the last whole set of faces would bias them.
	sides := uint64(die)
	fair := math.MaxUint64 - math.MaxUint64%sides
	faces := make([]Face, 0, count)
	for len(faces) < count {
		if value := s.bits.Uint64(); value < fair {
			faces = append(faces, Face(value%sides+1))
		}
	}
	return faces
}
