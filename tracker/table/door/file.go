package door

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math/big"
	"os"
	"strings"

	"github.com/fitd-cli/fitd/tracker/store"
)

// record is what a table's file holds.
type record struct {
	Play   string `json:"play"`
	Board  string `json:"board"`
	Locked bool   `json:"locked,omitzero"`
	// Devices end with the one that joined last.
	Devices []Device `json:"devices"`
}

// tokenLength is the fewest letters and digits that hold 128 bits.
const tokenLength = 22

// newRecord draws both links. The one for phones is short, so that its QR code fits an 80x24 screen.
// The one for boards is all lower case, since it may be typed on a TV.
func newRecord() record {
	var bits [16]byte
	rand.Read(bits[:])
	play := fmt.Sprintf("%0*s", tokenLength, new(big.Int).SetBytes(bits[:]).Text(62))
	return record{Play: play, Board: strings.ToLower(rand.Text())}
}

// read leaves the record as it is if there is no file yet.
func (r *record) read(path string) error {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("the table's links cannot be read: %w\nCheck the path and its permissions", err)
	}
	*r = record{}
	err = json.Unmarshal(text, r)
	if err == nil && (len(r.Play) < tokenLength || len(r.Board) < tokenLength || r.Play == r.Board) {
		err = errors.New("a link is missing, or is too easy to guess")
	}
	if err != nil {
		return fmt.Errorf("%s is damaged (%w)\nHost with --new-links, and give the players the new link", path, err)
	}
	return nil
}

func (r record) write(path string) error {
	text, err := json.MarshalIndent(r, "", "  ")
	if err == nil {
		err = store.WritePrivate(path, append(text, '\n'))
	}
	if err != nil {
		return fmt.Errorf("the table's links and devices cannot be saved: %w", err)
	}
	return nil
}
