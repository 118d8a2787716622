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

	lowerRows       = "0 0 0 0\n0 4 0 0\n0 0 0 2" // of full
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
	{"bars around an empty row", "-------\n|  |  |\n| 2|  |\n|  |  |\n-------", "0,0/2,0/0,0"},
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
	{"the original's, in a call", "localStorage.setItem('gameState', " + strconv.Quote(savedByOriginal) + ");", pasted},
	{"a score beside the first row", "2 . . .   Score: 12  Best: 40\n. . . .\n. 4 . .\n. . . 2", full},
	{"scores below their names", "2 . . .   SCORE\n. . . .   128\n. 4 . .   BEST\n. . . 2   2048", full},
	{"scores in a table above", "SCORE  BEST\n  128  2048\n\n2 0 0 0\n" + lowerRows, full},
	{"a score on the left", "Score 16   8 0\nMoves 4   16 2", pasted},
	{"a score beside a rule", "+--+--+ Score: 4\n| 8|  |\n+--+--+ Best: 8\n|16| 2| q: quit\n+--+--+", pasted},
	{"a box of scores", "┌──┬──┐ ┌───────┐\n│ 8│  │ │ SCORE │\n├──┼──┤ │  128  │\n│16│ 2│ └───────┘\n└──┴──┘", pasted},
	{"a box of scores beside bare rows", " 8  .   +-----------+\n16  2   | Score: 64 |\n        +-----------+", pasted},
	{"numbered words for labels", "row0 2 0 0\nrow1 0 4 0\nrow2 0 0 8", "2,0,0/0,4,0/0,0,8"},
	{"a spreadsheet's side panel", "2\t0\t0\t0\t\tScore\t128\n0\t0\t0\t0\t\t\t\n0\t4\t0\t0\t\t\t\n0\t0\t0\t2\t\t\t", full},
	{"a spreadsheet's title", "My game\t\t\n2\t\t\n\t\t4", "2,0,0/0,0,4"},
	{"a frame of hashes", "###########\n# 2 0 0 0 #\n# 0 0 0 0 #\n# 0 4 0 0 #\n# 0 0 0 2 #\n###########", full},
	{"a tab after each cell", "2\t0\t0\t0\t\n0\t0\t0\t0\t\n0\t4\t0\t0\t\n0\t0\t0\t2\t\n", full},
	{"bullets", "- 2 0 0 0\n- 0 0 0 0\n- 0 4 0 0\n- 0 0 0 2", full},
	{"long dashes", "   2 ---- ----\n---- ---- ----", "2,0,0/0,0,0"},
	{"brackets around cells", "[  8][   ]\n[ 16][  2]", pasted},
	{"a marked row", " _______\n>__8|___|\n|___|___|\n|_16|__2|", "8,0/0,0/16,2"},
	{"a box for each cell", "┌──┐┌──┐\n│ 8││  │\n└──┘└──┘\n┌──┐┌──┐\n│16││ 2│\n└──┘└──┘", pasted},
	{"blank outer cells without a box", "  | 2|  \n  |  |  \n  | 4|  ", "0,2,0/0,0,0/0,4,0"},
	{"the name in a frame", "|  2048  |\n|2| | |\n| | | |\n| |4| |", "2,0,0/0,0,0/0,4,0"},
	{"the name in a spreadsheet", "2048,,,\n" + strings.ReplaceAll(full, "/", "\n"), full},
	{"a size", "Size: 3 x 3\n2 0 0\n0 0 0\n0 4 0", "2,0,0/0,0,0/0,4,0"},
	{"a notebook", "In [4]: board\nOut[4]:\n8 0\n16 2", pasted},
	{"six decimals", "8.000000 0.000000\n16.000000 2.000000", pasted},
	{"entities", "|8|&nbsp;|\n|16|2|", pasted},
	{"thousands with a space", "2\u00a0048\t0\n0\t4", "2048,0/0,4"},
	{"colours", "\x1b[1;33m8\x1b[0m .\n\x1b[31m16\x1b[0m 2", pasted},
	{"header", "a,b\n8,0\n16,2", pasted},
	{"thousands separators", "1,024 2.048\n0 16,384", "1024,2048/0,16384"},
	{"R", "     [,1] [,2]\n[1,]    8    0\n[2,]   16    2", pasted},
	{"pandas as CSV", ",0,1,2\n0,2,0,0\n1,0,0,0\n2,0,4,0", "2,0,0/0,0,0/0,4,0"},
	{"a browser's console", "0: (2) [8, 0]\n1: (2) [16, 2]\nlength: 2", pasted},
	{"NumPy's integers", "[[np.int64(8), np.int64(0)], [np.int64(16), np.int64(2)]]", pasted},
	{"a batch of one", "tensor([[[8, 0], [16, 2]]])", pasted},
	{"Go", "[][]int{[]int{8, 0}, []int{16, 2}}", pasted},
	{"an indented object", "{\n \"size\": 2,\n \"board\": [\n  [8, 0],\n  [16, 2]\n ]\n}", pasted},
	{"Rust", "vec![vec![Some(8), None], vec![Some(16), Some(2)]]", pasted},
	{"Java", "int[][] b = {new int[]{8, 0}, new int[]{16, 2}};", pasted},
	{"LaTeX", "\\begin{bmatrix} 8 & 0 \\\\ 16 & 2 \\end{bmatrix}", pasted},
	{"JSON with other lists", `{"size":[2,2],"board":[[8,0],[16,2]],"last":[0,2],"score":64}`, pasted},
	{"a string in JSON", `{"board":"8 0\n16 2"}`, pasted},
	{"a chat", "[12/4/2026, 10:16] Ada: help :(\n8 0\n16 2\nleft or right?", pasted},
	{"colons, beside a score", "2:0:0:0  Score: 12\n0:0:0:0\n0:4:0:0\n0:0:0:2", full},
	{"dashes", "2-0-0-0\n0-0-0-0\n0-4-0-0\n0-0-0-2", full},
	{"a marked tile", "8 0\n16 [2]", pasted},
	{"a marked tile in a table", "|(8)| |\n| 16|2|", pasted},
	{"labels in brackets", "[1] 8 0\n[2] 16 2", pasted},
	{"HTML line breaks", "2 0 0<br>\n0 4 0<br>\n0 0 8<br>", "2,0,0/0,4,0/0,0,8"},
	{"HTML table", "<table>\n<tr>\n <td><b>8</b></td>\n <td></td>\n</tr>\n<tr><td>16</td><td>2</td></tr>\n</table>", pasted},
	{"Rust", "let board: [[u32; 2]; 2] = [[8, 0], [16, 2]];", pasted},
	{"a browser's console", "(2) [Array(2), Array(2)]\n0: (2) [8, 0]\n1: (2) [16, 2]\nlength: 2", pasted},
	{"one counter above two cells", "Score\n2 4\n8 0\n16 2", "2,4/" + pasted},
	{"a log", "10:04:16 INFO 8 0\n10:04:16 INFO 16 2", pasted},
	{"a link to New game", "https://example.com/2048/new?position=8%2C0%2F16%2C2&rules=original", pasted},
	{"a link with a size", "see https://example.com/123456789abc/classic/4x3", "2,4,8/16,32,64/128,256,512/1024,2048,4096"},
	{"UTF-16", "\xff\xfe2\x00,\x000\x00/\x000\x00,\x004\x00", small},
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

