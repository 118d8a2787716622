package request_test

import (
	"crypto/rand"
	"net/http"
	"strings"
	"testing"
	"time"

	"live2048/web"
	"live2048/web/internal/limit"
	"live2048/web/internal/webtest"
)

// roomLeft returns about how many bytes the home address may still store.
func roomLeft(b *webtest.Bubble) (bytes int) {
	const step = 100
	for limit.CountStored(b.AtHome(), limit.StoredPerDay-5_000_000); limit.MayStore(b.AtHome(), limit.IsUnderWay) == nil; bytes += step {
		limit.CountStored(b.AtHome(), step)
	}
	limit.CountStored(b.AtHome(), -(limit.StoredPerDay - 5_000_000 + bytes))
	return bytes
}

func TestWhatAnAddressStoresIsCounted(t *testing.T) {
	t.Parallel()
	for name, store := range map[string]func(b *webtest.Bubble, class []*webtest.Guest, code string){
		"players": func(b *webtest.Bubble, _ []*webtest.Guest, _ string) {
			for range 8 {
				b.Guest(webtest.Home).Get("/")
			}
		},
		"games": func(_ *webtest.Bubble, class []*webtest.Guest, _ string) {
			class[0].Post("/games", "size", "6").Want(http.StatusSeeOther)
			class[0].Play(`data-moves="130"`)
		},
		"answers to forms": func(b *webtest.Bubble, _ []*webtest.Guest, _ string) {
			b.Guest(webtest.Home).Post("/settings", "once", rand.Text(), "back", "/"+strings.Repeat("<", 3000)).Want(http.StatusSeeOther)
		},
		"sign-ins": func(b *webtest.Bubble, _ []*webtest.Guest, code string) {
			for range 16 {
				b.Guest(webtest.Home).Post("/recover", "code", code).Want(http.StatusSeeOther)
			}
		},
		"races of eight": func(_ *webtest.Bubble, class []*webtest.Guest, _ string) {
			race := class[0].Post("/races").Location()
			for _, g := range class[1:] {
				g.Post(race + "/join").Want(http.StatusSeeOther)
			}
			class[0].Post(race + "/start").Want(http.StatusSeeOther)
		},
	} {
		t.Run(name, func(t *testing.T) {
			webtest.InBubble(t, web.Config{}, func(t *testing.T, b *webtest.Bubble) {
				var class []*webtest.Guest
				for range 8 {
					g, _ := b.Host(webtest.Home)
					class = append(class, g)
				}
				db, code := webtest.OpenSQL(t, b.Config.DB), class[0].RecoveryCode()
				size := func() (bytes int) {
					webtest.Check(t, db.QueryRow(`SELECT sum(pgsize - unused) FROM dbstat`).Scan(&bytes))
					return bytes
				}
				sizeBefore, roomBefore := size(), roomLeft(b)
				for range 10 {
					store(b, class, code)
				}
				if grown, counted := size()-sizeBefore, roomBefore-roomLeft(b); counted < grown || counted > 6*grown {
					t.Errorf("the database has grown by %d bytes, and %d are counted", grown, counted)
				}
			})
		})
	}
}

func TestPastItsStorageAnAddressPlaysOnForAWhile(t *testing.T) {
	t.Parallel()
	webtest.InBubble(t, web.Config{}, func(t *testing.T, b *webtest.Bubble) {
		player, _ := b.Host(webtest.Home)
		player.Post("/games", "size", "8").Want(http.StatusSeeOther)
		code := player.RecoveryCode()
		limit.CountStored(b.AtHome(), limit.StoredPerDay*9/10)
		const refusal = "Your network has stored"
		b.Guest(webtest.Home).Get("/").Want(http.StatusTooManyRequests, refusal)
		b.Guest(webtest.Home).Post("/recover", "code", code).Want(http.StatusTooManyRequests, refusal)
		player.Post("/races").Want(http.StatusTooManyRequests, refusal)
		b.Guest(webtest.Elsewhere).Get("/").Want(http.StatusOK)
		player.Play(`data-moves="70"`)

		limit.CountStored(b.AtHome(), limit.StoredPerDay/5)
		webtest.WantEqual(t, "the last move that is stored", player.Play(refusal).Data("moves"), "128")

		time.Sleep(8 * time.Hour)
		b.Guest(webtest.Home).Get("/").Want(http.StatusOK)
	})
}
