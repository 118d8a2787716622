package web_test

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

	"live2048/web/internal/webtest"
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
func (p releasedPlayer) devices(s *webtest.Site) []*webtest.Visitor {
	var devices []*webtest.Visitor
	add := func(header, value string) {
		v := s.Visitor()
		v.Header.Set(header, value)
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

func (p releasedPlayer) compareSeat(t *testing.T, s *webtest.Site) {
	for _, v := range p.devices(s) {
		p.compareDevice(t, v)
	}
	webtest.WantEqual(t, p.Name+"'s game for a spectator", boardIn(s.Visitor().Get(p.Watch).Want(http.StatusOK).Markup), p.Current)
	if p.State != nil {
		webtest.WantEqual(t, p.Name+"'s game in JSON", jsonOf(t, stateAt(s, p.Watch)), jsonOf(t, p.State))
	}
}

func (p releasedPlayer) compareDevice(t *testing.T, v *webtest.Visitor) {
	page := v.Get("/").Want(http.StatusOK)
	webtest.WantEqual(t, p.Name+"'s game", boardIn(page.Markup), p.Current)
	webtest.WantEqual(t, p.Name+"'s best", page.Text("best"), p.Best)
	webtest.WantEqual(t, p.Name+"'s link", v.WatchPath(), p.Watch)
}

func (p releasedPlayer) compareGames(t *testing.T, s *webtest.Site) {
	owner, stranger := p.devices(s)[0], s.Visitor()
	listed, dates := gamesListedFor(owner), downloadedDates(owner)
	var want []string
	for _, g := range p.Games {
		if !g.Unplayed || slices.Contains(listed, g.ID) {
			want = append(want, g.ID)
		}
		what := p.Name + "'s " + g.About
		webtest.WantEqual(t, what+" for its owner", replayFor(owner, g.ID), g.Owner)
		webtest.WantEqual(t, what+" for a stranger", replayFor(stranger, g.ID), g.Stranger)
		if !g.Date.IsZero() {
			webtest.WantEqual(t, "the date of "+what, dates[g.ID], g.Date)
		}
	}
	webtest.WantEqual(t, p.Name+"'s list of games", fmt.Sprint(listed), fmt.Sprint(want))
}

// compareReviews takes a stored review as it was, or as the present coach makes it of the same record.
func (want releasedSite) compareReviews(t *testing.T, s *webtest.Site) {
	reader := s.Player()
	for replay := range want.Reviews {
		got := jsonOf(t, reviewOf(reader, replay))
		if got != jsonOf(t, want.Verdicts[replay]) {
			imported := reader.Upload([]byte(reader.Get(replay + "/record").Markup)).Location()
			imported, _, _ = strings.Cut(imported, "?")
			webtest.WantEqual(t, "the review of "+replay, got, jsonOf(t, reviewOf(reader, imported)))
		}
	}
}

func (p releasedPlayer) recoverByCode(t *testing.T, s *webtest.Site) {
	if p.Recovery != "" {
		v := s.Visitor()
		v.Post("/recover", "code", p.Recovery).Want(http.StatusSeeOther)
		p.compareDevice(t, v)
	}
}

// playOn makes a move in the current game, or in the one that has waited.
func (p releasedPlayer) playOn(t *testing.T, s *webtest.Site) {
	v, game := p.devices(s)[0], p.Current.Game
	if p.Aside != "" {
		v.Post("/commands", "do", "new").Want(http.StatusSeeOther)
		game = p.Aside
	}
	if p.Current.Status == "won" {
		v.Post("/commands", "do", "continue").Want(http.StatusSeeOther)
	}
	moves, err := strconv.Atoi(v.Get("/").Data("moves"))
	webtest.Check(t, err)
	if p.Token != "" {
		l := v.Dial("/api/ws")
		webtest.Eventually(t, p.Name+" has moved", func() bool {
			return l.AskJSON([]string{"left", "down", "right", "up"}[l.Sent%4]).Moves > moves
		})
	} else {
		v.Dial("/ws").PlayUntil(`data-moves="` + strconv.Itoa(moves+1) + `"`)
	}
	stored := v.Get("/games/" + game).Want(http.StatusOK)
	webtest.WantEqual(t, "the moves after "+p.Name+" has played on", stored.Data("moves"), strconv.Itoa(moves+1))
}

// reuseGames resumes the player's other games, and sends the records of the imported ones again.
func (p releasedPlayer) reuseGames(t *testing.T, s *webtest.Site) {
	v := p.devices(s)[0]
	for _, g := range p.Games {
		what, replay := p.Name+"'s "+g.About, "/games/"+g.ID
		if g.Resumed != nil {
			v.Post(replay + "/resume").Want(http.StatusSeeOther)
			webtest.WantEqual(t, what+" when resumed", jsonOf(t, stateAt(s, p.Watch)), jsonOf(t, g.Resumed))
		}
		if g.Imported {
			v.Upload([]byte(v.Get(replay + "/record").Markup)).Want(http.StatusSeeOther)
			webtest.WantEqual(t, what+" after another import", replayFor(v, g.ID), g.Owner)
		}
	}
}

// resumeAndUndo goes back into a full leg, and forward again. The stored seed must bring the same tiles.
func (want releasedSite) resumeAndUndo(t *testing.T, s *webtest.Site) {
	long := want.Long
	v := want.as(s, long.Player)
	v.Post("/games/" + long.ID + "/resume").Want(http.StatusSeeOther)
	last := len(long.Ending) - 1
	webtest.WantEqual(t, "the resumed game", v.Get("/").Data("cells"), long.Ending[last].Cells)
	l := v.Dial("/ws")
	for _, move := range slices.Backward(long.Ending[:last]) {
		webtest.WantEqual(t, "the board after an undo", l.Ask("undo").Data("cells"), move.Cells)
	}
	for _, move := range long.Ending[1:] {
		webtest.WantEqual(t, "the board after the same move", l.Ask(move.Direction).Data("cells"), move.Cells)
	}
}

func boardIn(m webtest.Markup) releasedBoard {
	return releasedBoard{m.Data("game"), m.Data("cells"), m.Data("score"), m.Data("moves"), m.Data("status")}
}

func stateAt(s *webtest.Site, watchPath string) releasedState {
	l := s.Visitor().Dial("/api" + watchPath + "/ws")
	defer l.Conn.Close()
	return webtest.Decoded[releasedState](s.T, l.Until(`"cells"`))
}

func gamesListedFor(v *webtest.Visitor) []string {
	var ids []string
	page := v.Get("/history").Want(http.StatusOK)
	for _, match := range regexp.MustCompile(`href="/games/([^"/?]+)"`).FindAllStringSubmatch(string(page.Markup), -1) {
		ids = append(ids, match[1])
	}
	return slices.Compact(ids)
}

// downloadedDates returns the date of each record in the download of all games, by the game's id.
func downloadedDates(v *webtest.Visitor) map[string]time.Time {
	body := string(v.Get("/history/download").Want(http.StatusOK).Markup)
	archive, err := zip.NewReader(strings.NewReader(body), int64(len(body)))
	webtest.Check(v.T, err)
	dates := map[string]time.Time{}
	for _, file := range archive.File {
		dates[webtest.Markup(file.Name).Find(`(\w+)\.txt$`)] = file.Modified.UTC()
	}
	return dates
}

func replayFor(v *webtest.Visitor, id string) releasedReplay {
	replay := releasedReplay{Status: v.Get("/games/" + id).Status}
	if record := v.Get("/games/" + id + "/record"); record.Status == http.StatusOK {
		replay.Record = fmt.Sprintf("%x", sha256.Sum256([]byte(record.Markup)))
	}
	return replay
}

func reviewOf(v *webtest.Visitor, replay string) releasedReview {
	v.AwaitReview(replay)
	return webtest.Decoded[releasedReview](v.T, v.Get("/api"+replay+"/review").Want(http.StatusOK).Markup)
}
