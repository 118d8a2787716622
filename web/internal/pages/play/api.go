package play

import (
	"net/http"

	"live2048/web/internal/api"
	"live2048/web/internal/play"
	"live2048/web/internal/present"
	"live2048/web/internal/request"
)

func (h *Pages) apiNewPlayer(c *request.Context) error {
	setup, err := apiSetup(c)
	if err != nil {
		return err
	}
	id, token, err := h.Hub.CreatePlayer(c.Ctx(), setup, true)
	if err != nil {
		return err
	}
	player, err := h.Store.Player(c.Ctx(), id)
	if err != nil {
		return err
	}
	watch := present.WatchLink(c.Share(), player.Link).URL
	return c.JSON(http.StatusOK, api.Player{Token: token, Watch: watch})
}

func apiStartGame(c *request.Context) error {
	setup, err := apiSetup(c)
	if err != nil {
		return err
	}
	_, view, err := c.StartGame(setup)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, present.State(view, play.Owner, c.Now()))
}

// apiSetup reads the fields of a new game.
func apiSetup(c *request.Context) (play.Setup, error) {
	if err := c.ParseAPIForm("rules", "size", "position"); err != nil {
		return play.Setup{}, err
	}
	return c.ParseSetup(c.FormValue("rules"), c.FormValue("size"), c.FormValue("position"))
}
