package web

import (
	"net/http"
	"net/url"
	"slices"

	"live2048/templates"
	"live2048/templates/i18n"
)

func (h *accountPages) menuPage(c *Context) error {
	page := c.page()
	page.Path = "/"
	if from, err := url.Parse(c.Request().Referer()); err == nil && from.Path != "/menu" {
		page.Path = localPath(from.RequestURI())
	}
	return c.show(http.StatusOK, templates.MenuPage(page))
}

// saveSettings takes those that the reader has changed, as another tab may have changed the rest. A script names the only one.
func (h *accountPages) saveSettings(c *Context) (string, error) {
	chosen, only := map[string]string{}, c.FormValue("only")
	for _, setting := range templates.Settings() {
		if c.unchanged(setting.Name) {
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
	} else if tag != c.language().Tag && !c.unchanged("language") { // until the reader chooses, the language follows the browser
		chosen["language"] = tag
	}
	for name, choice := range chosen {
		if choice != "" {
			c.saveCookie(settingCookie(name), choice)
		}
	}
	return localPath(c.FormValue("back")), nil
}
