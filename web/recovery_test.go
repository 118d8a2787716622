package web

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"live2048/web/internal/api"
)

func TestARecoveryCodeSignsInUntilItIsReplaced(t *testing.T) {
	s := startSite(t)
	ada := s.player()
	game := ada.dial("/ws").playUntil(`data-moves="2"`).data("game")
	ada.get("/history").want(http.StatusOK, "Get a recovery code")
	once := ada.get("/recovery").once()
	code := ada.post("/recovery", "once", once).text("recovery-code")
	wantEqual(t, "the code after a reload", ada.post("/recovery", "once", once).text("recovery-code"), code)
	ada.get("/history").lacks("Get a recovery code")

	for _, typed := range []string{code, " " + strings.ToLower(strings.ReplaceAll(code, "-", " "))} {
		phone := s.visitor()
		wantEqual(t, "the page after signing in", phone.post("/recover", "code", typed).location(), "/")
		wantEqual(t, "the game there", phone.get("/").data("game"), game)
	}
	var plain int
	check(t, openSQL(t, s.config.DB).QueryRow(`SELECT count(*) FROM players WHERE length(recovery) <> 32`).Scan(&plain))
	wantEqual(t, "the codes that are not stored as hashes", plain, 0)

	newer := ada.recoveryCode()
	s.visitor().post("/recover", "code", code).want(http.StatusForbidden, "leads to no player", code)
	s.visitor().post("/recover", "code", newer[1:]).want(http.StatusBadRequest, "that one has 19")
	ada.post("/recovery", "once", once).want(http.StatusConflict, "has been replaced")
	ada.post("/history/delete").want(http.StatusSeeOther)
	s.visitor().post("/recover", "code", newer).want(http.StatusForbidden)
}

func TestGuessingRecoveryCodesIsLimited(t *testing.T) {
	inBubble(t, Config{}, func(_ *testing.T, b *bubble) {
		code := b.guest("192.0.2.1").recoveryCode()
		for range 30 {
			b.guest("192.0.2.2").post("/recover", "code", code).want(http.StatusSeeOther)
		}
		guesser := b.guest("192.0.2.2")
		for range 20 {
			guesser.post("/recover", "code", strings.Repeat("A", 20)).want(http.StatusForbidden)
		}
		guesser.post("/recover", "code", code).want(http.StatusTooManyRequests, "Too many wrong codes")
		b.guest("192.0.2.3").post("/recover", "code", code).want(http.StatusSeeOther)
		time.Sleep(30 * time.Second)
		guesser.post("/recover", "code", code).want(http.StatusSeeOther)
	})
}

func TestSigningInBringsTheBrowsersGamesAlong(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		race, racers := c.underWay("512", "Ada", "Phone", "Cy")
		ada, phone := racers[0], racers[1]
		ada.post("/profile", "name", "Ada", "listed", "on")
		ada.play(`data-moves="2"`)
		phone.play(`data-moves="2"`)
		for _, g := range []*guest{ada, phone} {
			g.post("/daily").want(http.StatusSeeOther)
			g.play(`data-moves="3"`)
		}
		phone.post("/games", "size", "2")
		finished := phone.finish()
		want := ada.listedGames() + phone.listedGames()

		code := ada.recoveryCode()
		phone.get("/recover").want(http.StatusOK, `name="bring" checked`)
		c.stranger().get("/recover").lacks(`type="checkbox" name="bring"`)
		phone.post("/recover", "code", code, "bring", "on").want(http.StatusSeeOther)
		wantEqual(t, "the games", ada.listedGames(), want)
		wantEqual(t, "the second games in a contest", ada.get("/history").count(">Practice<"), 2)
		c.stranger().get("/leaderboard?size=2").want(http.StatusOK, "Ada", finished.data("game"))
		wantEqual(t, "the second entry in the race", ada.get(race).placeInLane(1), "Left the race")
		ada.get(race).want(http.StatusOK, `data-socket="/ws?game=`)
	})
}

func TestAnEntryFollowsItsGame(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		race, racers := c.underWay("512", "Phone", "Bo")
		ada, phone := c.named("Ada"), racers[0]
		game := phone.play(`data-moves="2"`).data("game")
		phone.post(ada.post("/continue").location(), "bring", "on").want(http.StatusSeeOther)
		wantEqual(t, "the game in the race", ada.get(race).data("game"), game)
		ada.play(`data-moves="3"`)
	})
}

