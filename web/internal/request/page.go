package request

import (
	"cmp"
	"crypto/rand"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"live2048/templates/board"
	"live2048/templates/i18n"
	"live2048/templates/ui"
	"live2048/web/internal/present"
	"live2048/web/internal/store"
)

// SettingCookie returns the name of a setting's cookie. With cookies, the first
// response already has the right theme and language, for spectators too.
func SettingCookie(name string) string { return "live2048_" + name }

// Page returns what is known of the request's reader.
func (c *Context) Page() ui.Page {
	p := c.BarePage()
	p.Banner, p.HasBanner = c.banner(), p.Player != ""
	return p
}

// BarePage is Page without a look at the database.
func (c *Context) BarePage() ui.Page {
	r := c.Request()
	p := ui.Page{
		Language: c.Language(),
		Chosen:   map[string]string{},
		Here:     r.URL.Path,
		Path:     "/",
		Origin:   c.site.Addresses.origin(r),
		Now:      c.Now().UTC(),
		Once:     rand.Text(),
		Player:   c.PlayerTag(),
	}
	for _, setting := range ui.Settings() {
		p.Chosen[setting.Name] = setting.Choices[max(slices.Index(setting.Choices, c.cookieValue(SettingCookie(setting.Name))), 0)]
	}
	if r.Method == http.MethodGet {
		p.Path = r.URL.RequestURI()
	} else if from, err := url.Parse(r.Referer()); err == nil && from.Path != r.URL.Path {
		p.Path = LocalPath(from.RequestURI()) // the page of the form that was refused
	}
	return p
}

// Language returns the one that the reader has chosen, or else the browser's.
func (c *Context) Language() *i18n.Language {
	return i18n.Match(cmp.Or(c.cookieValue(SettingCookie("language")), c.Request().Header.Get("Accept-Language")))
}

// LocalPath returns path if no browser takes it for another site, and otherwise "/".
func LocalPath(path string) string {
	if !strings.HasPrefix(path, "/") || strings.HasPrefix(path, "//") ||
		strings.ContainsFunc(path, func(r rune) bool { return r == '\\' || r <= ' ' }) {
		return "/"
	}
	return path
}

// banner returns none in a fault, as the page is of use without it.
func (c *Context) banner() ui.Banner {
	var race store.OpenRace
	id, err := c.VisitorID()
	if id != 0 {
		c.renewCookie()
		race, err = c.site.Store.OpenRaceOf(c.Ctx(), id)
	}
	c.site.Faults.Report("show the banner", err)
	banner := present.Banner(race, c.Now())
	banner.Expected = race.Seated
	return banner
}

// frameHeader is how a study's page asks for its next state without the rest of the page.
const frameHeader = "Live2048-Frame"

// StudyPage is Page for an analysis or an exercise. It notes in view whether only a frame is wanted.
func (c *Context) StudyPage(view *board.Study) ui.Page {
	if view.AsFrame = c.Request().Header.Get(frameHeader) != ""; view.AsFrame {
		return c.BarePage()
	}
	return c.Page()
}
