package ranks_test

import (
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"live2048/game"
	"live2048/game/coach"
	"live2048/game/record"
	"live2048/web/internal/play"
	"live2048/web/internal/ranking"
	"live2048/web/internal/track"
	"live2048/web/internal/webtest"
)

const rowsShown = 25

func scoreOf(m webtest.Markup) int {
	score, _ := strconv.Atoi(m.Data("score"))
	return score
}

func TestPeriodsTurnAtMidnightUTCAndOnMonday(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		wantRows := func(want string) {
			t.Helper()
			var got []int
			for _, period := range []string{"today", "week", "all"} {
				got = append(got, len(c.Stranger().Get("/leaderboard?size=2&period="+period).Rows()))
			}
			webtest.WantEqual(t, "the rows for today, the week and all time", fmt.Sprint(got), want)
		}
		c.RestartAt("2000-01-01 23:59:59.999")
		c.Named("Saturday", "size", "2").Finish()
		wantRows("[1 1 1]")
		time.Sleep(time.Millisecond)
		wantRows("[0 1 1]")

		c.RestartAt("2000-01-02 23:59:59.999")
		late := c.Named("Monday", "size", "2")
		late.Play(`data-moves="1"`)
		c.Named("Sunday", "size", "2").Finish()
		wantRows("[1 2 2]")
		time.Sleep(time.Millisecond)
		wantRows("[0 0 2]")
		late.Finish()
		wantRows("[1 1 3]")

		c.RestartAt("2000-01-09 23:59:59.999")
		wantRows("[0 1 3]")
		for _, query := range []string{"period=year", "size=9", "rules=x"} {
			late.Get("/leaderboard?" + query).Want(http.StatusBadRequest)
		}
	})
}

func TestEachPlayerHasOneRowForTheirBestGame(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		g, reader := c.Named("Ada", "size", "2"), c.Stranger()
		var games []webtest.Markup
		for range 4 {
			games = append(games, g.Finish())
			g.Command("new")
			time.Sleep(time.Second)
		}
		slices.SortStableFunc(games, func(a, b webtest.Markup) int { return scoreOf(b) - scoreOf(a) })
		for _, best := range games {
			want := webtest.RankedRow{Rank: "1", Name: "Ada", Replay: "/games/" + best.Data("game"), Value: best.Data("score")}
			webtest.WantEqual(t, "the rows", fmt.Sprint(reader.Get("/leaderboard?size=2").Rows()), fmt.Sprint([]webtest.RankedRow{want}))
			reader.Get(want.Replay).Want(http.StatusOK)
			webtest.WantEqual(t, "the rows of other rules", len(reader.Get("/leaderboard?size=2&rules=roomy").Rows()), 0)
			webtest.WantEqual(t, "the rows of another size", len(reader.Get("/leaderboard").Rows()), 0)
			g.Post(want.Replay + "/delete").Want(http.StatusSeeOther)
		}
		webtest.WantEqual(t, "the rows once all is deleted", len(reader.Get("/leaderboard?size=2").Rows()), 0)
	})
}

func TestYourOwnRankShowsFarDown(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		var last *webtest.Guest
		var scores []int
		for i := range rowsShown + 3 {
			g := c.Named("P"+strconv.Itoa(i), "size", "2")
			if scores = append(scores, scoreOf(g.Finish())); scores[i] == slices.Min(scores) {
				last = g
			}
			time.Sleep(time.Millisecond)
		}
		slices.SortFunc(scores, func(a, b int) int { return b - a })
		webtest.WantEqual(t, "a stranger's rows", len(c.Stranger().Get("/leaderboard?size=2").Rows()), rowsShown)
		rows := last.Get("/leaderboard?size=2").Want(http.StatusOK, "data-own data-apart").Rows()
		webtest.WantEqual(t, "the last player's rows", len(rows), rowsShown+1)
		for i, row := range rows {
			score := scores[i]
			if i == rowsShown {
				score = slices.Min(scores)
			}
			webtest.WantEqual(t, "a rank and score", row.Rank+" "+row.Value, fmt.Sprint(slices.Index(scores, score)+1, score))
		}
	})
}