func TestOtherDevicesCanBeSignedOut(t *testing.T) {
	s := startSite(t)
	ada, phone := s.player(), s.visitor()
	phone.post(ada.post("/continue").location()).want(http.StatusSeeOther)
	link, own, other := ada.post("/continue").location(), ada.dial("/ws"), phone.dial("/ws")

	ada.get(ada.post("/sign-out").location()).want(http.StatusOK, "are signed out")
	other.wantClose(api.CloseGone)
	own.playUntil(`data-moves="1"`)
	phone.post("/sign-out").want(http.StatusUnauthorized)
	phone.post(link).want(http.StatusNotFound)
	phone.get("/").want(http.StatusOK, "was signed out")
	wantEqual(t, "the games on the phone", phone.listedGames(), 0)
}

func TestAFormSaysThatItsCookiesAreGone(t *testing.T) {
	s := startSite(t)
	tag := s.player().get("/new").find(`name="player" value="([^"]+)"`)
	s.visitor().post("/games", "player", tag).want(http.StatusConflict, "cookies have been cleared")
}

func TestSigningInAsksAboutGamesThatItCouldLose(t *testing.T) {
	inCalendar(t, func(_ *testing.T, c calendar) {
		code, phone := c.named("Ada").recoveryCode(), c.named("Phone")
		answer := phone.get("/recover").find(`name="bring" value="([^"]+)"`)
		phone.play(`data-moves="2"`)
		phone.post("/recover", "code", code, "bring", answer).want(http.StatusConflict, "has played since", `name="bring" checked`)
		phone.recoveryCode()
		phone.get("/recover").want(http.StatusOK, "those devices are signed out").lacks(`name="bring" checked`)
	})
}

func TestASeatAndAPlayedAttemptFollowASignIn(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		ada := c.named("Ada")
		race, racers := c.field("512", "Phone", "Bo")
		racers[0].post("/recover", "code", ada.recoveryCode()).want(http.StatusSeeOther)
		ada.post(race + "/start").want(http.StatusSeeOther)

		shared := c.stranger()
		event, code := shared.post("/races", "host", "watches").location(), shared.recoveryCode()
		shared.post("/recover", "code", ada.recoveryCode()).want(http.StatusSeeOther)
		wantEqual(t, "whether the next at a shared computer is host", shared.standings(event).Host, false)
		shared.post("/recover", "code", code).want(http.StatusSeeOther)
		wantEqual(t, "whether the teacher still is", shared.standings(event).Host, true)

		tablet := c.stranger()
		ada.post("/daily")
		tablet.post("/daily")
		attempt := tablet.play(`data-moves="5"`).data("game")
		tablet.post("/recover", "code", ada.recoveryCode(), "bring", "on").want(http.StatusSeeOther)
		ada.post("/daily")
		wantEqual(t, "the attempt", ada.get("/").data("game"), attempt)
	})
}

func TestARecoveryCodeIsShownAgainToItsOwnerAlone(t *testing.T) {
	s := startSite(t)
	for name, ada := range map[string]*visitor{"a player": s.player(), "a newcomer": s.visitor()} {
		page := ada.get("/recovery")
		form := []string{"once", page.once(), "player", page.find(`name="player" value="([^"]+)"`)}
		code := ada.post("/recovery", form...).want(http.StatusOK).text("recovery-code")

		cleared := s.visitor().post("/recovery", form...).want(http.StatusConflict, "cookies have been cleared").lacks(code)
		wantEqual(t, "the cookie after those of "+name+" were cleared", cleared.header.Get("Set-Cookie"), "")
		s.player().post("/recovery", form...).want(http.StatusConflict).lacks(code)
		phone := s.visitor()
		phone.post("/recover", "code", code).want(http.StatusSeeOther)
		phone.post("/sign-out").want(http.StatusSeeOther)
		ada.post("/recovery", form...).want(http.StatusUnauthorized).lacks(code)
	}
}

func TestAClearedBrowserCannotSignInByAnOldForm(t *testing.T) {
	inCalendar(t, func(_ *testing.T, c calendar) {
		link, phone := c.named("Ada").post("/continue").location(), c.stranger()
		once := phone.get(link).once()
		phone.post(link, "once", once).want(http.StatusSeeOther)
		time.Sleep(2 * time.Minute)
		c.stranger().post(link, "once", once).want(http.StatusNotFound)
		phone.post(link, "once", once).want(http.StatusSeeOther)
	})
}
