package web_test

import (
	"cmp"
	"database/sql"
	"fmt"
	"maps"
	"slices"
	"time"

	"live2048/game"
	"live2048/web/internal/track"
	"live2048/web/internal/webtest"
)

// A modelStored is the database at one moment. Pages and frames are held against it.
type modelStored struct {
	tables   map[string][]modelRow
	players  map[int64]*modelPlayer
	games    map[string]*modelGame
	inOrder  []*modelGame
	byID     map[int64]*modelGame
	contests map[string]modelContest
}

type modelPlayer struct {
	id, idleSince      int64
	name, link, handle string // the handle is the public link of a listed player
	current, aside     *modelGame
}

type modelGame struct {
	game.Game
	key, origin, contest string
	player               int64
	assisted, program    bool
	wonMove              int
}

type modelContest struct {
	goal             game.Tile
	createdAt        int64
	startsAt, endsAt int64
	ending           string
}

type modelRow map[string]any

func (r modelRow) text(column string) string  { text, _ := r[column].(string); return text }
func (r modelRow) number(column string) int64 { n, _ := r[column].(int64); return n }
func (r modelRow) flag(column string) bool    { return r[column] == true || r.number(column) == 1 }

// modelCounts leaves out the empty buckets, which are swept away.
const modelCounts = "leaderboard_counts WHERE entries <> 0"

// modelTables names the tables that are read, each with the order of its rows.
var modelTables = map[string]string{
	"players": "id", "games": "id", "legs": "game_id, first_move",
	"contests": "key", "entrants": "contest, ticket", "daily_attempts": "contest, player_id",
	"leaderboard_entries": "leaderboard, player_id", modelCounts: "leaderboard, listed, bucket",
	"coach_ghosts": "contest", "challenges": "game_id", "members": "series, number", "events": "key",
}

