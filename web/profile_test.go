package web

import (
	"html"
	"net/http"
	"regexp"
	"testing"
)

// asShown returns the fields in which a page notes what its form held, followed by others.
func asShown(r reply, others ...string) (fields []string) {
	for _, field := range regexp.MustCompile(`name="(was_\w+)" value="([^"]*)"`).FindAllStringSubmatch(string(r.markup), -1) {
		fields = append(fields, field[1], html.UnescapeString(field[2]))
	}
	return append(fields, others...)
}

func TestAStaleProfileSavesOnlyWhatWasChanged(t *testing.T) {
	t.Parallel()
	const listed, unlisted = `name="listed" checked`, `name="listed" aria`
	v := startSite(t).player()
	save := func(fields []string, want ...string) {
		t.Helper()
		v.post("/profile", fields...).want(http.StatusSeeOther)
		v.get("/profile").want(http.StatusOK, want...)
	}
	offer, blank := v.get("/leaderboard"), v.get("/profile")
	save(asShown(blank, "name", "Ada"), `name="name" value="Ada"`, unlisted)
	save(asShown(offer, "name", "", "listed", "on"), `name="name" value="Ada"`, listed)
	save(asShown(blank, "name", "Bo"), `name="name" value="Bo"`, listed)

	whileListed := v.get("/profile")
	refused := v.post("/profile", asShown(whileListed, "name", "A name that is much too long", "listed", "on")...).want(http.StatusBadRequest)
	save(asShown(whileListed, "name", "Bo"), unlisted)
	save(asShown(refused, "name", "", "listed", "on"), `name="name" value=""`, unlisted)
}

func TestAStaleMenuSavesOnlyWhatWasChanged(t *testing.T) {
	t.Parallel()
	v := startSite(t).visitor()
	menu := v.get("/menu")
	v.post("/settings", asShown(menu, "theme", "dark", "clock", "on", "language", "zh-Hans", "palette", "vivid")...).want(http.StatusSeeOther)
	v.post("/settings", asShown(menu, "theme", "system", "language", "en", "palette", "warm")...).want(http.StatusSeeOther)
	menu = v.get("/menu").want(http.StatusOK, `data-theme="dark"`, `data-clock="on"`, `<html lang="zh-Hans"`, `data-palette="warm"`)
	v.post("/settings", asShown(menu)...).want(http.StatusSeeOther)
	v.get("/menu").want(http.StatusOK, `data-clock="off"`)
}

func TestReplacingTheLinkIsConfirmed(t *testing.T) {
	t.Parallel()
	v := startSite(t).player()
	wantEqual(t, "the news before", v.get("/share").text("replaced"), "")
	wantEqual(t, "the news", v.get(v.post("/share").location()).text("replaced"), "This link is new. The old one no longer works.")
}
