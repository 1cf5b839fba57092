//go:build unix

package main

import (
	"bufio"
	"database/sql"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestACommandSaysThatItWaitsForALock(t *testing.T) {
	t.Parallel()
	for line, begin := range map[string]string{"stress +1": `BEGIN IMMEDIATE`, "": `BEGIN EXCLUSIVE`} {
		t.Run(begin, func(t *testing.T) {
			t.Parallel()
			h := twoWhoNeverRetire(t)
			db := must(sql.Open("sqlite", h.file()))
			must(db.Exec(begin))

			cmd := h.command(program("fitd"), strings.Fields(line)...)
			stderr := bufio.NewScanner(must(cmd.StderrPipe()))
			check(cmd.Start())
			stderr.Scan()
			if said := stderr.Text(); !strings.Contains(said, "waiting") || !strings.Contains(said, h.file()) {
				t.Errorf("it said %q", said)
			}
			check(db.Close())
			if stderr.Scan() {
				t.Errorf("it went on to say %q", stderr.Text())
			}
			check(cmd.Wait())
		})
	}
}

func TestTheFolderIsSyncedAfterASwitchOfCampaigns(t *testing.T) {
	if err := exec.Command("strace", "true").Run(); err != nil {
		skipWithout(t, "strace", err)
	}
	h, trace := newHome(t), filepath.Join(t.TempDir(), "trace")
	h.fitd("campaign new Other")
	const calls = "trace=/^rename,fsync"
	check(h.command("strace", "-fy", "-e", calls, "-o", trace, program("fitd"), "campaign", "use", "default").Run())

	folder := regexp.QuoteMeta(must(filepath.EvalSymlinks(string(h))))
	inOrder := regexp.MustCompile(`(?s)fsync\(\d+<` + folder + `/\.new-.*rename.*/current".*fsync\(\d+<` + folder + `>`)
	if got := must(os.ReadFile(trace)); !inOrder.Match(got) {
		t.Errorf("want a sync of the draft, its renaming and a sync of the folder, but got:\n%s", got)
	}
}
