package store

import (
	"database/sql"
	"fmt"
	"maps"
	"slices"
	"time"
)

// A Measure is what a leaderboard ranks by.
type Measure string

// The measures.
const (
	ByScore Measure = "score"
	BySpeed Measure = "speed" // the time to the winning tile
)

// A Period is the span of a leaderboard. Days are UTC days, and weeks start on Monday.
type Period string

// The periods.
const (
	Today   Period = "today"
	Week    Period = "week"
	AllTime Period = "all"
)

// Periods returns every period, the shortest first.
func Periods() []Period { return []Period{Today, Week, AllTime} }

// A Board names a leaderboard.
type Board string

// BoardOf returns the leaderboard of the period that holds a time.
func BoardOf(measure Measure, rules, size string, period Period, at Time) Board {
	span := "all"
	switch period {
	case Today:
		span = DayOf(at)
	case Week:
		year, week := at.UTC().ISOWeek()
		span = fmt.Sprintf("%d-W%02d", year, week)
	case AllTime:
	}
	return Board(string(measure) + "/" + rules + "/" + size + "/" + span)
}

// DailyBoard returns the leaderboard of a day's challenge.
func DailyBoard(day string) Board { return Board("daily/" + day) }

// DayOf returns the UTC date of a time, which is also the key of that day's challenge.
func DayOf(at Time) string { return at.UTC().Format(time.DateOnly) }

// A mark is a game's result on one leaderboard.
type mark struct {
	board     Board
	value     int64
	madeAt    Time
	gameID    int64
	expiresAt Time // by when the board is past, or 0
}

func (m mark) beats(other mark) bool {
	return m.value > other.value || (m.value == other.value && m.madeAt < other.madeAt)
}

// A merit is the little of a ranking game that its marks depend on.
type merit struct {
	gameID               int64
	rules, size, contest string
	finished             bool
	score                int64
	playedAt             Time
	win                  Win
}

// meritsQuery finds a player's games that rank and have something to show.
const meritsQuery = `
	SELECT id, rules, size, contest, finished, score, played_at, won_after, won_at FROM games
	WHERE player_id = $1 AND NOT program AND (origin = 'daily' OR (counts AND (finished OR won_at > 0)))`

func scanMerit(r row) (m merit, err error) {
	err = r.Scan(&m.gameID, &m.rules, &m.size, &m.contest, &m.finished, &m.score, &m.playedAt, &m.win.After, &m.win.At)
	return m, err
}

// marksOf returns the results of a game on the boards that are not past.
func marksOf(g *Game) []mark {
	if !g.Ranks() {
		return nil
	}
	end := g.Leg.End()
	return merit{g.ID, end.Rules.String(), end.Board.Size().String(), g.Contest, g.Finished(), end.Score, g.PlayedAt, g.Win}.marks()
}

func (m merit) marks() []mark {
	if m.contest != "" {
		if m.score == 0 {
			return nil
		}
		return []mark{{board: DailyBoard(m.contest), value: m.score, madeAt: m.playedAt, gameID: m.gameID}}
	}
	const day = 24 * time.Hour
	var marks []mark
	add := func(measure Measure, value int64, at Time) {
		marks = append(marks, mark{BoardOf(measure, m.rules, m.size, AllTime, at), value, at, m.gameID, 0})
		for period, length := range map[Period]time.Duration{Today: day, Week: 7 * day} {
			if expires := at.Add(length); expires > Now() {
				marks = append(marks, mark{BoardOf(measure, m.rules, m.size, period, at), value, at, m.gameID, expires})
			}
		}
	}
	if m.finished {
		add(ByScore, m.score, m.playedAt)
	}
	if m.win.At != 0 {
		add(BySpeed, -m.win.After, m.win.At)
	}
	return marks
}

// bestMarks returns the best mark that some games have on each board.
func bestMarks(merits []merit) map[Board]mark {
	best := map[Board]mark{}
	for _, merit := range merits {
		for _, m := range merit.marks() {
			if earlier, ok := best[m.board]; !ok || m.beats(earlier) {
				best[m.board] = m
			}
		}
	}
	return best
}

// addMarks enters results of a player's, if they are listed, wherever they improve on their own.
func (t *tx) addMarks(playerID int64, marks ...mark) error {
	if len(marks) == 0 {
		return nil
	}
	listed, err := t.isListed(playerID)
	for i := 0; i < len(marks) && listed && err == nil; i++ {
		m := marks[i]
		err = t.exec(`
			INSERT INTO marks (board, player_id, value, made_at, game_id, expires_at) VALUES ($1, $2, $3, $4, $5, $6)
			ON CONFLICT (board, player_id) DO UPDATE
			SET value = excluded.value, made_at = excluded.made_at, game_id = excluded.game_id, expires_at = excluded.expires_at
			WHERE excluded.value > marks.value`,
			m.board, playerID, m.value, m.madeAt, m.gameID, sql.NullInt64{Int64: int64(m.expiresAt), Valid: m.expiresAt != 0})
	}
	return err
}

func (t *tx) isListed(playerID int64) (bool, error) {
	n, err := t.number(`SELECT count(*) FROM players WHERE id = $1 AND handle IS NOT NULL`, playerID)
	return n > 0, err
}

// remark makes all of a player's marks anew, after something has ceased to rank or begun to.
func (t *tx) remark(playerID int64) error {
	if err := t.exec(`DELETE FROM marks WHERE player_id = $1`, playerID); err != nil {
		return err
	}
	if listed, err := t.isListed(playerID); !listed {
		return err
	}
	merits, err := collect(t.ctx, t, scanMerit, meritsQuery, playerID)
	if err != nil {
		return err
	}
	return t.addMarks(playerID, slices.Collect(maps.Values(bestMarks(merits)))...)
}
