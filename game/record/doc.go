// Package record reads what players bring from elsewhere: positions that they
// type or paste.
//
// Text that is wrong, or that could mean two things, is refused with an
// [*Error] that says where and why.
package record
