package main

import (
	"regexp"
	"strings"
	"testing"
)

func TestASmallRunReportsOnEveryPlayer(t *testing.T) {
	for what, want := range map[string]string{
		"chances": `(?s)random, early +1 .*coach, late +1 .*all +8 `,
		"rivals":  `(?s)easy, 1 games, \d.\d moves a second: +\d+ in 100.0%.*expert`,
		"reviews": `(?s)random, 1 games.*listed mistakes are real, their.*coach, 1 games.*accuracy 100.0; lost by a move 0, by slips 0`,
	} {
		var out strings.Builder
		err := run(options{What: what, Rules: "standard", Size: "3x3", Games: 1, Coached: 1, Playouts: 10, Seed: 1}, &out)
		if err != nil || !regexp.MustCompile(want).MatchString(out.String()) {
			t.Errorf("%s: %v\n%s", what, err, &out)
		}
	}
}
