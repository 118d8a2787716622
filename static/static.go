// Package static embeds the style sheets, scripts and pictures. It serves
// package web alone, and may change with it.
//
// The sources in css/ and js/ are served as "go generate" has bundled them in
// built/. All files are served below one folder that is named after their
// contents, so browsers may keep them for good.
package static

import (
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"io/fs"
	"maps"
	"slices"
	"strings"
)

//go:embed built fonts img
var embedded embed.FS

//go:embed css/palette.css fonts img/icon.svg
var artwork embed.FS

// Artwork returns what package picture draws from.
func Artwork() fs.FS { return artwork }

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

func readFiles() map[string][]byte {
	all := map[string][]byte{}
	names, _ := fs.Glob(embedded, "*/*") // the pattern is sound
	for _, name := range names {
		all[strings.TrimPrefix(name, "built/")], _ = embedded.ReadFile(name) // it is there
	}
	return all
}

func hashFiles() string {
	sum := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		sum.Write([]byte(name))
		sum.Write(files[name])
	}
	return hex.EncodeToString(sum.Sum(nil)[:6])
}
