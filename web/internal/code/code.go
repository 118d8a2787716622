// Package code makes and reads the codes that people write down or type.
package code

import (
	"crypto/rand"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// alphabet is that of Crockford's base 32, which has no I, L, O or U.
const alphabet = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"

// New returns a random code, of five bits a character.
func New(length int) string {
	code := make([]byte, length)
	rand.Read(code)
	for i, random := range code {
		code[i] = alphabet[int(random)%len(alphabet)]
	}
	return string(code)
}

// Grouped writes a code with a dash after each group of some characters.
func Grouped(code string, size int) string {
	for i := (len(code) - 1) / size * size; i > 0; i -= size {
		code = code[:i] + "-" + code[i:]
	}
	return code
}

// Read returns the code that a text means, whatever its case, spacing and
// dashes. It takes letters for the digits that they look like.
func Read(text string) string {
	return strings.Map(func(r rune) rune {
		switch r = unicode.ToUpper(r); {
		case r == 'O':
			return '0'
		case r == 'I' || r == 'L':
			return '1'
		case r == 'U':
			return 'V'
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			return r
		default:
			return -1
		}
	}, norm.NFKC.String(text))
}
