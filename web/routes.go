package web

import (
	"net/http"

	"github.com/labstack/echo/v4"
)

func (s *server) routes() http.Handler {
	e := echo.New()
	e.HTTPErrorHandler = s.showError
	e.Pre(s.unwrapProxied(), tidyPath)
	e.Use(s.observeRequests, s.recoverPanic, secureHeaders, s.limitRequests, s.refuseForeignWrites())

	get := func(path string, handler echo.HandlerFunc) {
		e.Match([]string{http.MethodGet, http.MethodHead}, path, handler)
	}
	post := func(path string, handler echo.HandlerFunc) { e.POST(path, handler, readForm(maxFormBytes)) }
	socket := func(path string, handler echo.HandlerFunc) { get(path, s.refuseForeignSockets(handler)) }

	get("/", s.playPage)
	socket("/ws", s.playSocket)
	post("/commands", s.postCommand)
	get("/undo", s.askBefore("undo"))
	get("/hint", s.askBefore("hint"))
	get("/new", s.newGamePage)
	post("/games", s.startGame)

	get("/share", s.sharePage)
	post("/share", s.replaceLink)
	get("/watch/:link", s.watchPage)
	socket("/watch/:link/ws", s.watchSocket)
	get("/watch/:link/qr", s.watchCode)

	get("/profile", s.profilePage)
	post("/profile", s.saveProfile)
	get("/watch", s.lobbyPage)
	socket("/watch/ws", s.lobbySocket)
	get("/watch/tv", s.tvPage)
	socket("/watch/tv/ws", s.tvSocket)
	get("/leaderboard", s.leaderboardPage)
	get("/daily", s.dailyPage)
	post("/daily", s.playDaily)
	post("/daily/leave", s.leaveDaily)

	get("/races", s.newRacePage)
	post("/races", s.createRace)
	get("/races/:key", s.racePage)
	socket("/races/:key/ws", s.raceSocket)
	get("/races/:key/qr", s.raceCode)
	post("/races/:key/join", s.inRace(s.joinRace))
	post("/races/:key/start", s.inRace(s.startRace))
	post("/races/:key/leave", s.inRace(s.quitRace))
	post("/races/:key/rematch", s.inRace(s.rematch))

	get("/games/:key", s.replayPage)
	get("/games/:key/frames", s.replayFrames)
	get("/games/:key/record", s.beginTransfer(s.exportGame))
	get("/games/:key/review", s.reviewPage)
	post("/games/:key/practice", s.practise)
	post("/games/:key/resume", s.resumeGame)
	post("/games/:key/delete", s.deleteGame)

	get("/history", s.historyPage)
	get("/history/download", s.beginTransfer(s.exportAll))
	post("/history/delete", s.deletePlayer)
	get("/import", s.importPage)
	e.POST("/import", s.beginTransfer(s.importGame))
	post("/continue", s.createHandover)
	get("/continue/:code", s.handoverPage)
	get("/continue/:code/qr", s.handoverCode)
	post("/continue/:code", s.useHandover)

	e.POST("/api/players", s.apiNewPlayer)
	e.POST("/api/games", s.apiStartGame)
	socket("/api/ws", s.playSocket)
	socket("/api/watch/:link/ws", s.watchSocket)

	get("/menu", s.menuPage)
	get("/keys", s.keysPage)
	post("/settings", s.saveSettings)

	get("/static/:build/*", serveAsset)
	get("/manifest.webmanifest", manifest)
	get("/favicon.ico", favicon)
	get("/healthz", s.health)
	return e
}

func (s *server) health(c echo.Context) error {
	if err := s.store.Check(); err != nil {
		return c.String(http.StatusServiceUnavailable, "moves cannot be stored\n")
	}
	return c.String(http.StatusOK, "ok\n")
}
