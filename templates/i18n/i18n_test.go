package i18n

import (
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func arguments(message []piece) []int {
	var args []int
	for _, p := range message {
		args = append(args, p.arg)
	}
	slices.Sort(args)
	return slices.Compact(args)
}

var Chinese = Match("zh")

var pluralEnding = regexp.MustCompile(`\.(zero|one|two|few|many)$`)

// baseKey returns the key of a message without the ending of its plural form.
func baseKey(key string) string {
	if base := pluralEnding.ReplaceAllString(key, ""); English.messages[base] != nil {
		return base
	}
	return key
}

func TestChineseHasEveryMessage(t *testing.T) {
	for key := range English.messages {
		if Chinese.messages[baseKey(key)] == nil {
			t.Errorf("it lacks %s", key)
		}
	}
}

func TestTranslationsFitTheirEnglish(t *testing.T) {
	for _, l := range Languages()[1:] {
		for key, translated := range l.messages {
			if english, ok := English.messages[baseKey(key)]; !ok {
				t.Errorf("%s has %s, which English lacks", l.Tag, key)
			} else if key == baseKey(key) && !slices.Equal(arguments(translated), arguments(english)) {
				t.Errorf("%s: %s has other arguments than in English", l.Tag, key)
			}
		}
	}
}

func TestALanguageIsOnlyAFolder(t *testing.T) {
	all := load(fstest.MapFS{
		"de/a.json": {Data: []byte(`{"language.name": "Deutsch"}`)},
		"en/a.json": {Data: []byte(`{"moves": "{0} moves", "moves.one": "1 move", "tiles": "{0} tiles", "tiles.one": "1 tile", "up": "Up"}`)},
		"ru/a.json": {Data: []byte(`{"moves": "{0} хода", "moves.one": "{0} ход", "moves.many": "{0} ходов"}`)},
	})
	german, russian := all[1], all[2]
	for _, c := range [][2]string{
		{all[0].Tag + german.Name + russian.Name, "enDeutschru"},
		{russian.Count("moves", 21), "21 ход"},
		{russian.Count("moves", 3), "3 хода"},
		{russian.Count("moves", 11), "11 ходов"},
		{russian.Count("tiles", 21), "21 tiles"},
		{german.Count("moves", 10_000_001), "10.000.001 moves"},
		{german.Text("up") + german.Text("moves", Amount(1234)), "Up1.234 moves"},
		{german.Percent(0.615, 1), "61,5\u00a0%"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

// keysInSource returns the keys that the code names, and the beginnings of
// those that it puts together.
func keysInSource(t *testing.T) (keys map[string]bool, prefixes []string) {
	t.Helper()
	topics := map[string]bool{}
	for key := range English.messages {
		topic, _, _ := strings.Cut(key, ".")
		topics[topic] = true
	}
	var (
		literal = regexp.MustCompile(`"((?:` + strings.Join(slices.Collect(maps.Keys(topics)), "|") + `)\.[a-z_.]*)"`)
		lookup  = regexp.MustCompile(`\.(?:Text|Count)\("([a-z_.]+)"`)
		code    = regexp.MustCompile(`New\([\w.]+, "(\w+)"|\bCode += "(\w+)"`)
		asset   = regexp.MustCompile(`\.(js|css|png|svg|db|json|txt)$`)
	)
	keys = map[string]bool{}
	project := os.DirFS("../..")
	err := fs.WalkDir(project, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") || name[0] == '.' {
			return err
		}
		source, err := fs.ReadFile(project, name)
		for _, pattern := range []*regexp.Regexp{literal, lookup} {
			for _, match := range pattern.FindAllSubmatch(source, -1) {
				if key := string(match[1]); strings.HasSuffix(key, ".") {
					prefixes = append(prefixes, key)
				} else if !asset.MatchString(key) {
					keys[key] = true
				}
			}
		}
		for _, match := range code.FindAllSubmatch(source, -1) {
			keys["error."+string(match[1])+string(match[2])] = true
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return keys, slices.DeleteFunc(prefixes, func(p string) bool { return p == "error." }) // known from the codes
}

func TestTheCodeAndTheCatalogsAgree(t *testing.T) {
	keys, prefixes := keysInSource(t)
	for key := range keys {
		if _, ok := English.messages[key]; !ok {
			t.Errorf("the code asks for %s, which has no message", key)
		}
	}
	for key := range English.messages {
		composed := slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(key, p) })
		if !composed && !keys[baseKey(key)] {
			t.Errorf("nothing asks for %s", key)
		}
	}
}

func TestMatch(t *testing.T) {
	for header, want := range map[string]*Language{
		"": English, "de": English, ";;;": English, "en-GB,zh;q=0.5": English, "zh;q=0,en": English,
		"zh": Chinese, "zh-CN,zh;q=0.9,en;q=0.8": Chinese, "fr,zh-TW;q=0.7,en;q=0.2": Chinese, "en;q=0.1,zh-Hans": Chinese,
	} {
		if got := Match(header); got != want {
			t.Errorf("Match(%q) is %s, want %s", header, got.Tag, want.Tag)
		}
	}
}

func TestMessages(t *testing.T) {
	for got, want := range map[string]string{
		English.Text("said.spawn", int64(4), 2, "{0}"):                   "New 4 at row 2, column {0}.",
		English.Count("outcome.moves", 1):                                "1 move",
		English.Count("outcome.moves", 1234567):                          "1,234,567 moves",
		Chinese.Count("outcome.moves", 100):                              "100 步",
		English.Chance(0) + English.Chance(0.004) + English.Chance(0.57): "0%<1%57%",
		English.Chance(0.996) + English.Chance(1):                        ">99%100%",
		English.Number(-123456):                                          "-123,456",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// neverOne lists the messages whose number is a limit, or is above 1 for another reason.
var neverOne = []string{
	"about.cookies.about", "device.about", "error.import_quota", "error.long_ghost", "error.race_full", "error.record_too_many_moves",
	"error.too_much_imported", "error.zip", "error.zip_part", "habit.count.chain", "habit.count.corner", "habit.count.row",
	"history.scores.about", "reason.against.later", "reason.for.later", "progress.compared", "progress.counted", "reason.against.risk", "reason.bolder", "reason.for.risk", "reason.risk", "reason.riskier",
	"reason.safe", "review.no_chances", "review.risk",
}

func TestAMessageThatCountsHasItsSingular(t *testing.T) {
	counted := regexp.MustCompile(`^ (\w+ )?(moves|games|players|racers|days|minutes|times|cells|choices|files|rounds|tries)\b`)
	for key, pieces := range English.messages {
		counts := slices.ContainsFunc(pieces[1:], func(p piece) bool { return counted.MatchString(p.text) })
		if counts && key == baseKey(key) && English.messages[key+".one"] == nil && !slices.Contains(neverOne, key) {
			t.Errorf("%s counts, and has no form %[1]s.one. Add that and use Count, or list it in neverOne", key)
		}
	}
}
