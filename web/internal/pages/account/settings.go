package account

import (
	"net/http"
	"net/url"
	"slices"

	"live2048/templates/i18n"
	"live2048/templates/ui"
	"live2048/web/internal/problem"
	"live2048/web/internal/request"
)

func menuPage(c *request.Context) error {
	page := c.Page()
	page.Path = "/"
	if from, err := url.Parse(c.Request().Referer()); err == nil && from.Path != "/menu" {
		page.Path = request.LocalPath(from.RequestURI())
	}
	return c.Show(http.StatusOK, ui.MenuPage(page))
}

// saveSettings takes those that the reader has changed, as another tab may have changed the rest. A script names the only one.
func saveSettings(c *request.Context) (string, error) {
	chosen, only := map[string]string{}, c.FormValue("only")
	for _, setting := range ui.Settings() {
		if c.Unchanged(setting.Name) {
			continue
		}
		choice := c.FormValue(setting.Name)
		if choice == "" && setting.IsSwitch() && (only == "" || only == setting.Name) {
			choice = "off"
		}
		if choice != "" && !slices.Contains(setting.Choices, choice) {
			return "", problem.New(http.StatusBadRequest, "setting", problem.Quote(choice))
		}
		chosen[setting.Name] = choice
	}
	if tag := c.FormValue("language"); tag != "" && i18n.Match(tag).Tag != tag {
		return "", problem.New(http.StatusBadRequest, "setting", problem.Quote(tag))
	} else if tag != c.Language().Tag && !c.Unchanged("language") { // until the reader chooses, the language follows the browser
		chosen["language"] = tag
	}
	for name, choice := range chosen {
		if choice != "" {
			c.SaveCookie(request.SettingCookie(name), choice)
		}
	}
	return request.LocalPath(c.FormValue("back")), nil
}
