package templates

import (
	"fmt"
	"strings"
	"time"
)

// A chart is a line over a grid of chartWidth by chartHeight, stretched to its box.
type chart struct {
	about       string // says in words what the picture shows
	values      []float64
	across      []float64 // where each value stands, from 0 to 1; with nil they are evenly spaced
	top         float64   // the value at the upper edge; the lower is 0
	topLabel    string
	left, right string
	from, until time.Time // if set, their dates stand in place of left and right
	dots, rings []int     // the indexes of the values that get one
}

const chartWidth, chartHeight = 1000, 300

func (c chart) at(i int) string {
	x := chartWidth * float64(i) / float64(max(len(c.values)-1, 1))
	if c.across != nil {
		x = chartWidth * c.across[i]
	}
	return fmt.Sprintf("%.0f %.0f", x, chartHeight*(1-c.values[i]/max(c.top, 1e-9)))
}

func (c chart) line() string {
	points := make([]string, len(c.values))
	for i := range points {
		points[i] = c.at(i)
	}
	return "M" + strings.Join(points, "L")
}

func (c chart) area() string { return fmt.Sprintf("%sV%dH0z", c.line(), chartHeight) }

// dotPath returns strokes of no length, which stay round however the chart is stretched.
func (c chart) dotPath(indexes []int) string {
	var path strings.Builder
	for _, i := range indexes {
		path.WriteString("M" + c.at(i) + "h.01")
	}
	return path.String()
}
