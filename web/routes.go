package web

import (
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"live2048/web/internal/store"
)

func (s *server) routes() http.Handler {
	e := echo.New()
	e.HTTPErrorHandler = s.showError
	e.Pre(s.unwrapProxied(), tidyPath)
	e.Use(s.observeRequests, secureHeaders, s.limitRequests, recoverPanic, s.refuseForeignWrites())

	get := func(path string, handler echo.HandlerFunc) {
		e.Match([]string{http.MethodGet, http.MethodHead}, path, handler)
	}
	post := func(path string, do action, again retry) { e.POST(path, s.form(do, again)) }
	socket := func(path string, handler echo.HandlerFunc) {
		get(path, s.refuseForeignSockets(handler))
		if !strings.HasPrefix(path, "/api/") {
			e.POST(path, handler) // for a page whose network blocks sockets
		}
	}

	get("/", s.playPage)
	socket("/ws", s.playSocket)
	post("/commands", s.postCommand, nil)
	get("/undo", s.askBefore("undo"))
	get("/hint", s.askBefore("hint"))
	get("/new", s.newGamePage)
	get("/position", s.positionReading)
	post("/games", s.startGame, s.retryNewGame)

	get("/share", s.sharePage)
	post("/share", s.replaceLink, nil)
	get("/watch/:link", s.watchPage)
	socket("/watch/:link/ws", s.watchSocket)
	socket("/watch/:link/waiting/ws", s.waitingSocket)
	get("/watch/:link/board", s.bareBoardPage)
	get("/watch/:link/qr", s.watchQR)

	get("/profile", s.profilePage)
	post("/profile", s.saveProfile, s.retryProfile)
	get("/watch", s.lobbyPage)
	socket("/watch/ws", s.lobbySocket)
	get("/watch/tv", s.tvPage)
	socket("/watch/tv/ws", s.tvSocket)
	get("/leaderboard", s.leaderboardPage)
	get("/daily", s.dailyPage)
	post("/daily", s.playDaily, nil)
	post("/daily/leave", s.leaveDaily, nil)

	get("/races", s.newRacePage)
	post("/races", s.createRace, s.showRaceForm)
	get("/races/:key", s.racePage)
	socket("/races/:key/ws", s.raceSocket)
	get("/races/:key/qr", s.raceQR)
	post("/races/:key/join", s.joinRace, s.showRace)
	post("/races/:key/start", s.inRace((*store.Store).StartRace), s.showRace)
	post("/races/:key/leave", s.inRace((*store.Store).LeaveRace), s.showRace)
	post("/races/:key/rematch", s.rematch, s.showRace)
	post("/races/:key/rival", s.inviteCoach, s.showRace)
	post("/races/:key/door", s.setDoor, s.showRace)
	get("/races/:key/remove", s.removalPage)
	post("/races/:key/remove", s.removeEntrant, s.showRace)
	get("/races/:key/standings", s.standingsPage)
	get("/races/:key/results.csv", s.resultsFile)
	get("/join", s.joinByCode)
	socket("/banner/ws", s.bannerSocket)

	post("/games/:key/challenge", s.createChallenge, nil)
	get("/challenges/:key", s.challengePage)
	get("/challenges/:key/qr", s.challengeQR)
	post("/challenges/:key/name", s.nameChallenge, s.showChallenge)
	post("/challenges/:key/try", s.tryAskedChallenge, s.showChallenge)

	get("/games/:key", s.replayPage)
	get("/games/:key/preview.png", s.replayPreview)
	get("/games/:key/frames", s.replayFrames)
	get("/games/:key/record", s.transfer(s.exportGame))
	get("/games/:key/review", s.reviewPage)
	get("/games/:key/mistakes", s.retryPage)
	get("/games/:key/judgement", s.replayJudgement)
	get("/games/:key/timeline", s.replayTimeline)
	get("/games/:key/splits", s.splits)
	get("/games/:key/rank", s.gameRank)
	post("/games/:key/practice", s.practise, nil)
	post("/games/:key/resume", s.resumeGame, nil)
	post("/games/:key/delete", s.deleteGame, nil)

	get("/analysis", s.analysisPage)
	get("/learn", s.learnPage)
	get("/learn/:lesson", s.lessonPage)

	get("/history", s.historyPage)
	get("/history/download", s.transfer(s.exportAll))
	post("/history/delete", s.deletePlayer, nil)
	get("/import", s.importPage)
	e.POST("/import", s.transfer(s.importForm))
	post("/continue", s.createDeviceLink, nil)
	get("/continue/:code", s.deviceLinkPage)
	get("/continue/:code/qr", s.deviceLinkQR)
	post("/continue/:code", s.useDeviceLink, s.showDeviceLink)
	get("/recovery", s.recoveryPage)
	e.POST("/recovery", s.makeRecoveryCode)
	get("/recover", s.recoverPage)
	post("/recover", s.useRecoveryCode, s.showRecoverForm)
	post("/sign-out", s.signOutOthers, nil)

	e.POST("/api/players", s.apiNewPlayer)
	e.POST("/api/games", s.apiStartGame)
	get("/api/analysis", s.apiAnalysis)
	get("/api/games/:key/review", s.apiReview)
	socket(apiPlayRoute, s.playSocket)
	socket("/api/watch/:link/ws", s.watchSocket)
	e.POST("/api/races", s.apiRaceForm(s.createRace, "rules", "size", "goal", "name", "places", "host", "rival", "start"))
	get("/api/races/:key", s.apiRace)
	socket("/api/races/:key/ws", s.apiRaceSocket)
	e.POST("/api/races/:key/join", s.apiRaceForm(s.joinRace, "name"))
	e.POST("/api/races/:key/start", s.apiRaceForm(s.inRace((*store.Store).StartRace)))
	e.POST("/api/races/:key/leave", s.apiRaceForm(s.inRace((*store.Store).LeaveRace)))
	e.POST("/api/races/:key/rematch", s.apiRaceForm(s.rematch, "name"))

	get("/menu", s.menuPage)
	get("/keys", s.keysPage)
	post("/settings", s.saveSettings, nil)

	get(assetRoute, serveAsset)
	get("/manifest.webmanifest", manifest)
	get("/favicon.ico", favicon)
	get("/time", s.tellTime)
	get("/healthz", s.health)
	return e
}

func (s *server) health(c echo.Context) error {
	if err := s.db.Check(c.Request().Context()); err != nil {
		s.faults.Report("check the health", err)
		return c.String(http.StatusServiceUnavailable, "moves cannot be stored\n")
	}
	return c.String(http.StatusOK, "ok\n")
}
