package web

import (
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"live2048/web/internal/pgtest"
)

// releasedFolder holds databases that a release wrote, and what it answered about them.
const releasedFolder = "testdata/schema5"

type releasedSite struct {
	Players  []releasedPlayer
	Rankings map[string][]string // the rows of leaderboards and daily results, by path
	Reviews  map[string]string   // by the path of the replay
	Races    []releasedRace
	Waiting  []string // races that never started
	Long     releasedLongGame
}

type releasedPlayer struct {
	Name    string
	Cookies []string // one for each device
	Token   string   // a program's
	Watch   string
	Current releasedBoard
	Best    string
	Aside   string         // the game that waits behind a daily attempt or a race
	Games   []releasedGame // as My games lists them
}

type releasedBoard struct{ Game, Cells, Score, Moves, Status string }

type releasedGame struct {
	ID, About       string
	Unplayed        bool // a deal without a move, which need not be listed
	Owner, Stranger releasedReplay
}

type releasedReplay struct {
	Status int
	Record string // its SHA-256
}

type releasedRace struct {
	About, Path, Winners, Rematch string
	Racers                        []releasedRacer // by lane
}

type releasedRacer struct {
	Name, Place, Score string
	Left               bool
}

// A releasedLongGame is unfinished, and not its player's current one.
type releasedLongGame struct {
	Player, ID string
	Ending     []releasedMove // from before the start of the open leg
}

type releasedMove struct{ Direction, Cells string }

func TestAReleasedSQLiteFileOpensWhole(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	file := filepath.Join(t.TempDir(), "games.db")
	check(t, os.WriteFile(file, unpackReleased(t, "sqlite.db.gz"), 0o600))
	testReleasedSite(t, file, "sqlite.json")
}

func TestAReleasedPostgreSQLDatabaseOpensWhole(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	instance, err := pgtest.Launch()
	pgtest.Require(t, err)
	t.Cleanup(instance.Remove)
	database := instance.NewDatabase(t)
	conn, err := pgx.Connect(t.Context(), database)
	check(t, err)
	_, err = conn.Exec(t.Context(), string(unpackReleased(t, "postgres.sql.gz")))
	check(t, err)
	check(t, conn.Close(t.Context()))
	testReleasedSite(t, database, "postgres.json")
}

func unpackReleased(t *testing.T, name string) []byte {
	t.Helper()
	file, err := os.Open(filepath.Join(releasedFolder, name))
	check(t, err)
	defer file.Close()
	unpacked, err := gzip.NewReader(file)
	check(t, err)
	data, err := io.ReadAll(unpacked)
	check(t, err)
	return data
}

func testReleasedSite(t *testing.T, database, answers string) {
	data, err := os.ReadFile(filepath.Join(releasedFolder, answers))
	check(t, err)
	var want releasedSite
	check(t, json.Unmarshal(data, &want))

	s := startSite(t, func(c *Config) { c.DB, c.Unlimited = database, true })
	want.compare(t, s)
	s.restart() // the first start may have migrated
	want.compare(t, s)

	for _, p := range want.Players {
		p.playOn(t, s)
	}
	want.resumeAndUndo(t, s)
	want.meetANewcomer(t, s)
	for _, race := range want.Races {
		race.compare(t, s)
	}
}

func (want releasedSite) compare(t *testing.T, s *site) {
	reader := s.visitor()
	for _, race := range want.Waiting {
		eventually(t, race+" is cleared away", func() bool { return reader.get(race).status == http.StatusNotFound })
	}
	for _, p := range want.Players {
		p.compareSeat(t, s)
		p.compareGames(t, s)
	}
	for path, rows := range want.Rankings {
		wantEqual(t, path, fmt.Sprint(rankingAt(reader, path)), fmt.Sprint(rows))
	}
	for replay := range want.Reviews { // they are made again, by the present coach
		reader.awaitReview(replay).want(http.StatusOK, "The moves that mattered")
	}
	for _, race := range want.Races {
		race.compare(t, s)
	}
}

// devices returns a visitor for each of the player's secrets.
func (p releasedPlayer) devices(s *site) []*visitor {
	var devices []*visitor
	add := func(header, value string) {
		v := s.visitor()
		v.header.Set(header, value)
		devices = append(devices, v)
	}
	for _, cookie := range p.Cookies {
		add("Cookie", cookie)
	}
	if p.Token != "" {
		add("Authorization", "Bearer "+p.Token)
	}
	return devices
}

func (p releasedPlayer) compareSeat(t *testing.T, s *site) {
	for _, v := range p.devices(s) {
		page := v.get("/").want(http.StatusOK)
		wantEqual(t, p.Name+"'s game", boardIn(page.markup), p.Current)
		wantEqual(t, p.Name+"'s best", page.text("best"), p.Best)
		wantEqual(t, p.Name+"'s link", v.watchPath(), p.Watch)
	}
	wantEqual(t, p.Name+"'s game for a spectator", boardIn(s.visitor().get(p.Watch).want(http.StatusOK).markup), p.Current)
}

func (p releasedPlayer) compareGames(t *testing.T, s *site) {
	owner, stranger := p.devices(s)[0], s.visitor()
	listed := gamesListedFor(owner)
	var want []string
	for _, g := range p.Games {
		if !g.Unplayed || slices.Contains(listed, g.ID) {
			want = append(want, g.ID)
		}
		what := p.Name + "'s " + g.About
		wantEqual(t, what+" for its owner", replayFor(owner, g.ID), g.Owner)
		wantEqual(t, what+" for a stranger", replayFor(stranger, g.ID), g.Stranger)
	}
	wantEqual(t, p.Name+"'s list of games", fmt.Sprint(listed), fmt.Sprint(want))
}

