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
	const advance, maxScale = 4, 2
	dots := len(digits)*advance - 1
	if digits == "" || dots > width || strings.Trim(digits, "0123456789") != "" {
		return nil, false
	}
	scale := min(maxScale, width/dots)
	dot := func(x, y int) int {
		x, y = x/scale, y/scale
		if y < len(font) && font[y][int(digits[x/advance]-'0')*advance+x%advance] == '#' {
			return 1
		}
		return 0
	}
	blocks := []rune(" ▀▄█")
	for y := 0; y < len(font)*scale; y += 2 {
		row := make([]rune, dots*scale)
		for x := range row {
			row[x] = blocks[dot(x, y)+2*dot(x, y+1)]
		}
		rows = append(rows, string(row))
	}
	return rows, true
}
