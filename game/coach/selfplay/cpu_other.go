//go:build !unix

package main

import "time"

// cpuTime returns 0, for unknown.
func cpuTime() time.Duration { return 0 }
