package about

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"live2048/static"
	"live2048/templates/ui"
	"live2048/web/internal/request"
)

// manifest lets a browser add the site to a home screen.
func manifest(c *request.Context) error {
	type object = map[string]any
	var icons []object
	for _, side := range []string{"192", "512"} {
		icons = append(icons, object{
			"src": static.URL("img/icon-" + side + ".png"), "sizes": side + "x" + side,
			"type": "image/png", "purpose": "any maskable",
		})
	}
	l := c.Language()
	c.Response().Header().Set(echo.HeaderContentType, "application/manifest+json")
	return c.JSON(http.StatusOK, object{
		"name": "live2048", "short_name": "live2048", "description": l.Text("site.description"), "lang": l.Tag,
		"start_url": "/", "display": "standalone", "icons": icons,
		"background_color": ui.DarkPage, "theme_color": ui.DarkPage,
	})
}
