package static

import (
	"encoding/hex"
	"fmt"
	"math"
	"os"
	"regexp"
	"testing"
)

// lastPower is that of the largest tile with a colour of its own.
const lastPower = 27

// linearRGB holds amounts of light, from 0 to 1.
type linearRGB [3]float64

type matrix [3][3]float64

// visions holds the simulations of Machado, Oliveira and Fernandes (2009), at full severity.
var visions = map[string]matrix{
	"full colour vision": {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
	"protanopia":         {{0.152286, 1.052583, -0.204868}, {0.114503, 0.786281, 0.099216}, {-0.003882, -0.048116, 1.051998}},
	"deuteranopia":       {{0.367322, 0.860646, -0.227968}, {0.280085, 0.672501, 0.047413}, {-0.011820, 0.042940, 0.968881}},
	"tritanopia":         {{1.255528, -0.076749, -0.178779}, {-0.078411, 0.930809, 0.147602}, {0.004733, 0.691367, 0.303900}},
}

// lastWarmPower is the same for the warm palette.
const lastWarmPower = 14

func TestTheWarmPaletteGetsDarkerWithEachTile(t *testing.T) {
	for power := 1; power < lastWarmPower; power++ {
		if step := tileColour(t, "warm", power, "face").lab()[0] - tileColour(t, "warm", power+1, "face").lab()[0]; step < 4 {
			t.Errorf("%d is %.1f darker than %d, want at least 4", 2<<power, step, 1<<power)
		}
	}
}

func TestFiguresContrastWithTheirFace(t *testing.T) {
	for sheet, last := range map[string]int{"palette": lastPower, "warm": lastWarmPower} {
		for power := 1; power <= last; power++ {
			face, figure := tileColour(t, sheet, power, "face").luminance(), tileColour(t, sheet, power, "figure").luminance()
			if ratio := (max(face, figure) + 0.05) / (min(face, figure) + 0.05); ratio < 4.5 {
				t.Errorf("%s: %d has a contrast of %.2f, want at least 4.5", sheet, 1<<power, ratio)
			}
		}
	}
}

// Differences are in CIELAB, where about 2 is just noticeable and black to white is 100.
func TestNearbyFacesDiffer(t *testing.T) {
	for _, want := range []struct {
		steps             int
		lightness, colour float64
	}{
		{steps: 1, lightness: 10, colour: 20},
		{steps: 2, colour: 15},
		{steps: 3, colour: 15},
	} {
		for power := 1; power+want.steps <= lastPower; power++ {
			low, high := tileColour(t, "palette", power, "face"), tileColour(t, "palette", power+want.steps, "face")
			for name, vision := range visions {
				a, b := low.through(vision).lab(), high.through(vision).lab()
				lightness := math.Abs(a[0] - b[0])
				colour := math.Hypot(lightness, math.Hypot(a[1]-b[1], a[2]-b[2]))
				if lightness < want.lightness || colour < want.colour {
					t.Errorf("with %s, %d and %d differ by %.1f in lightness and %.1f in all, want %v and %v",
						name, 1<<power, 1<<(power+want.steps), lightness, colour, want.lightness, want.colour)
				}
			}
		}
	}
}

func tileColour(t *testing.T, sheet string, power int, property string) linearRGB {
	t.Helper()
	rule := regexp.MustCompile(fmt.Sprintf(`\[data-v="%d"\] \{[^}]*--%s: #(\w{6});`, power, property))
	css, err := os.ReadFile("css/" + sheet + ".css")
	if err != nil {
		t.Fatal(err)
	}
	match := rule.FindSubmatch(css)
	if match == nil {
		t.Fatalf("%s.css gives %d no --%s as #rrggbb", sheet, 1<<power, property)
	}
	channels, err := hex.DecodeString(string(match[1]))
	if err != nil {
		t.Fatal(err)
	}
	var c linearRGB
	for i, channel := range channels {
		if v := float64(channel) / 255; v <= 0.04045 {
			c[i] = v / 12.92
		} else {
			c[i] = math.Pow((v+0.055)/1.055, 2.4)
		}
	}
	return c
}

func (c linearRGB) weighed(by [3]float64) float64 { return c[0]*by[0] + c[1]*by[1] + c[2]*by[2] }

func (c linearRGB) luminance() float64 { return c.weighed([3]float64{0.2126, 0.7152, 0.0722}) }

func (c linearRGB) through(vision matrix) linearRGB {
	var seen linearRGB
	for i, row := range vision {
		seen[i] = min(max(c.weighed(row), 0), 1)
	}
	return seen
}

func (c linearRGB) lab() [3]float64 {
	compress := func(v float64) float64 {
		if v < 0.008856 {
			return 7.787*v + 16.0/116
		}
		return math.Cbrt(v)
	}
	x := compress(c.weighed([3]float64{0.4124, 0.3576, 0.1805}) / 0.9505)
	y := compress(c.luminance())
	z := compress(c.weighed([3]float64{0.0193, 0.1192, 0.9505}) / 1.089)
	return [3]float64{116*y - 16, 500 * (x - y), 200 * (y - z)}
}