func TestOnlyUnaidedGamesRank(t *testing.T) {
	s := webtest.Start(t, webtest.WithoutLimits)
	const over = `data-status="over"`
	honest := s.Player("size", "2x3")
	honestLine := honest.Dial("/ws")
	replay := "/games/" + honestLine.Finish().Data("game")

	for what, play := range map[string]func(*webtest.Visitor, *webtest.Socket){
		"undo": func(_ *webtest.Visitor, l *webtest.Socket) {
			l.PlayUntil(`data-moves="1"`)
			l.Ask("undo")
			l.PlayUntil(over)
		},
		"a hint": func(_ *webtest.Visitor, l *webtest.Socket) {
			l.Ask("hint")
			l.PlayUntil(over)
		},
		"practice": func(v *webtest.Visitor, l *webtest.Socket) {
			v.Post(replay+"/practice", "move", "0").Want(http.StatusSeeOther)
			l.PlayUntil(over)
		},
		"an import": func(v *webtest.Visitor, _ *webtest.Socket) {
			v.Post("/import", "record", string(v.Get(replay+"/record").Markup)).Want(http.StatusSeeOther)
		},
		"a program's move": func(v *webtest.Visitor, l *webtest.Socket) {
			site, _ := url.Parse(s.URL)
			program := s.Visitor()
			program.Header.Set("Authorization", "Bearer "+v.Client.Jar.Cookies(site)[0].Value)
			api := program.Dial("/api/ws")
			api.AskJSON("left")
			api.AskJSON("right")
			api.AskJSON("up")
			l.PlayUntil(over)
		},
	} {
		v := s.Player("size", "2x3")
		v.Post("/profile", "listed", "on")
		play(v, v.Dial("/ws"))
		for _, listed := range []string{"off", "on"} {
			webtest.WantEqual(t, "the rows after "+what, len(v.Get("/leaderboard?size=2x3").Rows()), 0)
			v.Post("/profile", "listed", listed)
		}
		webtest.WantEqual(t, "the rows after "+what+" and listing anew", len(v.Get("/leaderboard?size=2x3").Rows()), 0)
	}

	honest.Post("/profile", "listed", "on")
	webtest.WantEqual(t, "the rows of an unaided game", len(s.Visitor().Get("/leaderboard?size=2x3").Rows()), 1)
	honestLine.Ask("undo")
	webtest.WantEqual(t, "the rows once its end is undone", len(honest.Get("/leaderboard?size=2x3").Rows()), 0)
}

func TestFastestTo2048GoesByTheServersClock(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		g, reader := c.Named("Ada", "size", "8"), c.Stranger()
		time.Sleep(5 * time.Second) // the clock starts with the first move
		replay := "/games/" + g.Play(`data-moves="1"`).Data("game")
		reader.Get(replay).Want(http.StatusNotFound)
		time.Sleep(7250 * time.Millisecond)
		win := g.Play(`data-status="won"`)
		moves, _ := strconv.Atoi(win.Data("moves"))
		time.Sleep(time.Second)
		g.Command("continue")
		g.Play(fmt.Sprintf(`data-moves="%d"`, moves+track.LegMoves))

		time.Sleep(time.Second)                                           // for its check
		rows := reader.Get("/leaderboard?size=8&period=today").Rows()[1:] // after its score
		webtest.WantEqual(t, "the rows", fmt.Sprint(rows), fmt.Sprint([]webtest.RankedRow{{Rank: "1", Name: "Ada", Replay: replay, Value: "0:07.25"}}))
		webtest.WantEqual(t, "the replay's end", reader.Get(replay).Data("cells"), win.Data("cells"))
		reader.Get(replay + "?move=" + strconv.Itoa(moves+1)).Want(http.StatusBadRequest)
		whole, err := record.Parse([]byte(reader.Get(replay + "/record").Markup))
		webtest.Check(t, err)
		webtest.WantEqual(t, "the moves in the record", len(whole.Steps), moves)

		g.Command("undo")
		webtest.WantEqual(t, "the rows after an undo", len(reader.Get("/leaderboard?size=8").Rows()), 0)
		reader.Get(replay).Want(http.StatusNotFound)
	})
}

