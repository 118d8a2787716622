package coaching

import (
	"testing"

	"live2048/game"
	"live2048/game/coach"
	"live2048/web/internal/play"
)

func TestVerdict(t *testing.T) {
	const stuck, open = "2,4/8,16", "2,4/16,0"
	// fatal returns a report whose move 7 has lowered a chance of 0.8, and which has bad luck after some move.
	fatal := func(chance, badLuckAt float64) Report {
		m := coach.Mistake{Move: 7, Goal: game.WinningTile, BetterChance: 0.8, PlayedChance: chance}
		return Report{Ending: coach.Thrown, FatalMove: 7, Mistakes: []Mistake{{Mistake: m}}, Graph: []Point{{Moves: badLuckAt, ByLuck: true}}}
	}
	for name, c := range map[string]struct {
		report Report
		result play.Result
		end    string
		closed bool
		want   Verdict
	}{
		"a win that fills the board":  {fatal(0, 0), play.Won, stuck, true, Verdict{Cause: Won}},
		"a game in play":              {Report{}, play.Unfinished, open, false, Verdict{Cause: Unfinished}},
		"a race whose time ran out":   {Report{}, play.Unfinished, open, true, Verdict{Cause: Stopped}},
		"a loss without a reason":     {Report{Goals: []game.Tile{4}}, play.Lost, stuck, true, Verdict{Cause: Unexplained}},
		"slips before the goal":       {Report{Ending: coach.Slipped, Goals: []game.Tile{5}}, play.Lost, stuck, true, Verdict{Cause: SmallSlips}},
		"bad luck after the goal":     {Report{Ending: coach.Unlucky, Goals: []game.Tile{4, 5}}, play.Lost, stuck, true, Verdict{BadLuck, true}},
		"half of the chance given up": {fatal(0.4, 7), play.Lost, stuck, true, Verdict{Cause: Blunder}},
		"a risk after bad luck":       {fatal(0.5, 6), play.Lost, stuck, true, Verdict{Cause: Risk}},
		"a risk, and then bad luck":   {fatal(0.5, 7), play.Lost, stuck, true, Verdict{Cause: RiskAndLuck}},
	} {
		end, err := game.ParseBoard(c.end)
		if got := c.report.Verdict(c.result, end, c.closed); err != nil || got != c.want {
			t.Errorf("%s: got %+v and error %v, want %+v", name, got, err, c.want)
		}
	}
}
