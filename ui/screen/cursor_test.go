package screen

import (
	"testing"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/form"
)

func (p *player) goDownTo(field form.FieldID) *player {
	for range p.m.form.Fields {
		if p.m.cursor.at == field {
			return p
		}
		p.press("down")
	}
	p.Fatalf("the cursor never reaches %s:\n%s", field, p.screen())
	return p
}

func TestEachCharacterGetsTheXPTypedForThem(t *testing.T) {
	t.Parallel()
	p := sitDown(t).crew().recruit("Nock", "1")
	p.press("N").goDownTo(form.Keyed(form.Counter, "playbook-xp")).press("3 c 2 c 4")
	for who, want := range map[tracker.Name]int{"Nock": 3, "Vey": 2, "Silas": 4} {
		if got := p.sheet(who).Counters["playbook-xp"]; got != want {
			t.Errorf("%s has %d playbook XP, want %d", who, got, want)
		}
	}
	if crew := p.onDisk().Campaign.Counters; crew != nil {
		t.Errorf("the crew's counters became %v", crew)
	}
}

func TestTheCursorStaysOnItsFieldForTheNextCharacter(t *testing.T) {
	t.Parallel()
	p := sitDown(t).crew().clocks()
	p.press("E").goDownTo(form.TraumaLimit).press("5 c 3 esc")
	if silas, vey := p.sheet("Silas"), p.sheet("Vey"); silas.TraumaLimit != 5 || vey.TraumaLimit != 3 || vey.Ratings["Hunt"] != 0 {
		t.Errorf("the sheets became %+v and %+v", silas, vey)
	}
	p.press("K c 2").sees("Vault 0/8", "Alarm 2/6")
}

func TestANewCharactersDigitsStartAtTheFirstRating(t *testing.T) {
	t.Parallel()
	p := sitDown(t).crew().press("E").goDownTo(form.TraumaLimit).recruit("Nock", "2")
	if nock := p.sheet("Nock"); nock.Ratings["Hunt"] != 2 || nock.TraumaLimit != 4 {
		t.Errorf("the sheet became %+v", nock)
	}
}

func TestEachSheetsRatingsAreTypedFromTheTop(t *testing.T) {
	t.Parallel()
	p := sitDown(t).crew().press("E 1 0 0 0 2 1 0 0 0 1 0 2 c 2 3")
	if silas, vey := p.sheet("Silas").Ratings, p.sheet("Vey").Ratings; silas["Sway"] != 2 || vey["Hunt"] != 2 || vey["Study"] != 3 {
		t.Errorf("the ratings became %v and %v", silas, vey)
	}
}
