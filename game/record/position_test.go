package record_test

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"live2048/game"
	"live2048/game/record"
)

const (
	small = "2,0/0,4"
	full  = "2,0,0,0/0,0,0,0/0,4,0,0/0,0,0,2"

	pasted          = "8,0/16,2"
	savedByOriginal = `{"grid":{"size":2,"cells":[[{"position":{"x":0,"y":0},"value":8},{"position":{"x":0,"y":1},"value":16}],` +
		`[null,{"position":{"x":1,"y":1},"value":2}]]},"score":20,"over":false,"won":false,"keepPlaying":false}`
)

var accepted = []struct{ name, text, want string }{
	{"strict", full, full},
	{"rectangle", "2,4,8/0,0,16", "2,4,8/0,0,16"},
	{"no tile", "0,0/0,0", "0,0/0,0"},
	{"largest tile", "1099511627776,0/0,2", "1099511627776,0/0,2"},
	{"spaces and slashes", "2 0 / 0 4", small},
	{"aligned columns", "   2    .\n1024    4", "2,0/1024,4"},
	{"commas with spaces", "2, 0\n0 , 4", small},
	{"commas padded with tabs", "2,\t0\n0,\t4", small},
	{"semicolons", "2;0\n0;4", small},
	{"tabs", "2\t0\n0\t4\n", small},
	{"indented with tabs", "\t2 0\n\t0 4\n\t", small},
	{"closing slash", "2,0/0,4/", small},
	{"slash and line break", "2,0/\n0,4", small},
	{"double spacing", "2 0\n\n0 4\n\n8 8", "2,0/0,4/8,8"},
	{"blank space around", "\n \n\t 2,0/0,4 \t\n\n", small},
	{"Markdown code block", "```text\n2 0\n0 4\n```\n", small},
	{"as long as allowed", small + strings.Repeat(" ", record.MaxPositionBytes-len(small)), small},

	{"blank cells between tabs", "2\t\n\t4", small},
	{"blank cells between commas", "2,\n,4", small},
	{"blank cells between semicolons", ";2;\n;;4", "0,2,0/0,0,4"},
	{"blank rows of tabs", "\t\t\r\n\t2\t\r\n\t\t\r\n", "0,0,0/0,2,0/0,0,0"},
	{"blank row of tabs inside", "2\t4\n\t\n8\t2", "2,4/0,0/8,2"},
	{"blank row of commas", "2,4\n,", "2,4/0,0"},
	{"nothing but blank cells", "\t\n\t", "0,0/0,0"},
	{"blanks among zeros", "2,,0/0,4,", "2,0,0/0,4,0"},
	{"quoted cells", "\"2\",\"\"\n\"0\",\"4\"", small},
	{"two decimals", "2.00,0.00\n0.00,4.00", small},

	{"JSON", "[[2,0],[null,4]]", small},
	{"indented JSON", "[\n\t[\n\t\t2,\n\t\t0\n\t],\n\t[\n\t\t0,\n\t\t4\n\t]\n]\n", small},
	{"Python with closing commas", "[[2, None,], [0, 4],]", small},
	{"Python tuples", "((2, 0), (0, 4))", small},
	{"one list per line", "[2, 0]\n[0, 4]", small},
	{"braces", "{{2, 0}, {0, 4}}", small},
	{"NumPy print", "[[   2    0]\n [1024    4]]", "2,0/1024,4"},
	{"NumPy floats", "[[2. 0.]\n [0. 4.]]", small},
	{"NumPy repr", "array([[2, 0],\n       [0, 4]], dtype=int32)", small},
	{"NumPy source", "np.array([[2.0, 0.0], [0.0, 4.0]])", small},

	{"full-width", "２，０／０，４", small},
	{"full-width spaces", "２\u3000．\n０\u3000４", small},
	{"Chinese punctuation", "【【2、。】，【0、4】】", small},
	{"byte order mark and CRLF", "\ufeff2,0\r\n0,4\r\n", small},
	{"CR alone", "2,0\r0,4", small},
	{"no-break spaces", "\u00a02\u00a00\n0\u202f4", small},

	{"bars", "|   8 |     |\n|  16 |   2 |", pasted},
	{"bars and rules", "+----+----+\n|  8 |    |\n+----+----+\n| 16 |  2 |\n+----+----+", pasted},
	{"bars without a box", "8 | 0\n---+---\n16 | 2", pasted},
	{"bars around an empty row", "-------\n|  |  |\n| 2|  |\n| -| -|\n-------", "0,0/2,0/0,0"},
	{"padded with underscores", " _________\n|___8|____|\n|____|____|\n|__16|___2|", "8,0/0,0/16,2"},
	{"tall cells", " _______\n|   |   |\n| 8 |   |\n|___|___|\n|   |   |\n|   |   |\n|___|___|", "8,0/0,0"},
	{"box lines", "┌────┬───┐\n│  8 │   │\n├────┼───┤\n│ 16 │ 2 │\n└────┴───┘", pasted},
	{"double box lines", "╔══╦═╗\n║ 8║ ║\n║16║2║\n╚══╩═╝", pasted},
	{"Markdown", "| 8 | |\n|:-:|--:|\n| **16** | 2 |", pasted},
	{"Markdown under labels", "| a | b |\n|-|-|\n| 8 | |\n| 16 | 2 |", pasted},
	{"Markdown under blanks", "| | |\n| --- | --- |\n| 8 | |\n| 16 | 2 |", pasted},
	{"Markdown with an empty first row", "| | | |\n|---|---|---|\n| 8 | | |\n| | | 2 |", "0,0,0/8,0,0/0,0,2"},
	{"dashes between bars", "|8|-|\n|-|-|\n|16|2|", "8,0/0,0/16,2"},
	{"dash, underscore and x", "8 - _\nx X 2", "8,0,0/0,0,2"},
	{"MATLAB", "[8 0; 16 2]", pasted},
	{"MATLAB on lines", "A = [8, 0;\n     16, 2;];", pasted},
	{"rows that end with semicolons", "8 0; 16 2", pasted},
	{"assignment", "board = [[8,0],[16,2]];", pasted},
	{"declaration", "int board[2][2] = {\n  {8, 0},\n  {16, 2},\n};", pasted},
	{"assignment of an array", "# my game\nself.board = np.array([[8, 0],\n [16, 2]])", pasted},
	{"scientific", "[[8.0e+00 0.000e+00]\n [1.024E+03 2e0]]", "8,0/1024,2"},
	{"title and score", "My best game\n\n8 0\n16 2\n\nScore: 128  Best: 2048", pasted},
	{"name and points", "2048\n8 0\n16 2\n1234", pasted},
	{"Chinese score", "得分 64\n|8| |\n|16|2|", pasted},
	{"title of a code", "Position:\n1000000002000001", full},
	{"thousands", "32k 16K\n65k 64k\n131k 1k", "32768,16384/65536,65536/131072,1024"},
	{"list of 16", "[2,0,0,0,0,0,0,0,0,4,0,0,0,0,0,2]", full},
	{"list of 9", "2 0 0 0 4 0 0 0 8", "2,0,0/0,4,0/0,0,8"},
	{"column of 25", strings.Repeat("0\n", 24) + "2048", strings.Repeat("0,0,0,0,0/", 4) + "0,0,0,0,2048"},
	{"the original's", savedByOriginal, pasted},
	{"the original's, from a console", "'" + savedByOriginal + "'", pasted},
	{"the original's, in its storage", `{"bestScore":"20","gameState":` + strconv.Quote(savedByOriginal) + "}", pasted},
	{"GNOME's", "2 2\n8 0\n16 2\n64\n", pasted},
	{"GNOME's rectangle", "2 3\n8 0 0\n16 2 0\n60", "8,0,0/16,2,0"},
	{"past f", "g00000000000001H", "65536,0,0,0/0,0,0,0/0,0,0,0/0,0,2,131072"},
	{"hex 5x5", "1" + strings.Repeat("0", 23) + "k", "2,0,0,0,0/" + strings.Repeat("0,0,0,0,0/", 3) + "0,0,0,0,1048576"},

	{"hex 4x4", "1000000002000001", full},
	{"hex 3x4", "123456789abc", "2,4,8,16/32,64,128,256/512,1024,2048,4096"},
	{"hex 3x3", "00F000b00", "0,0,32768/0,0,0/2048,0,0"},
	{"hex 2x4", " 10000002\n", "2,0,0,0/0,0,0,4"},
	{"hex with 0x", "0x1000000002000001", full},
	{"link", "https://example.com/p/1000000002000001", full},
	{"link with closing slash", "https://example.com/p/1000000002000001/", full},
	{"link with query", "http://localhost:8080/?board=1000000002000001", full},
	{"link without scheme", "example.com/#1000000002000001", full},
}

