package coaching

import (
	"testing"

	"live2048/game/coach/rival"
	"live2048/game/story"
)

func TestAReportKeepsItsFirstStoryAndTheNewestFew(t *testing.T) {
	report := &Report{}
	for _, level := range rival.Levels() {
		for goal := story.LeastGoal; goal <= story.MostGoal; goal++ {
			report = report.with(&story.Story{Level: level, Goal: goal})
		}
	}
	if len(report.Stories) != 5 || report.in(View{Level: rival.Medium}) != nil {
		t.Errorf("it keeps %d stories", len(report.Stories))
	}
	for asked, want := range map[View]View{{}: {rival.Easy, 8}, {rival.Expert, 12}: {rival.Expert, 12}, {Level: ByCoach}: {Level: ByCoach}} {
		if got := report.in(asked).View(); got != want {
			t.Errorf("%v is told as %v", asked, got)
		}
	}
}
