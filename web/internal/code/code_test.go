package code

import "testing"

func TestACodeIsReadHoweverItIsWritten(t *testing.T) {
	for _, text := range []string{"AB01-1V2C", " ab01 1v2c\n", "abOl–Iu2c", "ＡＢ０１\u3000１Ｖ２Ｃ", "a.b.0.1\u200b1v2c"} {
		if got := Read(text); got != "AB011V2C" {
			t.Errorf("%q is read as %s", text, got)
		}
	}
	if code := New(400); Read(Grouped(code, 4)) != code {
		t.Errorf("%s is not read as itself", code)
	}
	if got := Grouped("ABCDEFGH", 4) + " " + Grouped("ABCDE", 3); got != "ABCD-EFGH ABC-DE" {
		t.Errorf("the groups are %s", got)
	}
}
