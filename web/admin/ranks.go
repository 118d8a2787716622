package admin

import (
	"context"
	"errors"
	"fmt"
	"io"
	"text/tabwriter"

	"live2048/web/internal/plain"
	"live2048/web/internal/play"
	"live2048/web/internal/store"
)

// mostListed is the number of held games, or of reports, that a command lists.
const mostListed = 200

var rulingWords = map[play.Ruling]string{
	play.Copied: "held: agrees with the coach", play.TooFast: "held: too fast", play.Denied: "held by you", play.Allowed: "allowed by you",
}

// ListHeld writes a table of the latest games that have a ruling.
func ListHeld(ctx context.Context, database string, w io.Writer) error {
	return withStore(ctx, database, func(s *store.Store) error {
		games, err := s.RuledGames(ctx, mostListed)
		table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "GAME\tDAY\tBOARD\tSCORE\tRULING\tPLAYER\tNAME")
		for _, g := range games {
			end := g.State()
			fmt.Fprintf(table, "%s\t%s\t%v %v\t%d\t%s\t%s%d\t%s\n",
				g.Key, g.PlayedAt.Day(), end.Rules, end.Board.Size(), end.Score, rulingWords[g.Ruling], numberPrefix, g.PlayerID, plain.Line(g.Name))
		}
		return errors.Join(err, table.Flush())
	})
}

// SetRanks lets a game rank whatever its check says, or holds it back.
func SetRanks(ctx context.Context, database, idOrLink string, ranks bool) error {
	return withStore(ctx, database, func(s *store.Store) error {
		g, err := s.GameByKey(ctx, keyIn(idOrLink))
		if errors.Is(err, store.ErrNotFound) {
			return fmt.Errorf("no game is known by %q: give its id from live2048 held, or the link of its replay", idOrLink)
		} else if err != nil {
			return err
		}
		g.Ruling = play.Allowed
		if credit := g.CountsFor(); !credit.Leaderboards && !credit.DailyResults {
			return errors.New("that game cannot rank anyway: it is a race, practice, assisted, imported or played through the JSON interface")
		}
		if !ranks {
			g.Ruling = play.Denied
		}
		return s.Rule(ctx, g.ID, g.Ruling)
	})
}

// ListReports writes a table of the latest reports, and may then delete them.
func ListReports(ctx context.Context, database string, thenDelete bool, w io.Writer) error {
	return withStore(ctx, database, func(s *store.Store) error {
		reports, err := s.Reports(ctx, mostListed)
		table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "LAST\tTIMES\tABOUT\tPLAYER\tNAME")
		for _, r := range reports {
			about := "the name"
			if r.GameKey != "" {
				about = "game " + r.GameKey
			}
			fmt.Fprintf(table, "%s\t%d\t%s\t%s%d\t%s\n", r.LastAt.Day(), r.Times, about, numberPrefix, r.PlayerID, plain.Line(r.Name))
		}
		err = errors.Join(err, table.Flush())
		for i := 0; thenDelete && i < len(reports) && err == nil; i++ {
			err = s.DeleteReport(ctx, reports[i])
		}
		return err
	})
}
