package web

import (
	"cmp"
	"crypto/rand"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"live2048/templates"
	"live2048/templates/i18n"
	"live2048/web/internal/store"
)

// Settings live in cookies, so that the first response already has the right
// theme and language, and so that spectators can have them too.
func settingCookie(name string) string { return "live2048_" + name }

// page returns what is known of the request's reader.
func (c *Context) page() templates.Page {
	p := c.barePage()
	p.Banner, p.HasBanner = c.banner(), p.Player != ""
	return p
}

// barePage is page without a look at the database.
func (c *Context) barePage() templates.Page {
	r := c.Request()
	p := templates.Page{
		Language: c.language(),
		Chosen:   map[string]string{},
		Here:     r.URL.Path,
		Path:     "/",
		Origin:   c.site.addresses.origin(r),
		Now:      c.now().UTC(),
		Once:     rand.Text(),
		Player:   c.playerTag(),
	}
	for _, setting := range templates.Settings() {
		p.Chosen[setting.Name] = setting.Choices[max(slices.Index(setting.Choices, c.cookieValue(settingCookie(setting.Name))), 0)]
	}
	if r.Method == http.MethodGet {
		p.Path = r.URL.RequestURI()
	} else if from, err := url.Parse(r.Referer()); err == nil && from.Path != r.URL.Path {
		p.Path = localPath(from.RequestURI()) // the page of the form that was refused
	}
	return p
}

func (c *Context) language() *i18n.Language {
	return i18n.Match(cmp.Or(c.cookieValue(settingCookie("language")), c.Request().Header.Get("Accept-Language")))
}

// localPath returns path if no browser takes it for another site, and otherwise "/".
func localPath(path string) string {
	if !strings.HasPrefix(path, "/") || strings.HasPrefix(path, "//") ||
		strings.ContainsFunc(path, func(r rune) bool { return r == '\\' || r <= ' ' }) {
		return "/"
	}
	return path
}

// banner returns none in a fault, as the page is of use without it.
func (c *Context) banner() templates.Banner {
	var race store.OpenRace
	id, err := c.visitorID()
	if id != 0 {
		race, err = c.site.store.OpenRaceOf(c.ctx(), id)
	}
	c.site.faults.Report("show the banner", err)
	return templates.Banner(race)
}

// frameHeader is how a study's page asks for its next state without the rest of the page.
const frameHeader = "Live2048-Frame"

func (c *Context) studyPage(view *templates.Study) templates.Page {
	if view.AsFrame = c.Request().Header.Get(frameHeader) != ""; view.AsFrame {
		return c.barePage()
	}
	return c.page()
}
