package main

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

const thisSystem = runtime.GOOS + "/" + runtime.GOARCH

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func run(t *testing.T, folder string, command ...string) string {
	t.Helper()
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir = folder
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", command, err, out)
	}
	return strings.TrimSpace(string(out))
}

// repository returns one with the tag v1.2.3, whose program is far quicker to build than the real one.
func repository(t *testing.T) string {
	if _, err := exec.LookPath("git"); err != nil && os.Getenv("CI") != "true" {
		t.Skip("git is not installed")
	}
	// In a hook, git's own variables would lead to the real repository.
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "GIT_") {
			t.Setenv(name, "")
			check(t, os.Unsetenv(name))
		}
	}
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	root := t.TempDir()
	for name, content := range map[string]string{
		"go.mod":    "module live2048\n\ngo 1.26.0\n",
		"main.go":   "package main\n\nvar version string\n\nfunc main() { println(version) }\n",
		"README.md": "Read me.",
	} {
		check(t, os.WriteFile(filepath.Join(root, name), []byte(content), 0o600))
	}
	run(t, root, "git", "init")
	run(t, root, "git", "add", ".")
	run(t, root, "git", "-c", "user.name=Ada", "-c", "user.email=ada@example.com", "commit", "-m", "Begin")
	run(t, root, "git", "tag", "v1.2.3")
	return root
}

func TestAReleaseHasItsVersionAndItsChecksum(t *testing.T) {
	if testing.Short() || runtime.GOOS == "windows" {
		t.Skip("it builds a program, and unpacks it with tar")
	}
	root := repository(t)
	wantRelease := func(o options, out, version string) (sums string) {
		t.Helper()
		check(t, release(root, o, io.Discard))
		name := "live2048_" + version + "_" + runtime.GOOS + "_" + runtime.GOARCH
		archive, err := os.ReadFile(filepath.Join(out, name+".tar.gz"))
		check(t, err)
		if sums = run(t, out, "cat", "live2048_"+version+"_checksums.txt"); sums != fmt.Sprintf("%x  %s.tar.gz", sha256.Sum256(archive), name) {
			t.Errorf("wrong checksums: %s", sums)
		}
		run(t, out, "tar", "-xzf", name+".tar.gz")
		if printed := run(t, out, filepath.Join(out, name, "live2048")); printed != version {
			t.Errorf("the version is %q, want %q", printed, version)
		}
		return sums
	}

	named := t.TempDir()
	first := wantRelease(options{targets: thisSystem}, filepath.Join(root, ".release"), "v1.2.3")
	if again := wantRelease(options{targets: thisSystem, out: named}, named, "v1.2.3"); again != first {
		t.Errorf("one commit gives %s and %s", first, again)
	}
	check(t, os.WriteFile(filepath.Join(root, "README.md"), nil, 0o600))
	wantRelease(options{targets: thisSystem, out: named, dirty: true}, named, "v1.2.3-dirty")
}

func TestARefusedReleaseWritesNothing(t *testing.T) {
	root := repository(t)
	check(t, os.WriteFile(filepath.Join(root, "extra.go"), []byte("package main\n"), 0o600))
	for targets, cause := range map[string]string{"linux/amd64": "not committed", "linux/amd64,plan9": `no target "plan9"`} {
		if err := release(root, options{targets: targets}, io.Discard); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("for %s got %v, want %q", targets, err, cause)
		}
	}
	if _, err := os.Stat(filepath.Join(root, ".release")); err == nil {
		t.Error("the folder was made")
	}
}

func TestWindowsGetsAZip(t *testing.T) {
	src, err := readSource(repository(t))
	check(t, err)
	name, archive, err := pack(src, "windows", "arm64", []byte("MZ"))
	check(t, err)
	files, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	check(t, err)
	for file, want := range map[string]string{"live2048.exe": "MZ", "README.md": "Read me."} {
		if got, err := fs.ReadFile(files, strings.TrimSuffix(name, ".zip")+"/"+file); string(got) != want {
			t.Errorf("%s in %s holds %q: %v", file, name, got, err)
		}
	}
}
