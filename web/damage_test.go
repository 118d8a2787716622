package web

import (
	"net/http"
	"testing"
)

func TestADamagedGameCostsThatGameAlone(t *testing.T) {
	s := startSite(t)
	v, sound := s.finishedGame()
	l := v.dial("/ws")
	l.ask("new")
	earlier := l.playUntil(`data-moves="2"`).data("game")
	l.ask("new")
	current := l.playUntil(`data-moves="2"`).data("game")
	s.stop()
	db := openSQL(t, s.config.DB)
	_, err := db.Exec(`UPDATE games SET leg = x'ff' WHERE key IN ($1, $2)`, earlier, current)
	check(t, err)
	s.restart()

	v.get("/").want(http.StatusOK, "This game cannot be read")
	v.get("/games/"+earlier).want(http.StatusInternalServerError, "is damaged").lacks("cannot save")
	v.get(sound).want(http.StatusOK)
	wantEqual(t, "the damaged games in My games", v.get("/history").want(http.StatusOK, sound).count("cannot be read"), 2)
	wantEqual(t, "the download", "/games/"+downloaded(v), sound)

	l = v.dial("/ws")
	l.ask("new")
	l.playUntil(`data-moves="2"`)
	var kept int
	check(t, db.QueryRow(`SELECT count(*) FROM games WHERE leg = x'ff'`).Scan(&kept))
	wantEqual(t, "the rows that are kept for repair", kept, 2)
	v.post("/games/" + earlier + "/delete").want(http.StatusSeeOther)
	wantEqual(t, "the games after deleting one", v.listedGames(), 3)
}
