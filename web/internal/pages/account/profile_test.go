package account_test

import (
	"html"
	"net/http"
	"regexp"
	"testing"

	"live2048/web/internal/webtest"
)

// asShown returns the fields in which a page notes what its form held, followed by others.
func asShown(r webtest.Reply, others ...string) (fields []string) {
	for _, field := range regexp.MustCompile(`name="(was_\w+)" value="([^"]*)"`).FindAllStringSubmatch(string(r.Markup), -1) {
		fields = append(fields, field[1], html.UnescapeString(field[2]))
	}
	return append(fields, others...)
}

func TestAStaleProfileSavesOnlyWhatWasChanged(t *testing.T) {
	t.Parallel()
	const listed, unlisted = `name="listed" checked`, `name="listed" aria`
	v := webtest.Start(t).Player()
	save := func(fields []string, want ...string) {
		t.Helper()
		v.Post("/profile", fields...).Want(http.StatusSeeOther)
		v.Get("/profile").Want(http.StatusOK, want...)
	}
	offer, blank := v.Get("/leaderboard"), v.Get("/profile")
	save(asShown(blank, "name", "Ada"), `name="name" value="Ada"`, unlisted)
	save(asShown(offer, "name", "", "listed", "on"), `name="name" value="Ada"`, listed)
	save(asShown(blank, "name", "Bo"), `name="name" value="Bo"`, listed)

	whileListed := v.Get("/profile")
	refused := v.Post("/profile", asShown(whileListed, "name", "A name that is much too long", "listed", "on")...).Want(http.StatusBadRequest)
	save(asShown(whileListed, "name", "Bo"), unlisted)
	save(asShown(refused, "name", "", "listed", "on"), `name="name" value=""`, unlisted)
}

func TestAStaleMenuSavesOnlyWhatWasChanged(t *testing.T) {
	t.Parallel()
	v := webtest.Start(t).Visitor()
	menu := v.Get("/menu")
	v.Post("/settings", asShown(menu, "theme", "dark", "clock", "on", "language", "zh-Hans", "palette", "vivid")...).Want(http.StatusSeeOther)
	v.Post("/settings", asShown(menu, "theme", "system", "language", "en", "palette", "warm")...).Want(http.StatusSeeOther)
	menu = v.Get("/menu").Want(http.StatusOK, `data-theme="dark"`, `data-clock="on"`, `<html lang="zh-Hans"`, `data-palette="warm"`)
	v.Post("/settings", asShown(menu)...).Want(http.StatusSeeOther)
	v.Get("/menu").Want(http.StatusOK, `data-clock="off"`)
}

func TestReplacingTheLinkIsConfirmed(t *testing.T) {
	t.Parallel()
	v := webtest.Start(t).Player()
	webtest.WantEqual(t, "the news before", v.Get("/share").Text("replaced"), "")
	webtest.WantEqual(t, "the news", v.Get(v.Post("/share").Location()).Text("replaced"), "This link is new. The old one no longer works.")
}
