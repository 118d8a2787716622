package request

import (
	"net/http"
	"path"
	"sync"

	"live2048/static"
	"live2048/web/internal/problem"
)

const assetRoute = "/static/:build/*"

// compressedAssets compresses each file once, when it is first asked for.
var compressedAssets = func() map[string]func() []byte {
	all := map[string]func() []byte{}
	for name, data := range static.Files() {
		all[name] = sync.OnceValue(func() []byte { return compress(data) })
	}
	return all
}()

func serveAsset(c *Context) error {
	// During an upgrade a page may ask for another build. It gets ours, but not to keep.
	if c.Param("build") == static.Build() {
		if _, ok := static.Files()[c.Param("*")]; ok {
			c.Response().Header().Set("Cache-Control", "public, max-age=31536000, immutable")
		}
	}
	return sendAsset(c, c.Param("*"))
}

func sendAsset(c *Context, name string) error {
	data, ok := static.Files()[name]
	if !ok {
		return problem.ErrNotFound
	}
	return c.send(http.StatusOK, contentTypes[path.Ext(name)], data, compressedAssets[name])
}

// contentTypes is our own, because the system's table differs between machines.
var contentTypes = map[string]string{
	".css": "text/css; charset=utf-8",
	".js":  "text/javascript; charset=utf-8",
	".png": "image/png",
	".svg": "image/svg+xml",
	".ttf": "font/ttf",
}
