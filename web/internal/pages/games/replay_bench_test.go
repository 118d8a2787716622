package games_test

import (
	"math/rand/v2"
	"net/http"
	"slices"
	"strconv"
	"testing"
	"time"

	"live2048/web/internal/webtest"
)

const longRecordMoves = 100_000

// BenchmarkReplaySeek times requests for moves all over a long game, up to the end of the answer.
func BenchmarkReplaySeek(b *testing.B) {
	v := webtest.Start(b, webtest.WithoutLimits).Visitor()
	replay := v.Upload(webtest.LongRecord(b, longRecordMoves)).Location()
	for _, target := range []struct{ name, path string }{{"page", replay}, {"frames", replay + "/frames"}} {
		b.Run(target.name, func(b *testing.B) {
			v.T = b
			random := rand.New(rand.NewPCG(1, 2))
			var times []time.Duration
			for b.Loop() {
				move := strconv.Itoa(random.IntN(longRecordMoves + 1))
				var answer webtest.Reply
				times = append(times, webtest.Timed(func() { answer = v.Get(target.path + "?move=" + move) }))
				answer.Want(http.StatusOK, `data-moves="`+move+`"`)
			}
			slices.Sort(times)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
			b.ReportMetric(times[len(times)*95/100].Seconds()*1000, "p95-ms")
		})
	}
}

// BenchmarkReplayImport times the upload of a long game, until it is checked and on disk.
func BenchmarkReplayImport(b *testing.B) {
	v, text := webtest.Start(b, webtest.WithoutLimits).Visitor(), webtest.LongRecord(b, longRecordMoves)
	var replay string
	for b.Loop() {
		replay = v.Upload(text).Location()
	}
	webtest.WantEqual(b, "the imported moves", v.Get(replay).Data("moves"), strconv.Itoa(longRecordMoves))
}
