package d20

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/fitd-cli/fitd/odds"
	"github.com/fitd-cli/fitd/roller"
)

func mustOdds(t testing.TB, c Check, attempts int) Odds {
	t.Helper()
	o, err := c.Odds(attempts)
	if err != nil {
		t.Fatal(err)
	}
	return o
}

func TestPublishedTables(t *testing.T) {
	text, err := os.ReadFile("testdata/published.csv")
	if err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(strings.NewReader(string(text))).ReadAll()
	if err != nil || len(rows) != 1+736 {
		t.Fatalf("read %d rows: %v", len(rows), err)
	}
	number := func(cell string) int {
		n, err := strconv.Atoi(cmp.Or(strings.ReplaceAll(cell, ".", ""), "0"))
		if err != nil {
			t.Fatal(err)
		}
		return n
	}
	for _, row := range rows[1:] {
		check := Check{
			Advantage: row[0] == "advantage", Disadvantage: row[0] == "disadvantage",
			FailBy: number(row[1]), FailOn: number(row[2]), Target: number(row[3]),
		}
		attempts, tenths := number(row[4]), number(row[5])
		if strings.Join(row, ",") == "disadvantage,,,20,1,0.2" {
			tenths = 3 // exactly 0.25%, which was published rounded down
		}
		if got := mustOdds(t, check, attempts).Success[attempts-1].Round(1000); got != tenths {
			t.Errorf("%v: got %d tenths of a percent", row, got)
		}
	}
}

func TestWorkedExamples(t *testing.T) {
	for check, want := range map[Check]string{
		{Target: 13}: "[2/5 16/25 98/125] limit 1 mean 5/2 take false true",
		{Target: 13, Advantage: true, Disadvantage: true}: "[2/5 16/25 98/125] limit 1 mean 5/2 take false true",
		{Target: 13, FailBy: 5}:                           "[2/5 12/25 62/125] limit 1/2 mean 5/4 take false false",
		{Target: 13, FailBy: 5, Advantage: true}:          "[16/25 96/125 496/625] limit 4/5 mean 5/4 take false false",
		{Target: 15, FailBy: 5}:                           "[3/10 9/25 93/250] limit 3/8 mean 5/4 take false false",
		{Target: 3, FailOn: 5}:                            "[3/4 3/4 3/4] limit 3/4 mean 1 take true false",
		{Target: 10}:                                      "[11/20 319/400 7271/8000] limit 1 mean 20/11 take true true",
		{Target: 21}:                                      "[0 0 0] limit 0 mean <nil> take false false",
	} {
		o := mustOdds(t, check, 3)
		if got := fmt.Sprint(o.Success, " limit ", o.Limit, " mean ", o.MeanAttempts, " take ", o.Take10, o.Take20); got != want {
			t.Errorf("%+v:\n got %s\nwant %s", check, got, want)
		}
	}
	hardest := mustOdds(t, Check{Target: 20}, 60)
	sixth := mustOdds(t, Check{Target: 13, Disadvantage: true}, 6).Success[5]
	if got := fmt.Sprint(hardest.Twenty.Round(1000), hardest.Success[59].Round(1000), sixth.Round(1000)); got != "642 954 649" {
		t.Errorf("got %s tenths of a percent, want 642 954 649", got)
	}
}

func TestOddsMatchEveryWayToPlay(t *testing.T) {
	for _, check := range []Check{{Target: 13, FailBy: 5, FailOn: 2}, {Target: 9, FailOn: 3, Disadvantage: true}} {
		attempts := 3 - check.Dice()
		var play func(faces []roller.Face) odds.Dist[Result]
		play = func(faces []roller.Face) odds.Dist[Result] {
			if result, err := check.Play(faces, attempts); err == nil {
				return odds.Uniform(result)
			}
			d20 := odds.Uniform[roller.Face](1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20)
			return odds.Then(d20, func(face roller.Face) odds.Dist[Result] { return play(append(faces, face)) })
		}
		played, o, last := play(nil), mustOdds(t, check, attempts), attempts-1
		got, want := fmt.Sprint(o.Success[last], o.Failure[last], o.Trying[last]), fmt.Sprint(played.Of(Succeeded), played.Of(Failed), played.Of(Missed))
		if got != want {
			t.Errorf("%+v: odds %s, played %s", check, got, want)
		}
	}
}

func TestPlay(t *testing.T) {
	check := Check{Target: 13, Advantage: true, FailOn: 1}
	if got, err := check.Play([]roller.Face{1, 15}, 1); got != Succeeded || err != nil {
		t.Errorf("only the die read counts, but 1 15 gave %v, %v", got, err)
	}
	for _, faces := range [][]roller.Face{{}, {15}, {2, 3}, {15, 2, 3, 4}, {21, 2}} {
		if got, err := check.Play(faces, 2); err == nil {
			t.Errorf("%v was accepted as %v", faces, got)
		}
	}
}

func BenchmarkOdds(b *testing.B) {
	for _, attempts := range []int{60, MaxAttempts} {
		b.Run(fmt.Sprint(attempts, "-attempts"), func(b *testing.B) {
			for b.Loop() {
				mustOdds(b, Check{Target: 17, FailOn: 1, Advantage: true}, attempts)
			}
		})
	}
}
