package main

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"live2048/game"
	"live2048/game/coach/rival"
)

func TestASmallRunReportsOnEveryPlayer(t *testing.T) {
	for what, want := range map[string]string{
		"chances": `(?s)random, early +1 .*coach, late +1 .*all +8 `,
		"snakes":  `(?s)for 8192 +1 .*for 32768 +1 .*all +3 .*at 5 to 50% +3 `,
		"rivals":  `(?s)easy, 1 games, \d.\d moves a second, in a corner after \d+%: +\d+ in 100.0%.*expert`,
		"reviews": `(?s)random, 1 games.*listed mistakes are real, their.*coach, 1 games.*accuracy 100.0; lost by a move 0, by slips 0`,
	} {
		var out strings.Builder
		err := run(options{What: what, Rules: "standard", Size: "3x3", Games: 1, Coached: 1, Playouts: 2, Boards: 1, Seed: 1}, &out)
		if err != nil || !regexp.MustCompile(want).MatchString(out.String()) {
			t.Errorf("%s: %v\n%s", what, err, &out)
		}
	}
}

func TestTheLevelsAreMeasuredOnTheGamesInAFolder(t *testing.T) {
	b := bench{size: game.Size{Rows: 4, Cols: 4}, random: rand.New(rand.NewPCG(1, 1))}
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "ada.txt"), b.gameOf(rival.Easy).Text(), 0o600); err != nil {
		t.Fatal(err)
	}
	for what, want := range map[string]string{
		"levels":   `(?s)easy +3 .*falls are real.*expert +3 `,
		"stories":  `(?s)ada.txt, \d+ moves, \w+ for \d+: .*1 games: \d of \d turning points are real`,
		"likeness": `ada.txt +\d+ \[1 0 0 0\] +[23]\d% +[789]\d%`,
	} {
		var out strings.Builder
		err := run(options{What: what, Rules: "standard", Size: "4x4", Games: 1, Coached: 1, Playouts: 2, Boards: 3, Folder: folder}, &out)
		if err != nil || !regexp.MustCompile(want).MatchString(out.String()) {
			t.Errorf("%s: %v\n%s", what, err, &out)
		}
	}
}
