package web

import (
	"archive/zip"
	"crypto/sha256"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

type releasedPlayer struct {
	Name     string
	Cookies  []string // one for each device
	Token    string   // a program's
	Recovery string   // their code
	Watch    string
	Current  releasedBoard
	State    *releasedState // of the current game
	Best     string
	Aside    string              // the game that waits behind a daily attempt or a race
	Games    []releasedGame      // as My games lists them
	Rankings map[string][]string // with their own row, even if they are not listed
}

type releasedBoard struct{ Game, Cells, Score, Moves, Status string }

// A releasedState is the part of a JSON frame that tells of the game alone.
type releasedState struct {
	Game, Rules, Size, Status   string
	Cells                       [][]int
	Score, Moves                int
	Practice, Assisted, Program bool
}

type releasedGame struct {
	ID, About       string
	Unplayed        bool // a deal without a move, which need not be listed
	Imported        bool
	Owner, Stranger releasedReplay
	Date            time.Time      // in the download of all games
	Resumed         *releasedState // unless it cannot be resumed, or is current or waiting
}

type releasedReplay struct {
	Status int
	Record string // its SHA-256
}

// A releasedReview is a review's JSON without its sentences.
type releasedReview struct {
	Accuracy float64
	Ending   string
	Mistakes []struct {
		Move                     int
		Position, Played, Better string
	}
}

// A releasedLongGame is unfinished, and not its player's current one.
type releasedLongGame struct {
	Player, ID string
	Ending     []releasedMove // from before the start of the open leg
}

type releasedMove struct{ Direction, Cells string }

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
		p.compareDevice(t, v)
	}
	wantEqual(t, p.Name+"'s game for a spectator", boardIn(s.visitor().get(p.Watch).want(http.StatusOK).markup), p.Current)
	if p.State != nil {
		wantEqual(t, p.Name+"'s game in JSON", jsonOf(t, stateAt(s, p.Watch)), jsonOf(t, p.State))
	}
}

func (p releasedPlayer) compareDevice(t *testing.T, v *visitor) {
	page := v.get("/").want(http.StatusOK)
	wantEqual(t, p.Name+"'s game", boardIn(page.markup), p.Current)
	wantEqual(t, p.Name+"'s best", page.text("best"), p.Best)
	wantEqual(t, p.Name+"'s link", v.watchPath(), p.Watch)
}

func (p releasedPlayer) compareGames(t *testing.T, s *site) {
	owner, stranger := p.devices(s)[0], s.visitor()
	listed, dates := gamesListedFor(owner), downloadedDates(owner)
	var want []string
	for _, g := range p.Games {
		if !g.Unplayed || slices.Contains(listed, g.ID) {
			want = append(want, g.ID)
		}
		what := p.Name + "'s " + g.About
		wantEqual(t, what+" for its owner", replayFor(owner, g.ID), g.Owner)
		wantEqual(t, what+" for a stranger", replayFor(stranger, g.ID), g.Stranger)
		if !g.Date.IsZero() {
			wantEqual(t, "the date of "+what, dates[g.ID], g.Date)
		}
	}
	wantEqual(t, p.Name+"'s list of games", fmt.Sprint(listed), fmt.Sprint(want))
}

// compareReviews takes a stored review as it was, or as the present coach makes it of the same record.
func (want releasedSite) compareReviews(t *testing.T, s *site) {
	reader := s.player()
	for replay := range want.Reviews {
		got := jsonOf(t, reviewOf(reader, replay))
		if got != jsonOf(t, want.Verdicts[replay]) {
			imported := reader.upload([]byte(reader.get(replay + "/record").markup)).location()
			imported, _, _ = strings.Cut(imported, "?")
			wantEqual(t, "the review of "+replay, got, jsonOf(t, reviewOf(reader, imported)))
		}
	}
}

func (p releasedPlayer) recoverByCode(t *testing.T, s *site) {
	if p.Recovery != "" {
		v := s.visitor()
		v.post("/recover", "code", p.Recovery).want(http.StatusSeeOther)
		p.compareDevice(t, v)
	}
}

// playOn makes a move in the current game, or in the one that has waited.
func (p releasedPlayer) playOn(t *testing.T, s *site) {
	v, game := p.devices(s)[0], p.Current.Game
	if p.Aside != "" {
		v.post("/commands", "do", "new").want(http.StatusSeeOther)
		game = p.Aside
	}
	if p.Current.Status == "won" {
		v.post("/commands", "do", "continue").want(http.StatusSeeOther)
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

// reuseGames resumes the player's other games, and sends the records of the imported ones again.
func (p releasedPlayer) reuseGames(t *testing.T, s *site) {
	v := p.devices(s)[0]
	for _, g := range p.Games {
		what, replay := p.Name+"'s "+g.About, "/games/"+g.ID
		if g.Resumed != nil {
			v.post(replay + "/resume").want(http.StatusSeeOther)
			wantEqual(t, what+" when resumed", jsonOf(t, stateAt(s, p.Watch)), jsonOf(t, g.Resumed))
		}
		if g.Imported {
			v.upload([]byte(v.get(replay + "/record").markup)).want(http.StatusSeeOther)
			wantEqual(t, what+" after another import", replayFor(v, g.ID), g.Owner)
		}
	}
}

// resumeAndUndo goes back into a full leg, and forward again. The stored seed must bring the same tiles.
func (want releasedSite) resumeAndUndo(t *testing.T, s *site) {
	long := want.Long
	v := want.as(s, long.Player)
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

func boardIn(m markup) releasedBoard {
	return releasedBoard{m.data("game"), m.data("cells"), m.data("score"), m.data("moves"), m.data("status")}
}

func stateAt(s *site, watchPath string) releasedState {
	l := s.visitor().dial("/api" + watchPath + "/ws")
	defer l.conn.Close()
	return decoded[releasedState](s.t, l.until(`"cells"`))
}

func gamesListedFor(v *visitor) []string {
	var ids []string
	page := v.get("/history").want(http.StatusOK)
	for _, match := range regexp.MustCompile(`href="/games/([^"/?]+)"`).FindAllStringSubmatch(string(page.markup), -1) {
		ids = append(ids, match[1])
	}
	return slices.Compact(ids)
}

// downloadedDates returns the date of each record in the download of all games, by the game's id.
func downloadedDates(v *visitor) map[string]time.Time {
	body := string(v.get("/history/download").want(http.StatusOK).markup)
	archive, err := zip.NewReader(strings.NewReader(body), int64(len(body)))
	check(v.t, err)
	dates := map[string]time.Time{}
	for _, file := range archive.File {
		dates[markup(file.Name).find(`(\w+)\.txt$`)] = file.Modified.UTC()
	}
	return dates
}

func replayFor(v *visitor, id string) releasedReplay {
	replay := releasedReplay{Status: v.get("/games/" + id).status}
	if record := v.get("/games/" + id + "/record"); record.status == http.StatusOK {
		replay.Record = fmt.Sprintf("%x", sha256.Sum256([]byte(record.markup)))
	}
	return replay
}

func reviewOf(v *visitor, replay string) releasedReview {
	v.awaitReview(replay)
	return decoded[releasedReview](v.t, v.get("/api"+replay+"/review").want(http.StatusOK).markup)
}
