package record

import "strings"

// A scanner reads compacted text from the left. After its first failure every
// method does nothing, so a caller reads a whole line and checks once.
type scanner struct {
	rest   string
	failed bool
	ranOut bool // it failed only because the text ended
}

func (s *scanner) fail(ranOut bool) {
	if !s.failed {
		s.failed, s.ranOut = true, ranOut
	}
}

// accept skips word if it comes next.
func (s *scanner) accept(word string) bool {
	if s.failed || !strings.HasPrefix(s.rest, word) {
		return false
	}
	s.rest = s.rest[len(word):]
	return true
}

// expect skips whichever of words comes next, and returns its index.
func (s *scanner) expect(words ...string) int {
	ranOut := false
	for i, word := range words {
		if s.accept(word) {
			return i
		}
		ranOut = ranOut || strings.HasPrefix(word, s.rest)
	}
	s.fail(ranOut)
	return 0
}

// number reads from one to maxDigits digits, and tells how many they were.
func (s *scanner) number(maxDigits int) (value int64, digits int) {
	if s.failed {
		return 0, 0
	}
	for digits < min(maxDigits, len(s.rest)) && '0' <= s.rest[digits] && s.rest[digits] <= '9' {
		value = value*10 + int64(s.rest[digits]-'0')
		digits++
	}
	if digits == 0 {
		s.fail(s.rest == "")
	}
	s.rest = s.rest[digits:]
	return value, digits
}

// maxField has room for 8x8 of the largest starting tile.
const maxField = 1024

// until returns the text before label, and skips both.
func (s *scanner) until(label string) string {
	end := strings.Index(s.rest[:min(len(s.rest), maxField)], label)
	if s.failed || end < 0 {
		s.fail(false)
		return ""
	}
	field := s.rest[:end]
	s.rest = s.rest[end+len(label):]
	return field
}
