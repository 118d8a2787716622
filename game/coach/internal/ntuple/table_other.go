//go:build !linux

package ntuple

// NewTable returns a slice for lookups all over it.
func NewTable[T any](n int) []T { return make([]T, n) }