func uneven(row int) record.Error { return record.Error{Code: record.PositionUneven, Row: row} }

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
	{"two thousand with a dot", "2.000;2\n0;4", badTile(1, 1, "2.000")},
	{"leading zero", "02,0/0,4", badTile(1, 1, "02")},
	{"a slip in the last row", "2 0 0\n0 4 0\n8 oops 2", badTile(3, 2, "oops")},
	{"thousands that are no tile", "3k 0\n0 4", badTile(1, 1, "3k")},
	{"scientific that is no tile", "2e3 0\n0 4", badTile(1, 1, "2e3")},
	{"a last row that is cut off", "2 0\n0 4\n8", ragged(3, 1, 2)},
	{"invalid UTF-8", "2,\xff/0,4", badTile(1, 2, "\ufffd")},

	{"long cell", "0," + strings.Repeat("é3", 13), badTile(1, 2, strings.Repeat("é3", 11)+"é…")},
	{"a word for a cell", "2,0,0/0,4,oops", badTile(2, 3, "oops")},
	{"a slip in the first row", "2 oops oops 0\n" + lowerRows, badTile(1, 2, "oops")},
	{"a slip in a row of two", "2 oops\n0 0\n0 4", badTile(1, 2, "oops")},
	{"a slip before a comma", "oops,2/0,0/0,4", badTile(1, 1, "oops")},
	{"marks on the first column", "->2 0 0\n->0 4 0\n->0 0 8", badTile(1, 1, "->2")},
	{"a word joined to the first column", "row4 0 0\nrow0 8 0\nrow2 0 2", badTile(1, 1, "row4")},
	{"a log's prefix joined to the first column", "INFO.4 0 0\nINFO.0 8 0", badTile(1, 1, "INFO.4")},
	{"a box beside the rows that holds tiles", "2 0  +-------+\n0 4  | Best  |\n0 0  | 2 4 8 |", badTile(1, 3, "+-------+")},
	{"marks on the last column", "2 0 0~\n0 4 0~\n0 0 8~", badTile(1, 3, "0~")},
	{"a slip among colons", "2:oops:0\n0:4:0\n0:0:8", badTile(1, 2, "oops")},
	{"a row without spaces", "2000\n" + lowerRows, badTile(1, 1, "2000")},
	{"a row of unknown marks", "? ? ? ?\n" + lowerRows, badTile(1, 1, "?")},
	{"a column of unknown marks", "2 0 ?\n0 4 ?\n8 2 ?", badTile(1, 3, "?")},
	{"exponents that look like labels", "0 1 2 3\n" + lowerRows, badTile(1, 2, "1")},

	{"a short row beside a score", "2 . .   Score: 12\n" + lowerRows, ragged(2, 4, 3)},
	{"cell outside a row", "[[2,0],8,[0,4]]", ragged(2, 1, 2)},
	{"two boards", "2 0\n0 4\n\n2 0\n4 0", uneven(3)},
	{"two boards with titles", "Before\n2 0\n0 4\nAfter\n2 0\n4 0", uneven(3)},
	{"two boards side by side", "2 0 -> 0 2\n0 4 -> 0 4", uneven(3)},
	{"two lists of rows", `{"old":[[2,0],[0,4]],"new":[[0,2],[0,4]]}`, uneven(3)},
	{"two boards with a gap", "2 0 0    0 0 2\n0 4 0    0 0 4\n0 0 0    0 0 0", uneven(1)},
	{"two tables side by side", "|2| | | |2| | |\n| |4| | | |4| |\n| | |8| | | |8|", blankEdge(1, 4)},
	{"dashes between cells", "2 - 4 - 8\n4 - 8 - 2\n8 - 2 - 4", blankEdge(1, 2)},
	{"a bar after each cell", " 2|  |  |\n  | 4|  |\n  |  | 8|", blankEdge(1, 4)},
	{"a bare score in a spreadsheet", "2\t0\t0\t128\n0\t0\t0\t\n0\t4\t0\t", blankEdge(1, 4)},
	{"a blank row beside unknown marks", "| | | | o_o\n|2| | |\n| |4| |", badTile(1, 5, "o_o")},
	{"decimal commas", "2,0;0,0\n0,0;4,0", uneven(3)},
	{"blank space for cells", "2       4\n    8       2", uneven(2)},
	{"blank lines in a table", "|2| | |\n| | | |\n| |4| |\n| | | |\n| | |8|", blankEdge(2, 1)},
	{"a blank line in a frame", "|         |\n| 2 4 8 2 |\n| 4 8 2 4 |", ragged(2, 4, 3)},
	{"a square with closing tabs", "2\t\t\t\t\n\t\t\t\t\n\t4\t\t\t\n\t\t\t2\t", blankEdge(1, 5)},
	{"tiles as objects", "[[{value:2},{value:4}],[null,null],[null,null]]", badFormat("[[{value:2},{value:4}],…")},
	{"bullets or empty cells", "- 2 0\n- 0 4", blankEdge(1, 1)},
	{"empty list", "[[2,0],[],[0,4]]", badFormat("[[2,0],[],[0,4]]")},
	{"nothing between slashes", "2,0//0,4", badFormat("2,0//0,4")},
	{"two codes", "1000000002000001 2000000002000001", badTile(1, 1, "1000000002000001")},
	{"a score as long as a code", "Score: 12345678", badFormat("Score: 12345678")},
	{"a code of another size", "a.bc/10000002/4x4", badFormat("a.bc/10000002/4x4")},
	{"short row", "2,0,0/0,4", ragged(2, 2, 3)},
	{"long row", "2 0\n0 4\n2 2 2", ragged(3, 3, 2)},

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
