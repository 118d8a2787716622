package web

import (
	"cmp"
	"crypto/rand"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"live2048/templates"
	"live2048/templates/i18n"
)

// Settings live in cookies, so that the first response already has the right
// theme and language, and so that spectators can have them too.
const (
	themeCookie    = "live2048_theme"
	languageCookie = "live2048_language"
	arrowsCookie   = "live2048_arrows"
)

// page returns what is known of the request's reader.
func (s *server) page(c echo.Context) templates.Page {
	p := s.barePage(c)
	p.Banner, p.HasBanner = s.bannerFor(c), p.Player != ""
	return p
}

// barePage is page without a look at the database.
func (s *server) barePage(c echo.Context) templates.Page {
	r := c.Request()
	p := templates.Page{
		Language: language(c),
		Theme:    cookie(c, themeCookie),
		Arrows:   cookie(c, arrowsCookie) == "on",
		Path:     "/",
		Origin:   s.addresses.origin(r),
		Now:      s.now().UTC(),
		Once:     rand.Text(),
		Player:   s.playerTag(c),
	}
	if !slices.Contains(templates.Themes(), p.Theme) {
		p.Theme = templates.Themes()[0]
	}
	if r.Method == http.MethodGet {
		p.Path = r.URL.RequestURI()
	} else if from, err := url.Parse(r.Referer()); err == nil && from.Path != r.URL.Path {
		p.Path = localPath(from.RequestURI()) // the page of the form that was refused
	}
	return p
}

func language(c echo.Context) *i18n.Language {
	return i18n.Match(cmp.Or(cookie(c, languageCookie), c.Request().Header.Get("Accept-Language")))
}

func (s *server) menuPage(c echo.Context) error {
	page := s.page(c)
	page.Path = "/"
	if from, err := url.Parse(c.Request().Referer()); err == nil && from.Path != "/menu" {
		page.Path = localPath(from.RequestURI())
	}
	return render(c, http.StatusOK, templates.MenuPage(page))
}

func (s *server) keysPage(c echo.Context) error {
	return render(c, http.StatusOK, templates.KeysPage(s.page(c)))
}

func (s *server) saveSettings(c echo.Context) (string, error) {
	page := s.barePage(c)
	theme := cmp.Or(c.FormValue("theme"), page.Theme)
	if !slices.Contains(templates.Themes(), theme) {
		return "", refuse(http.StatusBadRequest, "setting", quote(theme))
	}
	tag := cmp.Or(c.FormValue("language"), page.Tag)
	if i18n.Match(tag).Tag != tag {
		return "", refuse(http.StatusBadRequest, "setting", quote(tag))
	}
	arrows := "off"
	if c.FormValue("arrows") != "" {
		arrows = "on"
	}

	// Scripts send only the setting that has changed, as another tab may have changed the rest.
	if c.FormValue("theme") != "" {
		s.setCookie(c, themeCookie, theme)
	}
	if only := c.FormValue("only"); only == "" || only == "arrows" {
		s.setCookie(c, arrowsCookie, arrows)
	}
	if tag != page.Tag { // until the reader chooses, the language follows the browser
		s.setCookie(c, languageCookie, tag)
	}
	return localPath(c.FormValue("back")), nil
}

// localPath returns path if no browser takes it for another site, and otherwise "/".
func localPath(path string) string {
	if !strings.HasPrefix(path, "/") || strings.HasPrefix(path, "//") ||
		strings.ContainsFunc(path, func(r rune) bool { return r == '\\' || r <= ' ' }) {
		return "/"
	}
	return path
}
