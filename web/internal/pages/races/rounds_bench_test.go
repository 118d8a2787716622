package races_test

import (
	"net/http"
	"strconv"
	"testing"

	"live2048/web/internal/contest"
	"live2048/web/internal/webtest"
)

// BenchmarkRounds times the standings of a full event, with its totals, in an early round and a late one.
func BenchmarkRounds(b *testing.B) {
	site := webtest.Start(b, webtest.WithoutLimits)
	host := site.Visitor()
	race := host.Post("/races", "host", "watches").Location()
	for i := range contest.MaxPlaces {
		site.Visitor().Post(race+"/join", "name", "Pupil "+strconv.Itoa(i)).Want(http.StatusSeeOther)
	}
	rounds := []string{""}
	for range 99 {
		host.Post(race + "/start").Want(http.StatusSeeOther)
		host.Post(race + "/end").Want(http.StatusSeeOther)
		rounds, race = append(rounds, race), host.Post(race+"/rematch").Location()
	}
	for _, round := range []int{2, 99} {
		b.Run(strconv.Itoa(round), func(b *testing.B) {
			host.T = b
			for b.Loop() {
				host.Get(rounds[round]+"/standings").Want(http.StatusOK, `id="totals"`)
			}
		})
	}
}
