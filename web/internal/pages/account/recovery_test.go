package account_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"live2048/web"
	"live2048/web/internal/api"
	"live2048/web/internal/webtest"
)

func TestARecoveryCodeSignsInUntilItIsReplaced(t *testing.T) {
	s := webtest.Start(t)
	ada := s.Player()
	game := ada.Dial("/ws").PlayUntil(`data-moves="2"`).Data("game")
	ada.Get("/history").Want(http.StatusOK, "Get a recovery code")
	once := ada.Get("/recovery").Once()
	code := ada.Post("/recovery", "once", once).Text("recovery-code")
	webtest.WantEqual(t, "the code after a reload", ada.Post("/recovery", "once", once).Text("recovery-code"), code)
	ada.Get("/history").Lacks("Get a recovery code")

	for _, typed := range []string{code, " " + strings.ToLower(strings.ReplaceAll(code, "-", " "))} {
		phone := s.Visitor()
		webtest.WantEqual(t, "the page after signing in", phone.Post("/recover", "code", typed).Location(), "/")
		webtest.WantEqual(t, "the game there", phone.Get("/").Data("game"), game)
	}
	var plain int
	webtest.Check(t, webtest.OpenSQL(t, s.Config.DB).QueryRow(`SELECT count(*) FROM players WHERE length(recovery_hash) <> 32`).Scan(&plain))
	webtest.WantEqual(t, "the codes that are not stored as hashes", plain, 0)

	newer := ada.RecoveryCode()
	s.Visitor().Post("/recover", "code", code).Want(http.StatusForbidden, "code does not work", code)
	s.Visitor().Post("/recover", "code", newer[1:]).Want(http.StatusBadRequest, "that one has 19")
	ada.Post("/recovery", "once", once).Want(http.StatusConflict, "has been replaced")
	ada.Post("/history/delete").Want(http.StatusSeeOther)
	s.Visitor().Post("/recover", "code", newer).Want(http.StatusForbidden)
}

func TestGuessingRecoveryCodesIsLimited(t *testing.T) {
	webtest.InBubble(t, web.Config{}, func(_ *testing.T, b *webtest.Bubble) {
		code := b.Guest("192.0.2.1").RecoveryCode()
		for range 30 {
			b.Guest("192.0.2.2").Post("/recover", "code", code).Want(http.StatusSeeOther)
		}
		guesser := b.Guest("192.0.2.2")
		for range 20 {
			guesser.Post("/recover", "code", strings.Repeat("A", 20)).Want(http.StatusForbidden)
		}
		guesser.Post("/recover", "code", code).Want(http.StatusTooManyRequests, "Too many wrong codes")
		b.Guest("192.0.2.3").Post("/recover", "code", code).Want(http.StatusSeeOther)
		time.Sleep(30 * time.Second)
		guesser.Post("/recover", "code", code).Want(http.StatusSeeOther)
	})
}

func TestSigningInBringsTheBrowsersGamesAlong(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		race, racers := c.UnderWay("512", "Ada", "Phone", "Cy")
		ada, phone := racers[0], racers[1]
		ada.Post("/profile", "name", "Ada", "listed", "on")
		ada.Play(`data-moves="2"`)
		phone.Play(`data-moves="2"`)
		for _, g := range []*webtest.Guest{ada, phone} {
			g.BackFrom(race)
			g.Post("/daily").Want(http.StatusSeeOther)
			g.Play(`data-moves="3"`)
		}
		phone.Post("/games", "size", "2")
		finished := phone.Finish()
		want := ada.ListedGames() + phone.ListedGames()

		code := ada.RecoveryCode()
		phone.Get("/recover").Want(http.StatusOK, `name="bring" checked`)
		c.Stranger().Get("/recover").Lacks(`type="checkbox" name="bring"`)
		phone.Post("/recover", "code", code, "bring", "on").Want(http.StatusSeeOther)
		webtest.WantEqual(t, "the games", ada.ListedGames(), want)
		webtest.WantEqual(t, "the second games in a contest", ada.Get("/history").Count(">Practice<"), 2)
		c.Stranger().Get("/leaderboard?size=2").Want(http.StatusOK, "Ada", finished.Data("game"))
		webtest.WantEqual(t, "the second entry in the race", ada.Get(race).PlaceInLane(1), "Left the race")
		ada.Get(race).Want(http.StatusOK, `data-socket="/ws?game=`)
	})
}

func TestAnEntryFollowsItsGame(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		race, racers := c.UnderWay("512", "Phone", "Bo")
		ada, phone := c.Named("Ada"), racers[0]
		game := phone.Play(`data-moves="2"`).Data("game")
		phone.Post(ada.Post("/continue").Location(), "bring", "on").Want(http.StatusSeeOther)
		webtest.WantEqual(t, "the game in the race", ada.Get(race).Data("game"), game)
		ada.Play(`data-moves="3"`)
	})
}

