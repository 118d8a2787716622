package web

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"testing"
	"time"

	"live2048/game/record"
	"live2048/web/internal/ranking"
	"live2048/web/internal/track"
)

const rowsShown = 25

func scoreOf(m markup) int {
	score, _ := strconv.Atoi(m.data("score"))
	return score
}

func TestPeriodsTurnAtMidnightUTCAndOnMonday(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		wantRows := func(want string) {
			t.Helper()
			var got []int
			for _, period := range []string{"today", "week", "all"} {
				got = append(got, len(c.stranger().get("/leaderboard?size=2&period="+period).rows()))
			}
			wantEqual(t, "the rows for today, the week and all time", fmt.Sprint(got), want)
		}
		c.restartAt("2000-01-01 23:59:59.999")
		c.named("Saturday", "size", "2").finish()
		wantRows("[1 1 1]")
		time.Sleep(time.Millisecond)
		wantRows("[0 1 1]")

		c.restartAt("2000-01-02 23:59:59.999")
		late := c.named("Monday", "size", "2")
		late.play(`data-moves="1"`)
		c.named("Sunday", "size", "2").finish()
		wantRows("[1 2 2]")
		time.Sleep(time.Millisecond)
		wantRows("[0 0 2]")
		late.finish()
		wantRows("[1 1 3]")

		c.restartAt("2000-01-09 23:59:59.999")
		wantRows("[0 1 3]")
		for _, query := range []string{"period=year", "size=9", "rules=x"} {
			late.get("/leaderboard?" + query).want(http.StatusBadRequest)
		}
	})
}

func TestEachPlayerHasOneRowForTheirBestGame(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		g, reader := c.named("Ada", "size", "2"), c.stranger()
		var games []markup
		for range 4 {
			games = append(games, g.finish())
			g.command("new")
			time.Sleep(time.Second)
		}
		slices.SortStableFunc(games, func(a, b markup) int { return scoreOf(b) - scoreOf(a) })
		for _, best := range games {
			want := rankedRow{"1", "Ada", "/games/" + best.data("game"), best.data("score")}
			wantEqual(t, "the rows", fmt.Sprint(reader.get("/leaderboard?size=2").rows()), fmt.Sprint([]rankedRow{want}))
			reader.get(want.replay).want(http.StatusOK)
			wantEqual(t, "the rows of other rules", len(reader.get("/leaderboard?size=2&rules=roomy").rows()), 0)
			wantEqual(t, "the rows of another size", len(reader.get("/leaderboard").rows()), 0)
			g.post(want.replay + "/delete").want(http.StatusSeeOther)
		}
		wantEqual(t, "the rows once all is deleted", len(reader.get("/leaderboard?size=2").rows()), 0)
	})
}

func TestYourOwnRankShowsFarDown(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		var last *guest
		var scores []int
		for i := range rowsShown + 3 {
			g := c.named("P"+strconv.Itoa(i), "size", "2")
			if scores = append(scores, scoreOf(g.finish())); scores[i] == slices.Min(scores) {
				last = g
			}
			time.Sleep(time.Millisecond)
		}
		slices.SortFunc(scores, func(a, b int) int { return b - a })
		wantEqual(t, "a stranger's rows", len(c.stranger().get("/leaderboard?size=2").rows()), rowsShown)
		rows := last.get("/leaderboard?size=2").want(http.StatusOK, "data-own data-apart").rows()
		wantEqual(t, "the last player's rows", len(rows), rowsShown+1)
		for i, row := range rows {
			score := scores[i]
			if i == rowsShown {
				score = slices.Min(scores)
			}
			wantEqual(t, "a rank and score", row.rank+" "+row.value, fmt.Sprint(slices.Index(scores, score)+1, score))
		}
	})
}