// BenchmarkLeaderboard times the pages with two million stored games, and 200,000 listed players who each have
// a score, a time and a daily. The player who comes last has 20,000 of the games.
func BenchmarkLeaderboard(b *testing.B) {
	s, last := webtest.SiteWithGames(b, 2_000_000)
	db, now := webtest.OpenSQL(b, s.Config.DB), play.TimeOf(time.Now())
	webtest.Execute(b, db, `PRAGMA cache_size = -1000000`)
	webtest.Execute(b, db, `UPDATE players SET name = 'Player ' || id, name_key = id, namesake = 1, public_link = hex(randomblob(8)) WHERE id > 1`)
	const score, scoreBucket = `10000 + id * 7919 % 20000 * 4`, `(10000 + id * 7919 % 20000 * 4) / 100 * 100`
	for on, values := range map[ranking.Leaderboard]string{
		ranking.Of(ranking.ByScore, "standard", "4x4", ranking.AllTime, 0): score + `, ` + scoreBucket,
		ranking.OfDaily(now.Day()): score + `, ` + scoreBucket,
		ranking.Of(ranking.BySpeed(game.WinningTile), "standard", "4x4", ranking.AllTime, 0): `-(300000 + id * 7919 % 700000), -(300000 + id * 7919 % 700000) / 1000 * 1000`,
	} {
		webtest.Execute(b, db, `INSERT INTO leaderboard_entries (leaderboard, player_id, made_at, game_id, value, bucket)
			SELECT $1, id, id, game_id, `+values+` FROM players WHERE id > 1`, on)
	}
	webtest.Execute(b, db, `PRAGMA wal_checkpoint(TRUNCATE)`)
	ending := "/games/" + last.Dial("/ws").PlayUntil(`data-status="over"`).Data("game") + "/rank"
	last.Post("/daily").Want(http.StatusSeeOther)
	last.Dial("/ws").PlayUntil(`data-status="over"`)
	for _, listed := range []string{"off", "on"} {
		last.Post("/profile", "listed", listed).Want(http.StatusSeeOther)
		for name, path := range map[string]string{"leaderboard": "/leaderboard", "daily": "/daily", "ending": ending} {
			b.Run(name+"/listed="+listed, func(b *testing.B) {
				for b.Loop() {
					last.Get(path).Want(http.StatusOK, "200,000")
				}
			})
		}
	}
}

func TestADailyIsRankedByItsScore(t *testing.T) {
	webtest.InCalendar(t, func(_ *testing.T, c webtest.Calendar) {
		g := c.Named("Ada")
		g.Post("/daily").Want(http.StatusSeeOther)
		key := g.Play(`data-moves="12"`).Data("game")
		c.RestartAt("2000-01-02 00:00:01")
		g.Get("/games/"+key+"/rank").Want(http.StatusOK, ">No. 1 of the day<")
	})
}

func TestAGameInPlayRanksAndLinksToItsBoard(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		g, reader := c.Named("Ada", "size", "6"), c.Stranger()
		behind := g.Play(fmt.Sprintf(`data-moves="%d"`, 2*track.LegMoves))
		now := g.Play(fmt.Sprintf(`data-moves="%d"`, 3*track.LegMoves-1))
		time.Sleep(time.Second)
		row := reader.Get("/leaderboard?size=6").Want(http.StatusOK, "In play").Rows()[0]
		if shown, _ := strconv.Atoi(strings.ReplaceAll(row.Value, ",", "")); shown < scoreOf(behind) || shown > scoreOf(now) {
			t.Errorf("the score is %d, want from %d to %d", shown, scoreOf(behind), scoreOf(now))
		}
		webtest.WantEqual(t, "the board that it links to", reader.Get(row.Replay).Data("cells"), now.Data("cells"))
		reader.Get("/games/" + now.Data("game")).Want(http.StatusNotFound)

		g.Post("/games", "size", "2", "asked", "yes").Want(http.StatusSeeOther)
		time.Sleep(time.Second)
		row = reader.Get("/leaderboard?size=6").Lacks("In play").Rows()[0]
		webtest.WantEqual(t, "the row of the game that was left", row.Replay+strings.ReplaceAll(row.Value, ",", ""), now.Data("score"))
	})
}

func TestFastestRunsToASizesOwnTiles(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		g := c.Named("Ada", "size", "3")
		for made := false; !made; g.Command("new") {
			made = strings.Contains(playBy(g, 100*time.Millisecond, func(b game.Board, _ int) (game.Direction, bool) {
				d, err := coach.Quick(game.Standard, b)
				return d, err == nil && b.Top().Value() < 256
			}).Data("cells"), "256")
		}
		time.Sleep(time.Second)
		rows := c.Stranger().Get("/leaderboard?size=3&tile=256").Want(http.StatusOK, "Fastest to 256").Rows()
		if len(rows) != 2 || !regexp.MustCompile(`^0:1\d\.\d0$`).MatchString(rows[1].Value) { // some 110 moves
			t.Errorf("the rows are %v", rows)
		}
		webtest.WantEqual(t, "the rows for 512", len(g.Get("/leaderboard?size=3").Rows()), 1)
		g.Get("/leaderboard?size=3&tile=4096").Want(http.StatusBadRequest, "no fastest runs")
	})
}
