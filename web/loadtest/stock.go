package main

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"time"

	"golang.org/x/sync/errgroup"

	"live2048/game"
	"live2048/game/record"
)

const (
	veteranGames           = 10_000
	longGames              = 8
	hoardGames, hoardMoves = 200, 100_000
)

// A stock is what a database holds before one address begins to misuse it.
type stock struct {
	longRecord   []byte
	longReplays  []string // the paths of games of record.MaxMoves
	veteran      string   // the cookie of a listed player with many games
	veteranGames []string // their paths, the best first
	hoarder      string   // the cookie of a player with many long imports
}

// recordOf returns the text of a game that goes round the directions, for at most so many moves.
func recordOf(size game.Size, moves int) []byte {
	seed := game.NewSeed()
	g := game.New(game.Standard, size, seed)
	whole := record.Record{Rules: g.Rules, Start: g.Board}
	for key := 0; g.Moves < moves && !g.Board.Stuck(); key++ {
		if next, move, err := g.Continue().Play([]game.Direction{game.Left, game.Down, game.Right, game.Up}[key%4], seed); err == nil {
			g = next
			whole.Add(record.Step{Move: move, Took: time.Second / 4})
		}
	}
	return whole.Text()
}

var classic, largest = game.Size{Rows: 4, Cols: 4}, game.Size{Rows: 8, Cols: 8}

// layStock fills a server that has no limits.
func layStock(ctx context.Context, t *target) (*stock, error) {
	s := &stock{longRecord: recordOf(largest, record.MaxMoves)}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() (err error) {
		if s.longReplays, err = importMany(ctx, &visitor{target: t}, s.longRecord, longGames); err != nil {
			return err
		}
		hoarder := &visitor{target: t}
		_, err = importMany(ctx, hoarder, recordOf(largest, hoardMoves), hoardGames)
		s.hoarder = hoarder.cookie
		return err
	})
	group.Go(func() error { return s.playVeteran(ctx, &visitor{target: t}) })
	return s, group.Wait()
}

func importMany(ctx context.Context, v *visitor, text []byte, n int) (replays []string, err error) {
	for len(replays) < n && err == nil {
		var replay string
		replay, err = done(v.upload(ctx, "game.txt", text))
		replays = append(replays, replay)
	}
	progress("%d games of %d KB imported", n, len(text)>>10)
	return replays, err
}

func (s *stock) playVeteran(ctx context.Context, v *visitor) error {
	_, err := done(v.post(ctx, "/games", "size=2x2"))
	if err == nil {
		_, err = done(v.post(ctx, "/profile", "listed=on"))
	}
	if err != nil {
		return err
	}
	c, err := v.socket(ctx)
	if err != nil {
		return err
	}
	defer c.conn.Close()
	scores := map[string]int{}
	for len(scores) < veteranGames && err == nil {
		if _, err = c.press(); c.over {
			path := "/games/" + string(attribute(c.buffer.Bytes(), `data-game="`))
			scores[path], _ = strconv.Atoi(string(attribute(c.buffer.Bytes(), `data-score="`)))
			if s.veteranGames = append(s.veteranGames, path); len(scores)%2500 == 0 {
				progress("%d of %d games played", len(scores), veteranGames)
			}
		}
		err = cmp.Or(err, ctx.Err())
	}
	slices.SortStableFunc(s.veteranGames, func(a, b string) int { return scores[b] - scores[a] })
	s.veteran = v.cookie
	return err
}
