package coaching

import (
	"reflect"
	"slices"
	"testing"

	"live2048/game/coach"
)

func TestAGraphKeepsItsCliffsHoweverLongTheGame(t *testing.T) {
	review := &coach.Review{Chances: slices.Repeat([]coach.Chances{{Goal: 11, Best: 0.9, Played: 0.9}}, 100_000)}
	review.Cliffs = []coach.Cliff{{Move: 777, From: 0.9, To: 0.4}, {Move: 777, Luck: true, From: 0.4, To: 0.1}}
	graph := reportOf(review).Graph
	at := slices.IndexFunc(graph, func(p Point) bool { return p.ByMove })
	want := []Point{{Moves: 776, Chance: 0.9}, {Moves: 776.5, Chance: 0.4, ByMove: true}, {Moves: 777, Chance: 0.1, ByLuck: true}}
	if len(graph) > 310 || at < 1 || !slices.Equal(graph[at-1:at+2], want) {
		t.Errorf("%d points, with the cliff at %d", len(graph), at)
	}
}

func TestOnlyAReportOfThisEditionIsRead(t *testing.T) {
	report := reportOf(&coach.Review{Accuracy: 50, Chances: []coach.Chances{{Goal: 11, Best: 1}}, Mistakes: []coach.Mistake{{Move: 1}}})
	stored, err := report.encode()
	if got := decodeReport(stored); err != nil || !reflect.DeepEqual(got, report) {
		t.Errorf("%+v came back as %+v, %v", report, got, err)
	}
	for _, other := range []string{`{"accuracy":42,"judged":3}`, string(stored[:len(stored)-1]), ""} {
		if decodeReport([]byte(other)) != nil {
			t.Errorf("%q was read", other)
		}
	}
}
