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
func settingCookie(name string) string { return "live2048_" + name }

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
		Chosen:   map[string]string{},
		Here:     r.URL.Path,
		Path:     "/",
		Origin:   s.addresses.origin(r),
		Now:      s.now().UTC(),
		Once:     rand.Text(),
		Player:   s.playerTag(c),
	}
	for _, setting := range templates.Settings() {
		p.Chosen[setting.Name] = setting.Choices[max(slices.Index(setting.Choices, cookie(c, settingCookie(setting.Name))), 0)]
	}
	if r.Method == http.MethodGet {
		p.Path = r.URL.RequestURI()
	} else if from, err := url.Parse(r.Referer()); err == nil && from.Path != r.URL.Path {
		p.Path = localPath(from.RequestURI()) // the page of the form that was refused
	}
	return p
}

func language(c echo.Context) *i18n.Language {
	return i18n.Match(cmp.Or(cookie(c, settingCookie("language")), c.Request().Header.Get("Accept-Language")))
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

// saveSettings takes those that the reader has changed, as another tab may have changed the rest. A script names the only one.
func (s *server) saveSettings(c echo.Context) (string, error) {
	chosen, only := map[string]string{}, c.FormValue("only")
	for _, setting := range templates.Settings() {
		if unchanged(c, setting.Name) {
			continue
		}
		choice := c.FormValue(setting.Name)
		if choice == "" && setting.IsSwitch() && (only == "" || only == setting.Name) {
			choice = "off"
		}
		if choice != "" && !slices.Contains(setting.Choices, choice) {
			return "", refuse(http.StatusBadRequest, "setting", quote(choice))
		}
		chosen[setting.Name] = choice
	}
	if tag := c.FormValue("language"); tag != "" && i18n.Match(tag).Tag != tag {
		return "", refuse(http.StatusBadRequest, "setting", quote(tag))
	} else if tag != language(c).Tag && !unchanged(c, "language") { // until the reader chooses, the language follows the browser
		chosen["language"] = tag
	}
	for name, choice := range chosen {
		if choice != "" {
			s.setCookie(c, settingCookie(name), choice)
		}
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
