package admin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"path"
	"strconv"
	"strings"
	"text/tabwriter"

	"live2048/web/internal/fault"
	"live2048/web/internal/plain"
	"live2048/web/internal/play"
	"live2048/web/internal/store"
	"live2048/web/internal/store/db"
)

// These are what an operator can do about players. Servers may keep running.
// A player is given by their name, by a link to them or to one of their games, or by their number.

// numberPrefix and a player's id make their number, which lasts when names and links change.
const numberPrefix = "player:"

// RemoveName takes away the name of every player who has it, and takes them off
// the public lists. In place of a name it takes a link from the lobby or a
// leaderboard. It returns the number of players.
func RemoveName(ctx context.Context, database, nameOrLink string) (removed int, err error) {
	err = withStore(ctx, database, func(s *store.Store) error {
		players, err := findPlayers(ctx, s, nameOrLink)
		for i := 0; i < len(players) && err == nil; i++ {
			if players[i].Named {
				removed, err = removed+1, s.RemoveName(ctx, players[i].ID)
			}
		}
		return err
	})
	return removed, err
}

// RemovePlayer deletes one player with all their data.
func RemovePlayer(ctx context.Context, database, nameOrLink string) error {
	return withPlayer(ctx, database, nameOrLink, func(s *store.Store, id int64) error {
		if err := s.DeletePlayer(ctx, id); err != nil {
			return err
		}
		return s.Sweep(ctx)
	})
}

// SetBanned keeps one player off the public lists, or lets them choose again.
// It returns their number.
func SetBanned(ctx context.Context, database, nameOrLink string, banned bool) (number string, err error) {
	err = withPlayer(ctx, database, nameOrLink, func(s *store.Store, id int64) error {
		number = fmt.Sprint(numberPrefix, id)
		return s.SetBanned(ctx, id, banned)
	})
	return number, err
}

// ListLargest writes a table of the players who have stored the most.
func ListLargest(ctx context.Context, database string, w io.Writer) error {
	const shown = 20
	return withStore(ctx, database, func(s *store.Store) error {
		holdings, err := s.LargestHoldings(ctx, shown)
		if err != nil {
			return err
		}
		table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "GAMES\tIMPORTED MOVES\tPLAYER\tNAME")
		for _, h := range holdings {
			fmt.Fprintf(table, "%d\t%d\t%s%d\t%s\n", h.Games, h.ImportedMoves, numberPrefix, h.PlayerID, plain.Line(h.Name))
		}
		return table.Flush()
	})
}

func withStore(ctx context.Context, database string, use func(*store.Store) error) error {
	if err := cmp.Or(db.CheckExists(database), db.CheckNoOlderServer(ctx, database)); err != nil {
		return err
	}
	faults := fault.NewLog(nil) // the caller hears of all that matters here
	opened, err := db.Open(ctx, database, faults)
	if err != nil {
		return err
	}
	return errors.Join(use(store.New(opened, play.Now, faults)), opened.Close())
}

// withPlayer refuses a name that several players have.
func withPlayer(ctx context.Context, database, nameOrLink string, use func(s *store.Store, id int64) error) error {
	return withStore(ctx, database, func(s *store.Store) error {
		players, err := findPlayers(ctx, s, nameOrLink)
		switch {
		case err != nil:
			return err
		case len(players) == 0:
			return fmt.Errorf("no player is known by %q: give their name, a link to them or to one of their games, or a number such as player:12", nameOrLink)
		case len(players) == 1:
			return use(s, players[0].ID)
		}
		return fmt.Errorf("%d players are called %q: give the link beside the one that you mean", len(players), nameOrLink)
	})
}

func findPlayers(ctx context.Context, s *store.Store, nameOrLink string) ([]store.Found, error) {
	name, err := plain.Name(nameOrLink)
	if err != nil { // with its number, a name may be longer than it can be typed
		name = plain.Line(nameOrLink)
	}
	if digits, isNumber := strings.CutPrefix(nameOrLink, numberPrefix); isNumber {
		if id, err := strconv.ParseInt(digits, 10, 64); err == nil {
			return s.FindPlayers(ctx, "", "", id)
		}
	}
	return s.FindPlayers(ctx, name, keyIn(nameOrLink), 0)
}

// keyIn returns the last part of a link to a player or a game.
func keyIn(link string) string {
	u, err := url.Parse(link)
	if err != nil {
		return ""
	}
	return plain.Line(path.Base(strings.TrimSuffix(strings.TrimSuffix(u.Path, "/review"), "/record")))
}
