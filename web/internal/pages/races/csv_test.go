package races

import "testing"

func TestNamesStayTextInASpreadsheet(t *testing.T) {
	for name, want := range map[string]string{
		"Ada": "Ada", "小明": "小明", "🙂": "🙂", "Player 2": "Player 2", "Mary": "Mary", "a=b": "a=b",
		"=1+1": "'=1+1", "+1": "'+1", "-x": "'-x", "@a": "'@a", "＝1": "'＝1", "007": "'007", "true": "'true", "May 5": "'May 5", "a; =1": "a;' =1",
	} {
		if got := asText(name); got != want {
			t.Errorf("%q becomes %q, want %q", name, got, want)
		}
	}
}
