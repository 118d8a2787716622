package web

import (
	"context"
	"fmt"
	"net/http"

	"github.com/labstack/echo/v4"
	qr "github.com/piglig/go-qr"

	"live2048/templates"
)

func watchPath(link string) string { return "/watch/" + link }

// withLink turns the site's address into that of a player's spectator page.
func withLink(site templates.Share, link string) templates.Share {
	site.URL += watchPath(link)
	return site
}

func (s *server) sharePage(c echo.Context) error {
	view, err := s.ownView(c)
	if err != nil {
		return err
	}
	share := withLink(s.addresses.share(c.Request()), view.Link)
	return render(c, http.StatusOK, templates.SharePage(s.page(c), share, c.QueryParams().Has("replaced")))
}

func (s *server) replaceLink(c echo.Context) (string, error) {
	return "/share?replaced", s.changePlayer(c, func(ctx context.Context, id int64) error { return s.store.ReplaceLinks(ctx, id) })
}

func (s *server) watchQR(c echo.Context) error {
	if _, err := s.watchedID(c); err != nil {
		return err
	}
	return s.sendQR(c, watchPath(c.Param("link")))
}

// sendQR answers with the QR code of one of our paths.
func (s *server) sendQR(c echo.Context, path string) error {
	code, err := qr.EncodeText(s.addresses.share(c.Request()).URL+path, qr.Medium)
	if err != nil {
		return errNotFound // only an absurd Host is too long
	}
	const scale, quietZone = 1, 4
	image, err := code.ToSVGBytes(qr.NewQrCodeImgConfig(scale, quietZone, qr.WithOptimalSVG()))
	if err != nil {
		return fmt.Errorf("draw a QR code: %w", err)
	}
	return send(c, http.StatusOK, contentTypes[".svg"], image, func() []byte { return compress(image) })
}
