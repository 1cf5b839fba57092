package cli

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/cli/internal/jsonout"
)

func (a *app) gameCommand() *cobra.Command {
	show := &cobra.Command{
		Use: "show [GAME|FILE]", Args: wordCount(0, 1),
		Short:   "Print a game as a file to start your own from; the campaign's by default",
		Example: "fitd game show\nfitd game show scum",
		RunE: func(_ *cobra.Command, args []string) error {
			game, err := a.gameToShow(args)
			if err != nil {
				return err
			}
			if a.json {
				return a.print(jsonout.Game(game))
			}
			return emit([]byte(game.TOML()))
		},
	}
	use := a.withNoteFlag(&cobra.Command{
		Use: "use GAME|FILE", Short: "Change the campaign's game, if no mark would be lost", Args: wordCount(1, 1),
		Example: "fitd game use deep-cuts",
		RunE: func(_ *cobra.Command, args []string) error {
			game, err := findGame(args[0])
			if err != nil {
				return err
			}
			return a.change(func(c *tracker.Campaign) (tracker.Event, error) { return c.UseGame(game) })
		},
	})
	return family("game", "List and print games, or change to one", "List the built-in games", func() error {
		var lines []string
		var games []map[string]string
		for _, id := range tracker.GameIDs() {
			name := string(tracker.GameName(id))
			lines = append(lines, a.labelled(id, 18, name))
			games = append(games, map[string]string{"id": id, "name": name})
		}
		return a.print(map[string]any{"games": games}, lines...)
	}, show, use)
}

func (a *app) gameToShow(args []string) (tracker.Game, error) {
	if len(args) == 1 {
		return findGame(args[0])
	}
	_, c, err := a.read()
	return c.Game, err
}

// findGame takes a built-in game's whole name, then a file, then a prefix of a name.
func findGame(text string) (game tracker.Game, err error) {
	for id, game := range tracker.Games() {
		if tracker.SameName(text, id) || tracker.SameName(text, string(game.Name)) {
			return game, nil
		}
	}
	if info, err := os.Stat(text); (err != nil || info.IsDir()) && !strings.ContainsAny(text, `./\`) {
		id, err := tracker.Match("game", text, tracker.GameIDs())
		return tracker.Games()[id], err
	}
	err = readFile(text, func(file io.Reader) (err error) {
		if game, err = tracker.ReadGame(file); err != nil {
			return fmt.Errorf("%s: %w", text, err)
		}
		return nil
	})
	return game, err
}
