package ui

import (
	"fmt"
	"strings"
	"time"
)

// A Chart is a line over a grid of chartWidth by chartHeight, stretched to its box.
type Chart struct {
	About       string // says in words what the picture shows
	Values      []float64
	Across      []float64 // where each value stands, from 0 to 1; with nil they are evenly spaced
	Top         float64   // the value at the upper edge; the lower is 0
	TopLabel    string
	Left, Right string
	From, Until time.Time // if set, their dates stand in place of left and right
	Dots, Rings []int     // the indexes of the values that get one
	Bands       [][2]int  // stretches to shade, from one index to another
}

const chartWidth, chartHeight = 1000, 300

func (c Chart) x(i int) float64 {
	if c.Across != nil {
		return chartWidth * c.Across[i]
	}
	return chartWidth * float64(i) / float64(max(len(c.Values)-1, 1))
}

func (c Chart) at(i int) string {
	return fmt.Sprintf("%.0f %.0f", c.x(i), chartHeight*(1-c.Values[i]/max(c.Top, 1e-9)))
}

func (c Chart) line() string {
	points := make([]string, len(c.Values))
	for i := range points {
		points[i] = c.at(i)
	}
	return "M" + strings.Join(points, "L")
}

func (c Chart) area() string { return fmt.Sprintf("%sV%dH0z", c.line(), chartHeight) }

func (c Chart) bands() string {
	var path strings.Builder
	for _, band := range c.Bands {
		fmt.Fprintf(&path, "M%.1f 0H%.1fV%dH%.1fz", c.x(band[0]), c.x(band[1]), chartHeight, c.x(band[0]))
	}
	return path.String()
}

// dotPath returns strokes of no length, which stay round however the chart is stretched.
func (c Chart) dotPath(indexes []int) string {
	var path strings.Builder
	for _, i := range indexes {
		path.WriteString("M" + c.at(i) + "h.01")
	}
	return path.String()
}
