package web

import (
	"net/http"
	"path"
	"sync"

	"live2048/static"
	"live2048/web/internal/problem"
	"live2048/web/internal/request"
)

// compressedAssets compresses each file once, when it is first asked for.
var compressedAssets = func() map[string]func() []byte {
	all := map[string]func() []byte{}
	for name, data := range static.Files() {
		all[name] = sync.OnceValue(func() []byte { return request.Compress(data) })
	}
	return all
}()

func serveAsset(c *request.Context) error {
	// During an upgrade a page may ask for another build. It gets ours, but not to keep.
	if c.Param("build") == static.Build() {
		if _, ok := static.Files()[c.Param("*")]; ok {
			c.Response().Header().Set("Cache-Control", "public, max-age=31536000, immutable")
		}
	}
	return sendAsset(c, c.Param("*"))
}

func sendAsset(c *request.Context, name string) error {
	data, ok := static.Files()[name]
	if !ok {
		return problem.ErrNotFound
	}
	return c.Send(http.StatusOK, request.ContentTypes[path.Ext(name)], data, compressedAssets[name])
}

// tellTime answers a page that has lost track of the server's clock, with the milliseconds since 1970.
func tellTime(c *request.Context) error { return c.JSON(http.StatusOK, c.Now()) }
