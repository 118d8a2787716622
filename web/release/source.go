package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// A source is the state of the repository.
type source struct {
	root, version string
	dirty         bool
	committed     time.Time
	manual        []file // what goes with the binary
}

func readSource(folder string) (src source, err error) {
	git := func(args ...string) string {
		if err != nil {
			return ""
		}
		cmd := exec.Command("git", args...) //nolint:gosec // the arguments are this function's own
		cmd.Dir = folder
		var out []byte
		out, err = cmd.Output()
		return strings.TrimSpace(string(out))
	}
	src.root = git("rev-parse", "--show-toplevel")
	folder = src.root
	src.version = git("describe", "--tags", "--always", "--match=v[0-9]*", "--abbrev=12")
	src.dirty = git("status", "--porcelain", "--untracked-files=normal") != ""
	date := git("log", "-1", "--no-show-signature", "--format=%cI")
	listed := git("ls-files", "-z", "--stage", "README.md", "game/docs", "web/docs", "web/deploy")
	if err != nil {
		if failed, ok := errors.AsType[*exec.ExitError](err); ok {
			err = errors.New(strings.Join(strings.Fields(string(failed.Stderr)), " "))
		}
		return src, fmt.Errorf("cannot ask git for the version (%w): run this in a clone of the repository", err)
	}
	if src.dirty {
		src.version += "-dirty"
	}
	for line := range strings.SplitSeq(strings.TrimSuffix(listed, "\x00"), "\x00") {
		about, name, _ := strings.Cut(line, "\t")
		content, err := os.ReadFile(filepath.Join(src.root, name))
		if err != nil {
			return src, fmt.Errorf("cannot read the manual (%w): bring the file back, or remove it with git rm", err)
		}
		src.manual = append(src.manual, file{name, content, strings.HasPrefix(about, "100755")})
	}
	src.committed, err = time.Parse(time.RFC3339, date)
	return src, err
}
