package seats

import (
	"crypto/ed25519"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	gossh "golang.org/x/crypto/ssh"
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

// makeKey writes the key under another name first, so that a crash cannot leave half of one.
func makeKey(path string) ([]byte, error) {
	_, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return nil, err
	}
	block, err := gossh.MarshalPrivateKey(private, "fitd host")
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+"-*")
	if err != nil {
		return nil, err
	}
	if err = errors.Join(pem.Encode(draft, block), draft.Sync(), draft.Close()); err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		return nil, errors.Join(err, os.Remove(draft.Name()))
	}
	return pem.EncodeToMemory(block), nil
}
