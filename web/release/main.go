// Command release builds an archive of live2048 for each system, and a file of their checksums.
//
//	go run ./web/release [-out FOLDER] [-targets linux/amd64,…] [-dirty]
package main

import (
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

var allTargets = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}

type options struct {
	out, targets string
	dirty        bool
}

func main() {
	var o options
	flag.StringVar(&o.out, "out", "", "the `folder` to write to (default .release in the repository)")
	flag.StringVar(&o.targets, "targets", strings.Join(allTargets, ","), "the `systems` to build for")
	flag.BoolVar(&o.dirty, "dirty", false, "build even with changes that are not committed, and end the version in -dirty")
	flag.Parse()
	err := fmt.Errorf("unexpected argument %q: name a folder with -out", flag.Arg(0))
	if flag.NArg() == 0 {
		err = release(".", o, os.Stdout)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

// release builds the repository that holds a folder, and prints the name of each file that it writes.
func release(folder string, o options, progress io.Writer) error {
	targets := strings.Split(o.targets, ",")
	for _, target := range targets {
		if !slices.Contains(allTargets, target) {
			return fmt.Errorf("there is no target %q: choose among %s", target, strings.Join(allTargets, ","))
		}
	}
	src, err := readSource(folder)
	if err != nil {
		return err
	}
	if src.dirty && !o.dirty {
		return errors.New("the tree has changes that are not committed: commit them, or pass -dirty for a build that is marked so")
	}
	if o.out == "" {
		o.out = filepath.Join(src.root, ".release")
	}
	if err := makeIgnored(o.out); err != nil {
		return err
	}
	write := func(name string, content []byte) error {
		path := filepath.Join(o.out, name)
		if err := os.WriteFile(path, content, 0o644); err != nil { //nolint:gosec // a release is public
			return err
		}
		_, err := fmt.Fprintln(progress, path)
		return err
	}
	var sums []byte
	for _, target := range targets {
		goos, goarch, _ := strings.Cut(target, "/")
		binary, err := build(src, goos, goarch)
		if err != nil {
			return err
		}
		name, archive, err := pack(src, goos, goarch, binary)
		if err != nil {
			return err
		}
		if err := write(name, archive); err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), name)
	}
	return write("live2048_"+src.version+"_checksums.txt", sums)
}

// makeIgnored makes a folder that git ignores, so that one release does not dirty the next. It leaves one that exists alone.
func makeIgnored(folder string) error {
	if _, err := os.Stat(folder); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := os.MkdirAll(folder, 0o750); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, ".gitignore"), []byte("*\n"), 0o600)
}

// build returns a binary that runs on any processor of its kind, and needs no C library.
func build(src source, goos, goarch string) ([]byte, error) {
	folder, err := os.MkdirTemp("", "live2048-release-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "live2048")
	cmd := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w -X main.version="+src.version, "-o", path, ".") //nolint:gosec // the version is the repository's own
	cmd.Dir, cmd.Stderr = src.root, os.Stderr
	cmd.Env = append(os.Environ(), "GOOS="+goos, "GOARCH="+goarch, "CGO_ENABLED=0", "GOAMD64=v1", "GOARM64=v8.0", "GOWORK=off")
	if err := cmd.Run(); err != nil {
		return nil, fmt.Errorf("cannot build for %s/%s (%w): mend what the compiler reports above", goos, goarch, err)
	}
	return os.ReadFile(path)
}
