package contest

import (
	"reflect"
	"testing"
)

func TestPodium(t *testing.T) {
	for name, c := range map[string]struct {
		places []int // by lane; a negative one is that of an entrant who has left
		want   Podium
	}{
		"one winner":                  {[]int{2, 4, 1, 3}, Podium{Winners: []int{2}, Steps: []int{2, 0, 3}}},
		"a tie for the third step":    {[]int{3, 1, 3, 2, 3, 6}, Podium{Winners: []int{1}, Steps: []int{1, 3, 0}, Tied: 2}},
		"more winners than steps":     {[]int{1, 1, 1, 1}, Podium{Winners: []int{0, 1, 2, 3}, Steps: []int{0, 1, 2}, Tied: 1}},
		"those who left have no step": {[]int{-2, 1, -2, -2}, Podium{Winners: []int{1}, Steps: []int{1}}},
		"everyone has left":           {[]int{-1, -1}, Podium{}},
	} {
		race := Race{Contest: Contest{StartsAt: 1}}
		for _, place := range c.places {
			race.Entrants = append(race.Entrants, Entrant{Result: Standing{Place: max(place, -place)}, Left: place < 0})
		}
		if got := race.Podium(); !reflect.DeepEqual(got, Podium{}) {
			t.Errorf("%s: a running race has the podium %+v", name, got)
		}
		race.Ending = TimeUp
		if got := race.Podium(); !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}