func TestOtherDevicesCanBeSignedOut(t *testing.T) {
	s := webtest.Start(t)
	ada, phone := s.Player(), s.Visitor()
	phone.Post(ada.Post("/continue").Location()).Want(http.StatusSeeOther)
	link, own, other := ada.Post("/continue").Location(), ada.Dial("/ws"), phone.Dial("/ws")

	ada.Get(ada.Post("/sign-out").Location()).Want(http.StatusOK, "are signed out")
	other.WantClose(api.CloseGone)
	own.PlayUntil(`data-moves="1"`)
	phone.Post("/sign-out").Want(http.StatusUnauthorized)
	phone.Post(link).Want(http.StatusNotFound)
	phone.Get("/").Want(http.StatusOK, "was signed out")
	webtest.WantEqual(t, "the games on the phone", phone.ListedGames(), 0)
}

func TestAFormSaysThatItsCookiesAreGone(t *testing.T) {
	s := webtest.Start(t)
	tag := s.Player().Get("/new").Find(`name="player" value="([^"]+)"`)
	s.Visitor().Post("/games", "player", tag).Want(http.StatusConflict, "cookies were cleared")
}

func TestSigningInAsksAboutGamesThatItCouldLose(t *testing.T) {
	webtest.InCalendar(t, func(_ *testing.T, c webtest.Calendar) {
		code, phone := c.Named("Ada").RecoveryCode(), c.Named("Phone")
		answer := phone.Get("/recover").Find(`name="bring" value="([^"]+)"`)
		phone.Play(`data-moves="2"`)
		phone.Post("/recover", "code", code, "bring", answer).Want(http.StatusConflict, "was played in this browser after", `name="bring" checked`)
		phone.RecoveryCode()
		phone.Get("/recover").Want(http.StatusOK, "those devices are signed out").Lacks(`name="bring" checked`)
	})
}

func TestASeatAndAPlayedAttemptFollowASignIn(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		ada := c.Named("Ada")
		race, racers := c.Field("512", "Phone", "Bo")
		racers[0].Post("/recover", "code", ada.RecoveryCode()).Want(http.StatusSeeOther)
		ada.Post(race + "/start").Want(http.StatusSeeOther)

		shared := c.Stranger()
		event, code := shared.Post("/races", "host", "watches").Location(), shared.RecoveryCode()
		shared.Post("/recover", "code", ada.RecoveryCode()).Want(http.StatusSeeOther)
		webtest.WantEqual(t, "whether the next at a shared computer is host", shared.Standings(event).Host, false)
		shared.Post("/recover", "code", code).Want(http.StatusSeeOther)
		webtest.WantEqual(t, "whether the teacher still is", shared.Standings(event).Host, true)

		tablet := c.Stranger()
		ada.Post("/daily")
		tablet.Post("/daily")
		attempt := tablet.Play(`data-moves="5"`).Data("game")
		tablet.Post("/recover", "code", ada.RecoveryCode(), "bring", "on").Want(http.StatusSeeOther)
		ada.Post("/daily")
		webtest.WantEqual(t, "the attempt", ada.Get("/").Data("game"), attempt)
	})
}

func TestARecoveryCodeIsShownAgainToItsOwnerAlone(t *testing.T) {
	s := webtest.Start(t)
	for name, ada := range map[string]*webtest.Visitor{"a player": s.Player(), "a newcomer": s.Visitor()} {
		page := ada.Get("/recovery")
		form := []string{"once", page.Once(), "player", page.Find(`name="player" value="([^"]+)"`)}
		code := ada.Post("/recovery", form...).Want(http.StatusOK).Text("recovery-code")

		cleared := s.Visitor().Post("/recovery", form...).Want(http.StatusConflict, "cookies were cleared").Lacks(code)
		webtest.WantEqual(t, "the cookie after those of "+name+" were cleared", cleared.Header.Get("Set-Cookie"), "")
		s.Player().Post("/recovery", form...).Want(http.StatusConflict).Lacks(code)
		phone := s.Visitor()
		phone.Post("/recover", "code", code).Want(http.StatusSeeOther)
		phone.Post("/sign-out").Want(http.StatusSeeOther)
		ada.Post("/recovery", form...).Want(http.StatusUnauthorized).Lacks(code)
	}
}

func TestAClearedBrowserCannotSignInByAnOldForm(t *testing.T) {
	webtest.InCalendar(t, func(_ *testing.T, c webtest.Calendar) {
		link, phone := c.Named("Ada").Post("/continue").Location(), c.Stranger()
		once := phone.Get(link).Once()
		phone.Post(link, "once", once).Want(http.StatusSeeOther)
		time.Sleep(2 * time.Minute)
		c.Stranger().Post(link, "once", once).Want(http.StatusNotFound)
		phone.Post(link, "once", once).Want(http.StatusSeeOther)
	})
}
