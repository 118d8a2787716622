package rival

import (
	"testing"

	"live2048/game"
	"live2048/game/record"
)

func recordOf(l Level, rules game.Rules, size game.Size, seed game.Seed, most int) record.Record {
	start := game.New(rules, size, seed)
	steps, _ := played(l, start, seed, most)
	return record.Record{Rules: rules, Start: start.Board, Steps: steps}
}

func TestALevelIsMostOftenNearestToItsOwnGames(t *testing.T) {
	const games = 40
	for _, level := range Levels() {
		found := map[Level]int{}
		for i := range byte(games) {
			found[Nearest(recordOf(level, game.RuleSets()[i%2], classic, game.Seed{i, 2}, -1))]++
		}
		for other, count := range found {
			if other != level && count >= found[level] {
				t.Errorf("the games of %s are nearest to %v", level, found)
			}
		}
	}
}

func TestChoicesTellLevelsApartBeforeTheirTilesDo(t *testing.T) {
	const games = 20
	ranks := map[Level]int{}
	for _, level := range []Level{Easy, Expert} {
		for i := range byte(games) {
			ranks[level] += Nearest(recordOf(level, game.Standard, classic, game.Seed{i, 3}, 200)).rank()
		}
	}
	if ranks[Expert]-ranks[Easy] < games/2 {
		t.Errorf("after 200 moves, the ranks of %d games add up to %v", games, ranks)
	}
}

func TestAGameThatTellsNothingIsNearestToMedium(t *testing.T) {
	for name, r := range map[string]record.Record{
		"short": recordOf(Expert, game.Standard, classic, game.Seed{}, 3),
		"roomy": recordOf(Expert, game.Roomy, classic, game.Seed{}, 100),
		"5x5":   recordOf(Expert, game.Standard, game.Size{Rows: 5, Cols: 5}, game.Seed{}, 100),
		"late":  {Start: board(t, "65536,0,0,0/0,0,0,0/0,0,0,0/0,0,0,2")},
	} {
		if got := Nearest(r); got != Medium {
			t.Errorf("a %s game is nearest to %s", name, got)
		}
	}
}

func BenchmarkNearest(b *testing.B) {
	r := recordOf(Expert, game.Standard, classic, game.Seed{1}, 1000)
	for b.Loop() {
		Nearest(r)
	}
}