func TestParsePositionAccepts(t *testing.T) {
	for _, tt := range accepted {
		t.Run(tt.name, func(t *testing.T) {
			board, err := record.ParsePosition(tt.text)
			if err != nil || board.String() != tt.want {
				t.Errorf("ParsePosition(%q) = %v, %v; want %s", tt.text, board, err, tt.want)
			}
		})
	}
}

func badTile(row, cell int, text string) record.Error {
	return record.Error{Code: record.PositionTile, Row: row, Cell: cell, Text: text}
}

func ragged(row, got, want int) record.Error {
	return record.Error{Code: record.PositionRagged, Row: row, Got: got, Want: want}
}

func badSize(size string) record.Error {
	return record.Error{Code: record.PositionSize, Text: size}
}

func badFormat(text string) record.Error {
	return record.Error{Code: record.PositionFormat, Text: text}
}

func blankEdge(row, cell int) record.Error {
	return record.Error{Code: record.PositionBlankEdge, Row: row, Cell: cell}
}

var refused = []struct {
	name, text string
	want       record.Error
}{
	{"nothing", "", record.Error{Code: record.PositionEmpty}},
	{"blank space", "\ufeff \t\r\n", record.Error{Code: record.PositionEmpty}},
	{"too long", strings.Repeat("2", 4097), record.Error{Code: record.PositionTooLong, Got: 4097, Want: 4096}},

	{"three", "2,0/0,3", badTile(2, 2, "3")},
	{"one", "0,1/2,4", badTile(1, 2, "1")},
	{"negative", "2 0\n-4 0", badTile(2, 1, "-4")},
	{"fraction", "2.5 0\n0 4", badTile(1, 1, "2.5")},
	{"above the largest tile", "2199023255552,0/0,0", badTile(1, 1, "2199023255552")},
	{"above 64 bits", "18446744073709551616,0/0,0", badTile(1, 1, "18446744073709551616")},
	{"thousands among spaces", "2 1,024\n0 4", badTile(1, 2, "1,024")},
	{"thousands among tabs", "2,048\t2\n0\t4", badTile(1, 1, "2,048")},
	{"thousands among commas", "2,048,2/0,4", badTile(1, 2, "048")},
	{"thousands with a dot", "2.048;2\n0;4", badTile(1, 1, "2.048")},
	{"two thousand with a dot", "2.000;2\n0;4", badTile(1, 1, "2.000")},
	{"leading zero", "02,0/0,4", badTile(1, 1, "02")},
	{"two separators", "2 0\n0,4", badTile(2, 1, "0,4")},
	{"a slip in the last row", "2 0 0\n0 4 0\n8 oops 2", badTile(3, 2, "oops")},
	{"thousands that are no tile", "3k 0\n0 4", badTile(1, 1, "3k")},
	{"scientific that is no tile", "2e3 0\n0 4", badTile(1, 1, "2e3")},
	{"a last row that is cut off", "2 0\n0 4\n8", ragged(3, 1, 2)},
	{"header", "a,b\n2,0\n0,4", badTile(1, 1, "a")},
	{"long cell", "0," + strings.Repeat("二", 25), badTile(1, 2, strings.Repeat("二", 23)+"…")},
	{"invalid UTF-8", "2,\xff/0,4", badTile(1, 2, "\ufffd")},

	{"short row", "2,0,0/0,4", ragged(2, 2, 3)},
	{"long row", "2 0\n0 4\n2 2 2", ragged(3, 3, 2)},
	{"two boards", "2 0\n0 4\n\n2 0\n4 0", ragged(3, 0, 2)},
	{"empty list", "[[2,0],[],[0,4]]", ragged(2, 0, 2)},
	{"nothing between slashes", "2,0//0,4", ragged(2, 0, 2)},

	{"one row", "2,0,0,4", badSize("1x4")},
	{"flat list", "[2, 0, 0, 4]", badSize("1x4")},
	{"one column", "2\n4", badSize("2x1")},
	{"nine rows", strings.Repeat("2,0/", 9), badSize("9x2")},
	{"nine columns", strings.Repeat("2 0 0 0 0 0 0 0 0\n", 2), badSize("2x9")},

	{"closing commas", "2,0,\n0,4,", blankEdge(1, 3)},
	{"opening tabs", "\t2\t0\n\t0\t4", blankEdge(1, 1)},
	{"closing line of tabs", "2\t0\n0\t4\n\t", blankEdge(3, 1)},

	{"word", " hello ", badFormat("hello")},
	{"fifteen hex digits", "100000000200000", badFormat("100000000200000")},
	{"not hex", "100000000200000i", badFormat("100000000200000i")},
	{"link to something else", "https://example.com/play", badFormat("https://example.com/play")},
	{"unclosed bracket", "[[2,0],[0,4]", badFormat("[[2,0],[0,4]")},
	{"cell outside a row", "[[2,0],8,[0,4]]", badFormat("[[2,0],8,[0,4]]")},
	{"list of boards", "[[[2,0],[0,4]]]", badFormat("[[[2,0],[0,4]]]")},
}

