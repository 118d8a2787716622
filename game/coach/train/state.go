package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"live2048/game/coach/internal/ntuple"
)

// A state file is the weights and then their error sums, as little-endian float32s.

// load reads a state, or makes a fresh one that values every board at optimism.
func (l *learner) load(file string, optimism float32) error {
	each := optimism / float32(l.shape.Lookups(0, &l.places))
	l.weights, l.errors = ntuple.NewTable[float32](l.shape.Weights), ntuple.NewTable[errorSums](l.shape.Weights)
	for i := range l.weights {
		l.weights[i] = each
	}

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
	return errors.Join(binary.Read(r, binary.LittleEndian, l.weights), binary.Read(r, binary.LittleEndian, l.errors))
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

// prunedWeights returns the weights with 0 for those that coherent learning has
// hardly met: their errors add up to no more than limit. Their optimism would
// lure a search into positions that the network knows nothing of, and zeros take
// no room in the file.
func (l *learner) prunedWeights(limit float32) []float32 {
	weights := slices.Clone(l.weights)
	if !slices.ContainsFunc(l.errors, func(e errorSums) bool { return e.Absolute > 0 }) {
		return weights
	}
	for i, sums := range l.errors {
		if sums.Absolute <= limit {
			weights[i] = 0
		}
	}
	return weights
}
