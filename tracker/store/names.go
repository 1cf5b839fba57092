package store

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fitd-cli/fitd/tracker"
)

// parseCampaignName allows only what is a plain file name on every platform,
// so a campaign stays in its folder and can be copied anywhere.
func parseCampaignName(text string) (string, error) {
	parsed, err := tracker.ParseName(text)
	if err != nil {
		return "", err
	}
	name := string(parsed)
	switch {
	case strings.HasPrefix(name, ".") || strings.ContainsAny(name, `/\:*?"<>|`):
		return "", fmt.Errorf(`%q cannot be a file's name: do not start with a dot or use / \ : * ? " < > |`, name)
	case isWindowsDevice(name):
		return "", fmt.Errorf("%q cannot be a file's name on Windows: choose another", name)
	}
	return name, nil
}

// isWindowsDevice reads a name as Windows does: up to the first dot, without spaces at the end.
func isWindowsDevice(name string) bool {
	stem, _, _ := strings.Cut(strings.ToUpper(name), ".")
	stem = strings.TrimRight(stem, " ")
	for _, port := range []string{"COM", "LPT"} {
		number, isPort := strings.CutPrefix(stem, port)
		if isPort && slices.Contains(strings.Split("0123456789¹²³", ""), number) {
			return true
		}
	}
	return slices.Contains([]string{"CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"}, stem)
}

// canBeListed is the test for a file that is already there. Other programs name
// files too, as when a sync tool makes a "conflicted copy", so it asks only that
// the name be safe to print and stay in the folder.
func canBeListed(name string) bool {
	if strings.TrimSpace(name) == "" || strings.HasPrefix(name, ".") {
		return false
	}
	return !strings.ContainsAny(name, `/\`) && tracker.Printable(name) == name
}
