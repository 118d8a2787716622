package games_test

import (
	"net/http"
	"testing"

	"live2048/web/internal/webtest"
)

func TestADamagedGameCostsThatGameAlone(t *testing.T) {
	s := webtest.Start(t)
	v, sound := s.FinishedGame()
	l := v.Dial("/ws")
	l.Ask("new")
	earlier := l.PlayUntil(`data-moves="2"`).Data("game")
	l.Ask("new")
	current := l.PlayUntil(`data-moves="2"`).Data("game")
	s.Stop()
	db := webtest.OpenSQL(t, s.Config.DB)
	_, err := db.Exec(`UPDATE games SET leg = x'ff' WHERE key IN ($1, $2)`, earlier, current)
	webtest.Check(t, err)
	s.Restart()

	v.Get("/").Want(http.StatusOK, "This game cannot be read")
	v.Get("/games/"+earlier).Want(http.StatusInternalServerError, "is damaged").Lacks("cannot save")
	v.Get(sound).Want(http.StatusOK)
	webtest.WantEqual(t, "the damaged games in My games", v.Get("/history").Want(http.StatusOK, sound).Count("cannot be read"), 2)
	webtest.WantEqual(t, "the download", "/games/"+downloaded(v), sound)

	l = v.Dial("/ws")
	l.Ask("new")
	l.PlayUntil(`data-moves="2"`)
	var kept int
	webtest.Check(t, db.QueryRow(`SELECT count(*) FROM games WHERE leg = x'ff'`).Scan(&kept))
	webtest.WantEqual(t, "the rows that are kept for repair", kept, 2)
	v.Post("/games/" + earlier + "/delete").Want(http.StatusSeeOther)
	webtest.WantEqual(t, "the games after deleting one", v.ListedGames(), 3)
}
