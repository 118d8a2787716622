package play_test

import (
	"runtime"
	"slices"
	"strings"
	"testing"

	"live2048/web/internal/webtest"
)

// BenchmarkMoveAllocations plays whole games on a socket, and counts what the
// server allocates for each move: with its share of blocked keys and new games.
func BenchmarkMoveAllocations(b *testing.B) {
	defer func(rate int) { runtime.MemProfileRate = rate }(runtime.MemProfileRate)
	runtime.MemProfileRate = 1
	player := webtest.Start(b, webtest.WithoutLimits).Player().Dial("/ws")
	ownBefore, driverBefore := allocations()
	moves := 0
	for b.Loop() {
		frame := player.Press()
		if !frame.Has("Blocked.") {
			moves++
		}
		if frame.Data("status") == "over" {
			player.Ask("new")
		}
	}
	own, driver := allocations()
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(own-ownBefore)/float64(moves), "allocs/move")
	b.ReportMetric(float64(driver-driverBefore)/float64(moves), "driver-allocs/move")
}

// allocations counts those so far, outside the database driver and in it. It leaves out the benchmark's own.
func allocations() (own, driver int64) {
	runtime.GC() // the profile lags by two collections
	runtime.GC()
	n, _ := runtime.MemProfile(nil, true)
	records := make([]runtime.MemProfileRecord, 2*n)
	n, _ = runtime.MemProfile(records, true)
	for _, record := range records[:n] {
		var files []string
		for _, pc := range record.Stack() {
			file, _ := runtime.FuncForPC(pc).FileLine(pc)
			files = append(files, file)
		}
		passes := func(parts ...string) bool {
			return slices.ContainsFunc(files, func(file string) bool {
				return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(file, part) })
			})
		}
		switch {
		case passes("_test.go", "/webtest/", "/regexp/") && !passes("/serve.go"):
		case passes("/database/sql/", "modernc.org"):
			driver += record.AllocObjects
		default:
			own += record.AllocObjects
		}
	}
	return own, driver
}
