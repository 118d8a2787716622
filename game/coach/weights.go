package coach

import (
	"embed"
	"sync"

	"live2048/game/coach/internal/ntuple"
)

//go:embed weights
var weights embed.FS

// load panics if a file is broken: it is part of the program.
func load[T any](name string, decode func([]byte) (T, error)) T {
	file, err := weights.ReadFile("weights/" + name)
	var value T
	if err == nil {
		value, err = decode(file)
	}
	if err != nil {
		panic("coach: built with a broken " + name + ": " + err.Error())
	}
	return value
}

var networks = func() map[string]func() *ntuple.Network {
	all := map[string]func() *ntuple.Network{}
	for name, shape := range ntuple.Shapes {
		all[name] = sync.OnceValue(func() *ntuple.Network {
			return load(name+".weights", func(file []byte) (*ntuple.Network, error) { return ntuple.Decode(shape, file) })
		})
	}
	return all
}()

// network returns one that all coaches share, and loads it if need be.
func network(name string) *ntuple.Network { return networks[name]() }
