package main

import (
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// Someone who wants only dice and stress must never meet the rest. The commands
// have no input, and must succeed, so none can ask a question either.
func TestABlankSheetIsToldNoMoreThanAtFirst(t *testing.T) {
	h := newHome(t)
	for _, first := range must(txtar.ParseFile("testdata/blank_sheet.txtar")).Files {
		then, now := string(first.Data), h.fitd(first.Name)
		hasMoreLines := strings.Count(now, "\n") > strings.Count(then, "\n")
		if hasMoreLines || len(strings.Fields(now)) > len(strings.Fields(then)) {
			t.Errorf("fitd %s has grown from\n%s\nto\n%s", first.Name, then, now)
		}
	}
}
