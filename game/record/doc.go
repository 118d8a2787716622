// Package record reads what players bring from elsewhere: positions that they
// type or paste, and whole games as live2048 records or 2048verse replays. It
// also writes live2048 records.
//
// Text that is wrong, or that could mean two things, is refused with an
// [*Error] that says where and why.
package record
