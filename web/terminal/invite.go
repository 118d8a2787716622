package terminal

import (
	"fmt"
	"io"
	"strings"

	"charm.land/lipgloss/v2"
	qr "github.com/piglig/go-qr"
)

// Invite prints a server's address on the local network, with its QR code. An empty address means that there is none.
func Invite(out io.Writer, address string) {
	code, err := qr.EncodeText(address, qr.Low)
	if address == "" || err != nil {
		fmt.Fprintln(out, "This computer is on no network. Connect it, and Share will show the address for others")
		return
	}
	whiteOnBlack := lipgloss.NewStyle().Foreground(lipgloss.BrightWhite).Background(lipgloss.Black)
	_, _ = lipgloss.Fprintf(out, "\nOthers on this network can open %s\n\n%s\n", address, whiteOnBlack.Render(blocks(code))) // the server runs without it
}

var byDarkHalves = map[[2]bool]rune{{false, false}: '█', {false, true}: '▀', {true, false}: '▄', {true, true}: ' '}

// blocks draws the light squares of a code, two rows to a line, with the margin that scanners need.
func blocks(code *qr.QrCode) string {
	const margin = 4
	var lines []string
	for y := -margin; y < code.Size()+margin; y += 2 {
		var line strings.Builder
		for x := -margin; x < code.Size()+margin; x++ {
			line.WriteRune(byDarkHalves[[2]bool{code.Module(x, y), code.Module(x, y+1)}])
		}
		lines = append(lines, line.String())
	}
	return strings.Join(lines, "\n")
}
