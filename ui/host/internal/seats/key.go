package seats

import (
	"crypto/ed25519"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"os"

	gossh "golang.org/x/crypto/ssh"

	"github.com/fitd-cli/fitd/tracker/store"
)

// LoadKey returns the key by which SSH clients know the host. It is made the
// first time, and only its owner can read it.
func LoadKey(path string) (gossh.Signer, error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		text, err = makeKey(path)
	}
	if err == nil {
		err = keepPrivate(path)
	}
	if err != nil {
		return nil, fmt.Errorf("the host key cannot be used: %w\nCheck the path and its permissions", err)
	}
	key, err := gossh.ParsePrivateKey(text)
	if err != nil {
		const advice = "Move it away to have a new one made. Players' clients will then warn that it has changed"
		return nil, fmt.Errorf("%s is not a host key that fitd can read (%w)\n%s", path, err, advice)
	}
	return key, nil
}

// keepPrivate mends the permissions of a key that was copied carelessly.
func keepPrivate(path string) error {
	info, err := os.Stat(path)
	if err != nil || info.Mode().Perm()&0o077 == 0 {
		return err
	}
	return os.Chmod(path, 0o600)
}

func makeKey(path string) ([]byte, error) {
	_, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return nil, err
	}
	block, err := gossh.MarshalPrivateKey(private, "fitd host")
	if err != nil {
		return nil, err
	}
	text := pem.EncodeToMemory(block)
	return text, store.WritePrivate(path, text)
}