func TestOnlyUnaidedGamesRank(t *testing.T) {
	s := startSite(t, withoutLimits)
	const over = `data-status="over"`
	honest := s.player("size", "2x3")
	honestLine := honest.dial("/ws")
	replay := "/games/" + honestLine.playUntil(over).data("game")

	for what, play := range map[string]func(*visitor, *line){
		"undo": func(_ *visitor, l *line) {
			l.playUntil(`data-moves="1"`)
			l.ask("undo")
			l.playUntil(over)
		},
		"a hint": func(_ *visitor, l *line) {
			l.ask("hint")
			l.playUntil(over)
		},
		"practice": func(v *visitor, l *line) {
			v.post(replay+"/practice", "move", "0").want(http.StatusSeeOther)
			l.playUntil(over)
		},
		"an import": func(v *visitor, _ *line) {
			v.post("/import", "record", string(v.get(replay+"/record").markup)).want(http.StatusSeeOther)
		},
		"a program's move": func(v *visitor, l *line) {
			site, _ := url.Parse(s.url)
			program := s.visitor()
			program.header.Set("Authorization", "Bearer "+v.client.Jar.Cookies(site)[0].Value)
			api := program.dial("/api/ws")
			api.askJSON("left")
			api.askJSON("right")
			api.askJSON("up")
			l.playUntil(over)
		},
	} {
		v := s.player("size", "2x3")
		v.post("/profile", "listed", "on")
		play(v, v.dial("/ws"))
		for _, listed := range []string{"off", "on"} {
			wantEqual(t, "the rows after "+what, len(v.get("/leaderboard?size=2x3").rows()), 0)
			v.post("/profile", "listed", listed)
		}
		wantEqual(t, "the rows after "+what+" and listing anew", len(v.get("/leaderboard?size=2x3").rows()), 0)
	}

	honest.post("/profile", "listed", "on")
	wantEqual(t, "the rows of an unaided game", len(s.visitor().get("/leaderboard?size=2x3").rows()), 1)
	honestLine.ask("undo")
	wantEqual(t, "the rows once its end is undone", len(honest.get("/leaderboard?size=2x3").rows()), 0)
}

func TestFastestTo2048GoesByTheServersClock(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		g, reader := c.named("Ada", "size", "8"), c.stranger()
		time.Sleep(5 * time.Second) // the clock starts with the first move
		replay := "/games/" + g.play(`data-moves="1"`).data("game")
		reader.get(replay).want(http.StatusNotFound)
		time.Sleep(7250 * time.Millisecond)
		win := g.play(`data-status="won"`)
		moves, _ := strconv.Atoi(win.data("moves"))
		time.Sleep(time.Second)
		g.command("continue")
		g.play(fmt.Sprintf(`data-moves="%d"`, moves+track.LegMoves))

		rows := reader.get("/leaderboard?size=8&period=today").rows()
		wantEqual(t, "the rows", fmt.Sprint(rows), fmt.Sprint([]rankedRow{{"1", "Ada", replay, "0:07.25"}}))
		wantEqual(t, "the replay's end", reader.get(replay).data("cells"), win.data("cells"))
		reader.get(replay + "?move=" + strconv.Itoa(moves+1)).want(http.StatusBadRequest)
		whole, err := record.Parse([]byte(reader.get(replay + "/record").markup))
		check(t, err)
		wantEqual(t, "the moves in the record", len(whole.Steps), moves)

		g.command("undo")
		wantEqual(t, "the rows after an undo", len(reader.get("/leaderboard?size=8").rows()), 0)
		reader.get(replay).want(http.StatusNotFound)
	})
}

// BenchmarkLeaderboard times the page with a million stored games, and 100,000
// listed players who each have a score and a time on it.
func BenchmarkLeaderboard(b *testing.B) {
	s, last := siteWithGames(b, 1_000_000)
	db := openSQL(b, s.config.DB)
	execute(b, db, `PRAGMA cache_size = -1000000`)
	execute(b, db, `UPDATE players SET name = 'Player ' || id, handle = hex(randomblob(8))`)
	for measure, value := range map[ranking.Measure]string{
		ranking.ByScore: `iif(id = 1, 4, 1000 + id * 7919 % 20000 * 4)`,
		ranking.BySpeed: `-iif(id = 1, 9000000, 300000 + id * 7919 % 3000000)`,
	} {
		execute(b, db, `INSERT INTO marks (board, player_id, value, made_at, game_id) SELECT $1, id, `+value+`, id, game_id FROM players`,
			ranking.Of(measure, "standard", "4x4", ranking.AllTime, 0))
	}
	execute(b, db, `PRAGMA wal_checkpoint(TRUNCATE)`)
	wantEqual(b, "the rankings that the player comes last in", last.get("/leaderboard").count(`data-place="100000"`), 2)

	for name, v := range map[string]*visitor{"visitor": s.visitor(), "last": last} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				v.get("/leaderboard").want(http.StatusOK)
			}
		})
	}
}

func TestADailyIsRankedByItsScore(t *testing.T) {
	inCalendar(t, func(_ *testing.T, c calendar) {
		g := c.named("Ada")
		g.post("/daily").want(http.StatusSeeOther)
		key := g.play(`data-moves="12"`).data("game")
		c.restartAt("2000-01-02 00:00:01")
		g.get("/games/"+key+"/rank").want(http.StatusOK, ">No. 1 of the day<")
	})
}
