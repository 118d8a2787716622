package races

import "testing"

func TestNamesStayTextInASpreadsheet(t *testing.T) {
	for name, want := range map[string]string{
		"Ada": "Ada", "小明": "小明", "🙂": "🙂", "Player 2": "Player 2", "Mary": "Mary", "a=b": "a=b",
		"=1+1": "'=1+1", "+1": "'+1", "-x": "'-x", "@a": "'@a", "＝1": "'＝1", "007": "'007", "true": "'true", "May 5": "'May 5", "a; =1": `"a;' =1"`,
		"Bob;99999": `"Bob;99999"`, `Al, "Ed"`: `"Al, ""Ed"""`, "Mark 2": "Mark 2", "3班张三": "3班张三", "50 Cent": "50 Cent", "(Bo)": "(Bo)", "1/2": "'1/2", "1e5": "'1e5",
	} {
		if got := nameCell(name); got != want {
			t.Errorf("%q becomes %q, want %q", name, got, want)
		}
	}
}
