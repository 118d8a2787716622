// Package static embeds the style sheets, scripts and pictures. It serves
// package web alone, and may change with it.
//
// All files are served below one folder that is named after their contents, so
// browsers may keep them for good while modules import each other by plain name.
package static

import (
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
)

//go:embed css fonts img js
var embedded embed.FS

// bundles lists the sheets in css/ that are served as one, in cascade order.
var bundles = map[string][]string{
	"game.css":  {"theme", "base", "forms", "dialogs", "table", "board", "tiles", "palette", "outcome", "hint", "banner", "mini"},
	"sheet.css": {"sheet", "charts", "desk", "replay", "review", "study", "editor", "ranks", "gallery"},
}

var (
	files = readFiles()
	build = hashFiles()
)

// Build returns a name that changes whenever a file does.
func Build() string { return build }

// URL returns the path at which a file is served. It panics if there is no
// such file, so that a broken reference fails the first test of its page.
func URL(name string) string {
	if _, ok := files[name]; !ok {
		panic("static: no file " + name)
	}
	return "/static/" + build + "/" + name
}

// Files returns the contents of every file by name. The caller must not change them.
func Files() map[string][]byte { return files }

// Imports returns the URLs of all that a module in js/ imports, directly or
// not, so that a page can fetch them in one round trip.
func Imports(module string) []string { return imports[module] }

var imports = findImports()

func findImports() map[string][]string {
	statement := regexp.MustCompile(`(?m)^import [^;]*"\./([\w-]+\.js)";`)
	var collect func(module string, urls []string) []string
	collect = func(module string, urls []string) []string {
		for _, match := range statement.FindAllSubmatch(files["js/"+module], -1) {
			if url := URL("js/" + string(match[1])); !slices.Contains(urls, url) {
				urls = collect(string(match[1]), append(urls, url))
			}
		}
		return urls
	}
	all := map[string][]string{}
	for name := range files {
		if folder, module := path.Split(name); folder == "js/" {
			all[module] = collect(module, nil)
		}
	}
	return all
}

func readFiles() map[string][]byte {
	all := map[string][]byte{}
	for _, pattern := range []string{"fonts/*", "img/*", "js/*"} {
		names, _ := fs.Glob(embedded, pattern) // the patterns are sound
		for _, name := range names {
			all[name] = mustRead(name)
		}
	}
	for bundle, sheets := range bundles {
		for _, sheet := range sheets {
			all[bundle] = append(all[bundle], mustRead("css/"+sheet+".css")...)
		}
	}
	for name, data := range all {
		if ext := path.Ext(name); ext == ".css" || ext == ".js" {
			all[name] = remarks.ReplaceAll(data, nil)
		}
	}
	return all
}

// remarks matches indentation, and comments that have their lines to
// themselves. They are a fifth of what a browser would download. Line ends
// stay, but a string that spans lines would lose its indentation.
var remarks = regexp.MustCompile(`(?m)^\t*(?://.*|/\*(?:[^*]|\*+[^*/])*\*+/)\n|^\t+`)

func mustRead(name string) []byte {
	data, err := embedded.ReadFile(name)
	if err != nil {
		panic(err)
	}
	return data
}

func hashFiles() string {
	sum := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		sum.Write([]byte(name))
		sum.Write(files[name])
	}
	return hex.EncodeToString(sum.Sum(nil)[:6])
}
