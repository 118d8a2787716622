package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"slices"

	"live2048/game/coach/internal/ntuple"
)

// A state file is the weights and then their error sums, as little-endian float32s.

// load reads a state, or makes a fresh one if there is no such file.
func (l *learner) load(file string) error {
	l.weights, l.errors = ntuple.NewTable[float32](l.shape.Weights), ntuple.NewTable[errorSums](l.shape.Weights)
	data, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	if len(data) != binary.Size(l.weights)+binary.Size(l.errors) {
		return fmt.Errorf("%s is not the state of a network of this size", file)
	}
	r := bytes.NewReader(data)
	err = errors.Join(binary.Read(r, binary.LittleEndian, l.weights), binary.Read(r, binary.LittleEndian, l.errors))
	for i, e := range l.errors {
		if math.IsInf(float64(e.Absolute), 1) { // pruned by an earlier run
			l.errors[i] = errorSums{}
		}
	}
	return err
}

func (l *learner) save(file string) error {
	var data bytes.Buffer
	if err := errors.Join(binary.Write(&data, binary.LittleEndian, l.weights), binary.Write(&data, binary.LittleEndian, l.errors)); err != nil {
		return err
	}
	if err := os.WriteFile(file+".new", data.Bytes(), 0o600); err != nil {
		return err
	}
	return os.Rename(file+".new", file)
}

// prune keeps the weights whose errors add up to most. The others were rarely met. It sets them to 0, and
// gives them errors without bound, so that coherent learning leaves them there and the rest make up for them.
func (l *learner) prune(keep int) {
	var sums []float32
	for i, e := range l.errors {
		if l.weights[i] != 0 {
			sums = append(sums, e.Absolute)
		}
	}
	if len(sums) <= keep {
		return
	}
	slices.Sort(sums)
	least := sums[len(sums)-keep]
	for i, e := range l.errors {
		if e.Absolute < least {
			l.weights[i], l.errors[i] = 0, errorSums{Absolute: float32(math.Inf(1))}
		}
	}
}
