// Bundle makes what browsers download of the scripts and style sheets: one file
// for each page, minified, and lowered for the oldest browsers that are supported.
// It runs in the folder static, by "go generate ./static".
package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

var oldest = []api.Engine{
	{Name: api.EngineChrome, Version: "110"},
	{Name: api.EngineFirefox, Version: "121"},
	{Name: api.EngineIOS, Version: "16"},
	{Name: api.EngineSafari, Version: "16"},
}

// pages are the modules in js/ that run a page, and the service worker.
var pages = []string{
	"gallery", "learn", "offline", "play", "race", "racing", "replay", "review", "sheet", "story", "study", "watch", "worker",
}

// sheets lists the files in css/ that are served as one, in cascade order.
var sheets = map[string][]string{
	"game": {
		"theme", "base", "forms", "dialogs", "table", "board", "tiles", "palette", "warm", "outcome", "hint", "timer",
		"banner", "mini", "navigation", "offline",
	},
	"sheet": {
		"sheet", "charts", "desk", "replay", "review", "story", "study", "learn", "editor", "ranks", "gallery", "about",
		"race-new", "race", "race-waiting", "race-result", "event", "projector", "racing", "watch",
	},
	"noscript": {"noscript"},
}

func main() {
	log.SetFlags(0)
	if err := rebuild("."); err != nil {
		log.Fatal(err)
	}
}

func rebuild(static string) error {
	files, err := bundle(static)
	if err != nil {
		return err
	}
	built := filepath.Join(static, "built")
	if err := os.RemoveAll(built); err != nil {
		return err
	}
	if err := os.Mkdir(built, 0o750); err != nil {
		return err
	}
	for name, data := range files {
		if err := os.WriteFile(filepath.Join(built, name), data, 0o600); err != nil {
			return err
		}
	}
	return nil
}

// bundle returns the files of built/ by name.
func bundle(static string) (map[string][]byte, error) {
	static, err := filepath.Abs(static)
	if err != nil {
		return nil, err
	}
	entries := map[string]*api.StdinOptions{}
	for _, page := range pages {
		entries[page+".js"] = &api.StdinOptions{Contents: `import "./js/` + page + `.js";`, Loader: api.LoaderJS, ResolveDir: static}
	}
	for name, parts := range sheets {
		imports := `@import "./css/` + strings.Join(parts, `.css"; @import "./css/`) + `.css";`
		entries[name+".css"] = &api.StdinOptions{Contents: imports, Loader: api.LoaderCSS, ResolveDir: static}
	}

	files := map[string][]byte{}
	for name, entry := range entries {
		result := api.Build(api.BuildOptions{
			Stdin: entry, Bundle: true, Format: api.FormatESModule, Engines: oldest, Charset: api.CharsetUTF8,
			External:         []string{"fonts/*"},
			MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true,
		})
		if problems := append(result.Errors, result.Warnings...); len(problems) > 0 { //nolint:gocritic // the result is not used again
			return nil, fmt.Errorf("%s:\n%s", name, strings.Join(api.FormatMessages(problems, api.FormatMessagesOptions{}), ""))
		}
		files[name] = result.OutputFiles[0].Contents
	}
	return files, nil
}
