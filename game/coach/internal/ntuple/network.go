package ntuple

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"

	"live2048/game/internal/packed"
)

// A Network is a shape with trained weights. It is safe for concurrent use.
type Network struct {
	Shape
	step    float32 // what one unit of a weight stands for
	weights []int16
}

// Round makes a network whose weights are whole numbers of a step.
func Round(shape Shape, weights []float32, step float32) *Network {
	n := &Network{Shape: shape, step: step, weights: NewTable[int16](len(weights))}
	for i, w := range weights {
		n.weights[i] = int16(max(math.MinInt16, min(math.Round(float64(w/step)), math.MaxInt16)))
	}
	return n
}

// Value returns the sum of b's weights. It overwrites scratch.
func (n *Network) Value(b packed.Board, scratch *Places) float32 {
	var sum int32
	for _, place := range scratch[:n.Lookups(b, scratch)] {
		sum += int32(n.weights[place])
	}
	return float32(sum) * n.step
}

// Encode returns the network as a file: the step as a little-endian float32,
// then two deflated planes with the low and the high bytes of the weights.
// Apart they compress better.
func (n *Network) Encode() ([]byte, error) {
	out := bytes.NewBuffer(binary.LittleEndian.AppendUint32(nil, math.Float32bits(n.step)))
	deflate, err := flate.NewWriter(out, flate.BestCompression)
	if err != nil {
		return nil, err
	}
	planes := make([]byte, 2*len(n.weights))
	for i, w := range n.weights {
		planes[i], planes[len(n.weights)+i] = byte(w), byte(w>>8)
	}
	_, err = deflate.Write(planes)
	err = errors.Join(err, deflate.Close())
	return out.Bytes(), err
}

// Decode reads what Encode has returned for a network of the same shape.
func Decode(shape Shape, file []byte) (*Network, error) {
	if len(file) < 4 {
		return nil, errors.New("the weights are cut short")
	}
	n := &Network{Shape: shape, step: math.Float32frombits(binary.LittleEndian.Uint32(file)), weights: NewTable[int16](shape.Weights)}
	inflate, plane := flate.NewReader(bytes.NewReader(file[4:])), make([]byte, shape.Weights)
	for _, shift := range []int{0, 8} {
		if _, err := io.ReadFull(inflate, plane); err != nil {
			return nil, fmt.Errorf("reading the weights: %w", err)
		}
		for i, b := range plane {
			n.weights[i] |= int16(b) << shift
		}
	}
	return n, nil
}
