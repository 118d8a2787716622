package ntuple

import (
	"syscall"
	"unsafe"
)

// NewTable returns a slice for lookups all over it. On huge pages far fewer of
// those have to wait for the page table.
func NewTable[T any](n int) []T {
	table := make([]T, n)
	memory := unsafe.Slice((*byte)(unsafe.Pointer(&table[0])), n*int(unsafe.Sizeof(table[0]))) //nolint:gosec // the table's own bytes
	_ = syscall.Madvise(memory, syscall.MADV_HUGEPAGE)                                         // it is only advice
	return table
}
