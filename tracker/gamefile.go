package tracker

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/fitd-cli/fitd/roller"
)

// ReadGame reads a TOML game file. Keys left out keep their Blades values. An
// error gives the line and the cause.
func ReadGame(r io.Reader) (Game, error) {
	pairs, err := readTOML(r)
	if err != nil {
		return Game{}, err
	}
	if len(pairs) == 0 {
		return Game{}, errors.New("line 1: the file sets nothing")
	}
	game, seen := Blades(), map[string]int{}
	for _, pair := range pairs {
		pair.key[0] = keyword(pair.key[0])
		if pair.key[0] == "attributes" && seen["attributes"] == 0 {
			game.Attributes, seen["attributes"] = nil, pair.line
		}
		path := fold(strings.Join(pair.key, "."))
		err := game.read(pair)
		if earlier := seen[path]; err == nil && earlier != 0 {
			err = fmt.Errorf("%s was already set on line %d", path, earlier)
		}
		// Blades is valid, so whatever is wrong now came from this line.
		if err := first(err, game.validate()); err != nil {
			return Game{}, fmt.Errorf("line %d: %w", pair.line, err)
		}
		seen[path] = pair.line
	}
	return game, nil
}

// keyword spells "Stress Boxes" and "stress-boxes" as stress_boxes.
func keyword(text string) string {
	return strings.NewReplacer(" ", "_", "-", "_").Replace(fold(text))
}

var gameKeys = []string{"name", "stress_boxes", "trauma_limit", "trauma_on", "push_cost", "resist_cost", "traumas", "attributes"}

func (g *Game) read(p pair) (err error) {
	key := p.key[0]
	switch table := key == "attributes" || key == "resist_cost"; {
	case !slices.Contains(gameKeys, key):
		return fmt.Errorf("unknown key %.60q: the keys are %s", key, strings.Join(gameKeys, ", "))
	case table && len(p.key) != 2:
		return fmt.Errorf("%s is a table: write [%s], then one entry on each line", key, key)
	case !table && len(p.key) != 1:
		return fmt.Errorf("%s takes a value, not a table", key)
	case table && slices.Contains(gameKeys, keyword(p.key[1])):
		return fmt.Errorf("%s must stand above the [%s] line", p.key[1], key)
	}
	switch key {
	case "name":
		g.Name, err = p.name()
	case "stress_boxes":
		g.StressBoxes, err = number[Stress](p)
	case "trauma_limit":
		g.TraumaLimit, err = number[int](p)
	case "push_cost":
		g.PushCost, err = number[Stress](p)
	case "trauma_on":
		g.TraumaOn = TraumaRule(strings.ReplaceAll(keyword(p.text), "_", "-"))
	case "traumas":
		g.Conditions, err = names[Name](p)
	case "resist_cost":
		err = g.readResistCost(p)
	case "attributes":
		name, badName := ParseName(p.key[1])
		actions, badActions := names[Trait](p)
		g.Attributes, err = append(g.Attributes, Attribute{Trait(name), actions}), first(badName, badActions)
	}
	return err
}

var readingKeys = []string{"1", "2", "3", "4", "5", "6", "critical"}

func (g *Game) readResistCost(p pair) (err error) {
	key := keyword(p.key[1])
	if err := oneOf("resist_cost key", key, readingKeys); err != nil {
		return err
	}
	g.ResistCost[roller.Reading(1+slices.Index(readingKeys, key))], err = number[Stress](p)
	return err
}

func (p pair) name() (Name, error) {
	if p.list != nil {
		return "", errors.New("name takes text in quotes, not a list")
	}
	return ParseName(p.text)
}

func number[N ~int](p pair) (N, error) {
	n, err := strconv.Atoi(strings.TrimSuffix(strings.ReplaceAll(strings.TrimSpace(p.text), "−", "-"), ".0"))
	if err != nil {
		return 0, fmt.Errorf("%s takes a whole number, not %.30q", strings.Join(p.key, "."), p.text)
	}
	return N(n), nil
}

func names[T ~string](p pair) ([]T, error) {
	if p.list == nil {
		return nil, fmt.Errorf(`%s takes a list, such as ["One", "Two"]`, strings.Join(p.key, "."))
	}
	names := make([]T, len(p.list))
	for i, text := range p.list {
		name, err := ParseName(text)
		if err != nil {
			return nil, err
		}
		names[i] = T(name)
	}
	return names, nil
}

// TOML writes the game as a file that [ReadGame] reads.
func (g Game) TOML() string {
	var costs []string
	for reading := roller.Sixes; reading >= 1; reading-- {
		costs = append(costs, fmt.Sprintf("%s = %d", readingKeys[reading-1], g.ResistCost[reading]))
	}
	var text strings.Builder
	fmt.Fprintf(&text, `name = %q
stress_boxes = %d
trauma_limit = %d
trauma_on = %q  # "last-box", or "overflow": only when stress would pass the last box
push_cost = %d
resist_cost = { %s }
traumas = %s

[attributes]
`, g.Name, g.StressBoxes, g.TraumaLimit, g.TraumaOn, g.PushCost, strings.Join(costs, ", "), tomlList(g.Conditions))
	for _, attribute := range g.Attributes {
		fmt.Fprintf(&text, "%s = %s\n", tomlKey(string(attribute.Name)), tomlList(attribute.Actions))
	}
	return text.String()
}
