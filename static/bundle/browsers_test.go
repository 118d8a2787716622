package main

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"live2048/static"
)

// floors are the oldest browsers that are supported, as MDN's compatibility tables name them.
var floors = map[string]float64{"chrome": 110, "chrome_android": 110, "firefox": 121, "safari": 16, "safari_ios": 16}

// dispensable are the features that are used although some of those browsers lack them.
var dispensable = map[string]string{
	"css text-wrap":                   "lines only break less evenly",
	"css text-size-adjust":            "it is also written with a prefix",
	"css user-select":                 "likewise",
	"css -webkit-tap-highlight-color": "the others draw no highlight",
	"css forced-color-adjust":         "Safari forces no colours",
	"css accent-color":                "controls keep the system's colour",
	"css resize":                      "a field keeps its size",
	"css cursor":                      "a phone has none",
	"js closedBy":                     "it is only tested for",
	"js addRoutes":                    "it is tested for. Without it, a racer who closes the page may have to press My game",
}

// A table holds, for the names in one language, whether any feature of that name is in all the floors.
type table map[string]bool

func (tab table) add(name string, node any) {
	fields, _ := node.(map[string]any)
	if compat, ok := fields["__compat"].(map[string]any); ok {
		tab[name] = tab[name] || isEverywhere(compat["support"].(map[string]any))
	}
}

// addAll adds the features below a node, down to some depth.
func (tab table) addAll(node any, depth int, prefix string) {
	fields, _ := node.(map[string]any)
	for name, child := range fields {
		if name != "__compat" && depth > 0 {
			tab.add(prefix+strings.TrimSuffix(name, "_static"), child)
			tab.addAll(child, depth-1, prefix)
		}
	}
}

func isEverywhere(support map[string]any) bool {
	for browser, floor := range floors {
		statements, isList := support[browser].([]any)
		if !isList {
			statements = []any{support[browser]}
		}
		if !slices.ContainsFunc(statements, func(statement any) bool {
			s, _ := statement.(map[string]any)
			added, _ := s["version_added"].(string)
			version, err := strconv.ParseFloat(strings.TrimPrefix(added, "≤"), 64)
			return err == nil && version <= floor && s["flags"] == nil && s["prefix"] == nil && s["alternative_name"] == nil
		}) {
			return false
		}
	}
	return true
}

func readTables(t *testing.T) table {
	t.Helper()
	text, err := os.ReadFile("../../.ci/node_modules/@mdn/browser-compat-data/data.json")
	if errors.Is(err, fs.ErrNotExist) && os.Getenv("CI") != "true" {
		t.Skip(`the compatibility tables are not installed: run "npm ci" in .ci`)
	}
	var data struct{ API, CSS, JavaScript map[string]any }
	if err := errors.Join(err, json.Unmarshal(text, &data)); err != nil {
		t.Fatal(err)
	}
	tab := table{}
	tab.addAll(data.API, 2, "js ")
	tab.addAll(data.JavaScript["builtins"], 2, "js ")
	tab.addAll(data.CSS["properties"], 1, "css ")
	tab.addAll(data.CSS["selectors"], 1, "css ")
	tab.addAll(data.CSS["at-rules"], 2, "css ")
	tab.addAll(data.CSS["types"], 3, "css ")
	return tab
}

// uses finds the names of features: in a script the members that are called, and the
// long ones that are read; in a sheet the properties, functions, pseudo-classes and media features.
var uses = map[string]*regexp.Regexp{
	"js":  regexp.MustCompile(`\.(\w{3,})\(|\.([a-z]+[A-Z]\w+)|new ([A-Z]\w{3,})`),
	"css": regexp.MustCompile(`([.#]?-?[a-z][a-z-]+):|([a-z][a-z-]+)\(|[@:]([a-z][a-z-]+)[{ ]`),
}

// rangeSyntax is a comparison in a media query, or what it is lowered to. Safari reads both only from 16.4.
var rangeSyntax = regexp.MustCompile(`@media[^{]*(?:[<>]|not ?\()`)

func (tab table) tooNew(language string, source []byte) (names []string) {
	for _, match := range uses[language].FindAllStringSubmatch(string(source), -1) {
		name := language + " " + strings.Join(match[1:], "")
		if everywhere, known := tab[name]; known && !everywhere && dispensable[name] == "" {
			names = append(names, name)
		}
	}
	names = append(names, rangeSyntax.FindAllString(string(source), -1)...)
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// The check goes by names, so it misses a new argument or value of an old feature.
func TestTheOldestBrowsersHaveAllThatIsUsed(t *testing.T) {
	tab := readTables(t)
	for name, source := range static.Files() {
		if language := strings.TrimPrefix(path.Ext(name), "."); uses[language] != nil {
			if names := tab.tooNew(language, source); names != nil {
				t.Errorf("%s uses %q", name, names)
			}
		}
	}
	for source, language := range map[string]string{
		"a{color:light-dark(red,blue)}": "css", "@media(scripting:none){}": "css", "@media(width<1px){}": "css", "a.checkVisibility()": "js",
	} {
		if tab.tooNew(language, []byte(source)) == nil {
			t.Errorf("the check lets %s pass", source)
		}
	}
}
