// Package e2e tests the built binary from outside, as operators and players meet it: a real
// process, a real database file and a real browser. It holds nothing but tests.
//
// The browser is the program that the variable CHROMIUM names, or else Chromium or Chrome on PATH.
// Without its browser a test skips, unless CI=true makes it fail. Browser tests also skip with -short.
//
// The tests that begin with TestFirefox, TestWebKit, TestImage and TestDeploy need Linux, and run
// only when -run selects them. Each group is a step of .ci/run.
//
// With -race the binary is built with the race detector too, and any report fails the test.
// With -artifacts a failed test keeps a screenshot of each of its pages.
package e2e
