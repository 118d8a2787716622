package main

import (
	"bytes"
	"testing"

	"live2048/static"
)

func TestWhatIsServedIsMadeOfTheSources(t *testing.T) {
	files, err := bundle("..")
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range files {
		if !bytes.Equal(static.Files()[name], want) {
			t.Errorf(`built/%s is out of date: run "go generate ./static"`, name)
		}
	}
}