// read brings w.stored up to date, and returns it.
func (w *modelWorld) read() *modelStored {
	tx, err := w.site.db.BeginTx(w.t.Context(), &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
	webtest.Check(w.t, err)
	defer tx.Rollback() //nolint:errcheck // it has only read
	s := &modelStored{
		tables: map[string][]modelRow{}, players: map[int64]*modelPlayer{},
		games: map[string]*modelGame{}, byID: map[int64]*modelGame{}, contests: map[string]modelContest{},
	}
	for table, order := range modelTables {
		s.tables[table] = w.query(tx, "SELECT * FROM "+table+" ORDER BY "+order)
	}
	s.dropDeleted()
	for _, r := range s.tables["games"] {
		g := &modelGame{
			Game: w.decode(r.text("leg")), key: r.text("key"), origin: r.text("origin"), contest: r.text("contest"), player: r.number("player_id"),
			assisted: r.flag("assisted"), program: r.flag("program"), wonMove: int(r.number("won_move")),
		}
		g.KeepGoing = g.KeepGoing || r.flag("kept_going")
		if g.Moves > 0 && w.firstMoves[g.key] == 0 {
			w.firstMoves[g.key] = w.now()
		}
		s.games[g.key], s.byID[r.number("id")], s.inOrder = g, g, append(s.inOrder, g)
	}
	for _, r := range s.tables["players"] {
		s.players[r.number("id")] = &modelPlayer{
			id: r.number("id"), idleSince: r.number("idle_since"), name: r.text("name"), link: r.text("link"), handle: r.text("public_link"),
			current: s.byID[r.number("game_id")], aside: s.byID[r.number("waiting_game_id")],
		}
		w.require(s.byID[r.number("game_id")] != nil, 1, "player %d has no current game", r.number("id"))
	}
	for _, r := range s.tables["contests"] {
		s.contests[r.text("key")] = modelContest{game.Tile(r.number("goal")), r.number("created_at"), r.number("starts_at"), r.number("ends_at"), r.text("ending")}
	}
	w.stored = s
	return s
}

// dropDeleted leaves out the rows that only wait to be swept away.
func (s *modelStored) dropDeleted() {
	gone := map[string]map[int64]bool{"players": {}, "games": {}, "legs": {}, "challenges": {}}
	for _, t := range [][3]string{{"players"}, {"games", "players", "player_id"}, {"legs", "games", "game_id"}, {"challenges", "games", "game_id"}} {
		table, parent, column := t[0], t[1], t[2]
		s.tables[table] = slices.DeleteFunc(s.tables[table], func(r modelRow) bool {
			gone[table][r.number("id")] = r["sweep_at"] != nil || gone[parent][r.number(column)]
			return gone[table][r.number("id")]
		})
	}
	kept := func(id any) bool {
		return slices.ContainsFunc(s.tables["players"], func(p modelRow) bool { return p["id"] == id })
	}
	s.tables["events"] = slices.DeleteFunc(s.tables["events"], func(r modelRow) bool { return !kept(r["host_id"]) })
}

// decode returns how a stored game stands.
func (w *modelWorld) decode(data string) game.Game {
	if _, known := w.decoded[data]; !known {
		leg, err := track.Decode([]byte(data))
		webtest.Check(w.t, err)
		w.decoded[data] = leg.End().Game
	}
	return w.decoded[data]
}

func (w *modelWorld) query(tx *sql.Tx, query string) (all []modelRow) {
	rows, err := tx.QueryContext(w.t.Context(), query)
	webtest.Check(w.t, err)
	defer rows.Close()
	columns, err := rows.Columns()
	webtest.Check(w.t, err)
	values, targets := make([]any, len(columns)), make([]any, len(columns))
	for i := range values {
		targets[i] = &values[i]
	}
	for rows.Next() {
		webtest.Check(w.t, rows.Scan(targets...))
		row := make(modelRow, len(columns))
		for i, value := range values {
			if data, ok := value.([]byte); ok {
				value = string(data) // so that rows can be compared
			}
			row[columns[i]] = value
		}
		all = append(all, row)
	}
	webtest.Check(w.t, rows.Err())
	return all
}

// changeSince describes a change to one of the tables, or returns "". A newcomer with their first deal is none.
func (s *modelStored) changeSince(before *modelStored, tables ...string) string {
	for _, table := range tables {
		was, is := before.tables[table], slices.DeleteFunc(slices.Clone(s.tables[table]), func(r modelRow) bool {
			return (table == "players" && before.players[r.number("id")] == nil) ||
				(table == "games" && before.players[r.number("player_id")] == nil && s.games[r.text("key")].isFirstDeal())
		})
		if len(was) != len(is) {
			return fmt.Sprintf("%s went from %d rows to %d", table, len(was), len(is))
		}
		for i := range was {
			for column, value := range was[i] {
				if column != "version" && is[i][column] != value {
					return fmt.Sprintf("%s.%s in row %d went from %#v to %#v", table, column, i+1, value, is[i][column])
				}
			}
		}
	}
	return ""
}

// requireUnchanged reads the database, and requires it to be as it was.
func (w *modelWorld) requireUnchanged(before *modelStored, rule int, after string) {
	w.t.Helper()
	change := w.read().changeSince(before, slices.Sorted(maps.Keys(modelTables))...)
	w.require(change == "", rule, "after %s, %s", after, change)
}

// current returns the key of a player's current game, or "" if there is no such player.
func (s *modelStored) current(player int64) string {
	if p := s.players[player]; p != nil {
		return p.current.key
	}
	return ""
}

func (s *modelStored) gamesWhere(holds func(*modelGame) bool) []*modelGame {
	return slices.DeleteFunc(slices.Clone(s.inOrder), func(g *modelGame) bool { return !holds(g) })
}

// row returns the one of a table that has a key or, in a table without keys, that contest, or nil.
func (s *modelStored) row(table, key string) modelRow {
	if i := slices.IndexFunc(s.tables[table], func(r modelRow) bool { return cmp.Or(r.text("key"), r.text("contest")) == key }); i >= 0 {
		return s.tables[table][i]
	}
	return nil
}

// inContests returns the entrants of all races, and the attempts at all dailies.
func (s *modelStored) inContests() []modelRow {
	return slices.Concat(s.tables["entrants"], s.tables["daily_attempts"])
}

// entrants returns the players in a contest, in the order in which they joined. A ghost is 0.
func (s *modelStored) entrants(contest string) (players []int64) {
	for _, r := range s.inContests() {
		if r.text("contest") == contest {
			players = append(players, r.number("player_id"))
		}
	}
	return players
}

// host returns the player who runs a race, or 0.
func (s *modelStored) host(race string) int64 {
	returning := slices.DeleteFunc(s.entrants(race), func(player int64) bool {
		return s.member(race, player).number("joined_at") >= s.contests[race].createdAt
	})
	return cmp.Or(s.eventHost(race), cmp.Or(returning...), cmp.Or(s.entrants(race)...))
}

// eventHost returns the host of the event that a race is a round of, or 0.
func (s *modelStored) eventHost(race string) int64 {
	if host := s.row("events", s.row("contests", race).text("series")).number("host_id"); s.players[host] != nil {
		return host
	}
	return 0
}

// members returns those of a race's series, by number.
func (s *modelStored) members(race string) []modelRow {
	series := s.row("contests", race).text("series")
	return slices.DeleteFunc(slices.Clone(s.tables["members"]), func(m modelRow) bool { return m.text("series") != series })
}

// member returns the row that counts for a player in a race's series, or nil.
func (s *modelStored) member(race string, player int64) modelRow {
	for _, m := range s.members(race) {
		if player != 0 && m.number("player_id") == player && !m.flag("duplicate") {
			return m
		}
	}
	return nil
}

// gameIn returns the game that stands for a player in a contest, or nil.
func (s *modelStored) gameIn(contest string, player int64) *modelGame {
	for _, g := range s.inOrder {
		if g.contest == contest && g.player == player && g.origin != "practice" {
			return g
		}
	}
	return nil
}

const modelIdleLife = int64(23 * time.Hour / time.Millisecond)

// isIdle reports whether a player is due to be cleared away: they came long ago, never moved, and are in no race.
func (s *modelStored) isIdle(p *modelPlayer, now int64) bool {
	return p.idleSince != 0 && p.idleSince < now-modelIdleLife &&
		!slices.ContainsFunc(s.tables["entrants"], func(r modelRow) bool {
			return r.number("player_id") == p.id && !s.hasLapsed(r.text("contest"), now)
		})
}

// hasLapsed reports whether a race has waited so long for its start that it is due to be cleared away.
func (s *modelStored) hasLapsed(race string, now int64) bool {
	if s.row("events", race) != nil { // an event's first round
		now -= (30 * 24 * time.Hour).Milliseconds()
	}
	return s.contests[race].isWaiting() && s.contests[race].createdAt < now-modelIdleLife
}

// expired names something that is due to be cleared away, or returns "".
func (s *modelStored) expired(now int64) string {
	for _, p := range s.players {
		if s.isIdle(p, now) {
			return fmt.Sprint("idle player ", p.id)
		}
	}
	for key := range s.contests {
		if s.hasLapsed(key, now) {
			return "unstarted race " + key
		}
		if members := s.members(key); len(members) > 0 && s.host(key) == 0 && !slices.ContainsFunc(members, func(m modelRow) bool { return m["player_id"] != nil }) &&
			!slices.ContainsFunc(s.tables["entrants"], func(e modelRow) bool {
				return e["player_id"] != nil && s.row("contests", e.text("contest")).text("series") == members[0].text("series")
			}) {
			return "abandoned race " + key
		}
	}
	for _, r := range s.tables["leaderboard_entries"] {
		if at := r.number("expires_at"); at != 0 && at < now {
			return "past leaderboard " + r.text("leaderboard")
		}
	}
	return ""
}

// What follows is the model's own account of the rules for a game.

func (g *modelGame) isFirstDeal() bool { return g.origin == "dealt" && g.Moves == 0 && !g.assisted }

// counts reports whether the game can be a best.
func (g *modelGame) counts() bool { return g.origin == "dealt" && !g.assisted }

// ranks reports whether the game can stand on a leaderboard.
func (g *modelGame) ranks() bool { return g.counts() && !g.program }

// kind returns the game's rules and size, as a query.
func (g *modelGame) kind() string {
	return "rules=" + g.Rules.String() + "&size=" + g.Board.Size().String()
}

// isSealed reports whether the game's daily or race goes on.
func (w *modelWorld) isSealed(g *modelGame) bool {
	contest := w.stored.contests[g.contest]
	return g.contest != "" && contest.ending == "" && w.now() < contest.endsAt
}

func (w *modelWorld) isCountingDown(g *modelGame) bool {
	return w.isSealed(g) && w.now() < w.stored.contests[g.contest].startsAt
}

// isClosed reports whether the game has no move to come.
func (w *modelWorld) isClosed(g *modelGame) bool {
	return g.Board.Stuck() || g.origin == "imported" || (g.contest != "" && (!w.isSealed(g) || g.origin == "practice")) || w.hasLeft(g)
}

// best returns a player's highest score in the games of one kind that count.
func (s *modelStored) best(player int64, kind string) (best int64) {
	for _, g := range s.inOrder {
		if g.player == player && g.counts() && g.kind() == kind {
			best = max(best, g.Score)
		}
	}
	return best
}
