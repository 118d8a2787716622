package terminal

import "strings"

// font has the digits side by side, each three dots wide and followed by a space.
var font = [...]string{
	"###  #  ### ### # # ### ### ### ### ### ",
	"# # ##    #   # # # #   #     # # # # # ",
	"# #  #  ###  ## ### ### ###   # ### ### ",
	"# #  #  #     #   #   # # #   # # #   # ",
	"### ### ### ###   # ### ###   # ### ### ",
}

// largeFigures draws a number in half blocks, as large as a width allows. It
// reports false if the number does not fit.
func largeFigures(digits string, width int) (rows []string, ok bool) {
	const dots, maxScale = 3, 2
	if digits == "" || strings.Trim(digits, "0123456789") != "" {
		return nil, false
	}
	scale := min(maxScale, ((width+1)/len(digits)-1)/dots)
	if scale < 1 {
		return nil, false
	}
	advance := dots*scale + 1
	dot := func(x, y int) int {
		column := int(digits[x/advance]-'0')*(dots+1) + x%advance/scale
		if y/scale < len(font) && font[y/scale][column] == '#' {
			return 1
		}
		return 0
	}
	blocks := []rune(" ▀▄█")
	for y := 0; y < len(font)*scale; y += 2 {
		row := make([]rune, len(digits)*advance-1)
		for x := range row {
			row[x] = blocks[dot(x, y)+2*dot(x, y+1)]
		}
		rows = append(rows, string(row))
	}
	return rows, true
}