func (race releasedRace) compare(t *testing.T, s *site) {
	page := s.visitor().get(race.Path).want(http.StatusOK)
	wantEqual(t, "the winner of the race "+race.About, winnersIn(page.markup), race.Winners)
	position := func(lane int) int { return strings.Index(string(page.markup), `id="place-`+strconv.Itoa(lane)+`"`) }
	for lane, racer := range race.Racers {
		what := racer.Name + " in the race " + race.About
		if !racer.Left {
			page.want(http.StatusOK, "<bdi>"+racer.Name+"</bdi>")
			wantEqual(t, what, racerIn(page.markup, lane, racer.Name), racer)
			continue
		}
		for other, rival := range race.Racers {
			if !rival.Left && position(lane) < position(other) {
				t.Errorf("%s has left, and is not placed after %s", what, rival.Name)
			}
		}
	}
}

// playOn makes a move in the current game, or in the one that has waited.
func (p releasedPlayer) playOn(t *testing.T, s *site) {
	v, game := p.devices(s)[0], p.Current.Game
	if p.Aside != "" {
		v.post("/commands", "do", "new").want(http.StatusSeeOther)
		game = p.Aside
	}
	moves, err := strconv.Atoi(v.get("/").data("moves"))
	check(t, err)
	if p.Token != "" {
		l := v.dial("/api/ws")
		eventually(t, p.Name+" has moved", func() bool {
			return l.askJSON([]string{"left", "down", "right", "up"}[l.sent%4]).Moves > moves
		})
	} else {
		v.dial("/ws").playUntil(`data-moves="` + strconv.Itoa(moves+1) + `"`)
	}
	stored := v.get("/games/" + game).want(http.StatusOK)
	wantEqual(t, "the moves after "+p.Name+" has played on", stored.data("moves"), strconv.Itoa(moves+1))
}

// resumeAndUndo goes back into a full leg, and forward again. The stored seed must bring the same tiles.
func (want releasedSite) resumeAndUndo(t *testing.T, s *site) {
	long := want.Long
	owner := slices.IndexFunc(want.Players, func(p releasedPlayer) bool { return p.Name == long.Player })
	v := want.Players[owner].devices(s)[0]
	v.post("/games/" + long.ID + "/resume").want(http.StatusSeeOther)
	last := len(long.Ending) - 1
	wantEqual(t, "the resumed game", v.get("/").data("cells"), long.Ending[last].Cells)
	l := v.dial("/ws")
	for _, move := range slices.Backward(long.Ending[:last]) {
		wantEqual(t, "the board after an undo", l.ask("undo").data("cells"), move.Cells)
	}
	for _, move := range long.Ending[1:] {
		wantEqual(t, "the board after the same move", l.ask(move.Direction).data("cells"), move.Cells)
	}
}

// meetANewcomer adds a player, games and entries beside the old ones.
func (want releasedSite) meetANewcomer(t *testing.T, s *site) {
	old, newcomer := want.Players[0].devices(s)[0], s.player()
	for _, v := range []*visitor{old, newcomer} {
		v.post("/daily").want(http.StatusSeeOther)
		wantEqual(t, "the moves of today's attempt", v.get("/").data("moves"), "0")
	}
	race := old.post("/races").location()
	newcomer.post(race + "/join").want(http.StatusSeeOther)
	old.post(race + "/start").want(http.StatusSeeOther)
	newcomer.get(race).want(http.StatusOK, `data-socket="/ws?game=`)

	for _, race := range want.Races {
		if race.Rematch != "" {
			wantEqual(t, "the rematch of the race "+race.About, newcomer.post(race.Path+"/rematch").location(), race.Rematch)
		}
	}
}

func boardIn(m markup) releasedBoard {
	return releasedBoard{m.data("game"), m.data("cells"), m.data("score"), m.data("moves"), m.data("status")}
}

func winnersIn(race markup) string {
	return markup(race.find(`(?s)class="panel result"(.*?)</h2>`)).names()
}

func racerIn(race markup, lane int, name string) releasedRacer {
	slot := strconv.Itoa(lane)
	return releasedRacer{Name: name, Place: race.find(`id="place-` + slot + `"[^>]*><span>(No\. \d+)`), Score: strings.TrimSpace(race.text("score-" + slot))}
}

func gamesListedFor(v *visitor) []string {
	var ids []string
	page := v.get("/history").want(http.StatusOK)
	for _, match := range regexp.MustCompile(`href="/games/([^"/?]+)"`).FindAllStringSubmatch(string(page.markup), -1) {
		ids = append(ids, match[1])
	}
	return ids
}

func replayFor(v *visitor, id string) releasedReplay {
	replay := releasedReplay{Status: v.get("/games/" + id).status}
	if record := v.get("/games/" + id + "/record"); record.status == http.StatusOK {
		replay.Record = fmt.Sprintf("%x", sha256.Sum256([]byte(record.markup)))
	}
	return replay
}

func rankingAt(v *visitor, path string) []string {
	rows := []string{}
	for _, row := range v.get(path).rows() {
		rows = append(rows, strings.Join([]string{row.rank, row.name, row.value, row.replay}, " | "))
	}
	return rows
}