func TestParsePositionRefuses(t *testing.T) {
	for _, tt := range refused {
		t.Run(tt.name, func(t *testing.T) {
			board, err := record.ParsePosition(tt.text)
			got, ok := errors.AsType[*record.Error](err)
			if !ok || *got != tt.want {
				t.Fatalf("ParsePosition(%q) = %v, %#v; want %#v", tt.text, board, err, tt.want)
			}
		})
	}
}

func TestErrorNamesItsFields(t *testing.T) {
	for _, tt := range refused {
		e := tt.want
		parts := []string{e.Text}
		for format, n := range map[string]int{"row %d": e.Row, "cell %d": e.Cell} {
			if n != 0 {
				parts = append(parts, fmt.Sprintf(format, n))
			}
		}
		if e.Want != 0 {
			parts = append(parts, fmt.Sprint(e.Got), fmt.Sprint(e.Want))
		}
		for _, part := range parts {
			if message := e.Error(); !strings.Contains(message, part) || message == string(e.Code) {
				t.Errorf("%s: %q is not a sentence that names %q", tt.name, message, part)
			}
		}
	}
}

func FuzzParsePosition(f *testing.F) {
	for _, tt := range accepted {
		f.Add(tt.text)
	}
	for _, tt := range refused {
		f.Add(tt.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		board, err := record.ParsePosition(text)
		if strict, strictErr := game.ParseBoard(text); strictErr == nil && strict != board {
			t.Fatalf("got %v, %v; the strict reading is %v", board, err, strict)
		}
		if err != nil {
			e, ok := errors.AsType[*record.Error](err)
			if !ok || !utf8.ValidString(e.Text) || utf8.RuneCountInString(e.Text) > 24 {
				t.Fatalf("the error breaks its contract: %#v", err)
			}
			return
		}
		for _, parse := range []func(string) (game.Board, error){record.ParsePosition, game.ParseBoard} {
			if again, err := parse(board.String()); err != nil || again != board {
				t.Fatalf("%v reads back as %v, %v", board, again, err)
			}
		}
	})
}
