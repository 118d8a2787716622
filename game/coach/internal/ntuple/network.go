package ntuple

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"

	"live2048/game/internal/packed"
)

// pageSize is the number of weights that are stored or left out together.
const pageSize = 64

// A Network is a shape with trained weights. It is safe for concurrent use.
type Network struct {
	Shape
	step float32 // what one unit of a weight stands for
	// Most weights are 0. So pages holds where each page starts in weights, and all pages of zeros share the first.
	pages   []uint32
	weights []int16
}

// Value returns the sum of b's weights. It overwrites scratch.
func (n *Network) Value(b packed.Board, scratch *Places) float32 {
	var sum int32
	pages, weights := n.pages, n.weights
	for _, place := range scratch[:n.Lookups(b, scratch)] {
		sum += int32(weights[pages[place/pageSize]+place%pageSize])
	}
	return float32(sum) * n.step
}

// A header starts a file, which is deflated as a whole. It lists only the weights that are not 0: first the distance
// of each from the one before, and then each one's number of steps. Both are varints, and apart they compress better.
type header struct {
	Step          float32
	DistanceBytes uint32
}

// Encode returns the file of some weights, each rounded to a whole number of steps.
func Encode(weights []float32, step float32) ([]byte, error) {
	var distances, values []byte
	last := 0
	for place, w := range weights {
		if steps := int64(max(math.MinInt16, min(math.Round(float64(w/step)), math.MaxInt16))); steps != 0 {
			distances, values, last = binary.AppendUvarint(distances, uint64(place-last)), binary.AppendVarint(values, steps), place
		}
	}
	var file bytes.Buffer
	deflate, _ := flate.NewWriter(&file, flate.BestCompression) // the level is valid
	err := binary.Write(deflate, binary.LittleEndian, header{step, uint32(len(distances))})
	if err == nil {
		_, err = deflate.Write(append(distances, values...))
	}
	err = errors.Join(err, deflate.Close())
	return file.Bytes(), err
}

// Decode reads what Encode has returned for the weights of a shape.
func Decode(shape Shape, file []byte) (*Network, error) {
	var h header
	inflate := flate.NewReader(bytes.NewReader(file))
	err := binary.Read(inflate, binary.LittleEndian, &h)
	data, readErr := io.ReadAll(inflate)
	if err = errors.Join(err, readErr); err != nil {
		return nil, fmt.Errorf("reading the weights: %w", err)
	}
	if int64(h.DistanceBytes) > int64(len(data)) {
		return nil, errors.New("this is not a file of weights")
	}
	listed := listedIn(data[:h.DistanceBytes], data[h.DistanceBytes:])
	n, used := &Network{Shape: shape, step: h.Step, pages: NewTable[uint32]((shape.Weights + pageSize - 1) / pageSize)}, pageSize
	for place := range listed {
		if place >= shape.Weights {
			return nil, errors.New("the weights are of another shape")
		}
		if page := &n.pages[place/pageSize]; *page == 0 {
			*page, used = uint32(used), used+pageSize
		}
	}
	n.weights = NewTable[int16](used)
	for place, steps := range listed {
		n.weights[int(n.pages[place/pageSize])+place%pageSize] = steps
	}
	return n, nil
}

func listedIn(distances, values []byte) iter.Seq2[int, int16] {
	return func(yield func(place int, steps int16) bool) {
		for place, d, v := 0, distances, values; len(d) > 0; {
			distance, n := binary.Uvarint(d)
			steps, m := binary.Varint(v)
			if place, d, v = place+int(distance), d[n:], v[m:]; !yield(place, int16(steps)) {
				return
			}
		}
	}
}
