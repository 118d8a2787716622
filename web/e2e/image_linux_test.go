package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// buildImage follows the Containerfile without a container engine. It returns the image's files and its last stage.
func buildImage(t *testing.T, version string) (root, stage string) {
	t.Helper()
	out, root := t.TempDir(), t.TempDir()
	building, stage, _ := strings.Cut(deployed(t, "Containerfile", "/out/", out+"/"), "FROM scratch")
	inModule := func(script string) string {
		cmd := exec.Command("sh", "-c", script)
		cmd.Dir, cmd.Env = moduleRoot, append(os.Environ(), "VERSION="+version)
		return outputOf(t, cmd)
	}
	copied := strings.Fields(strings.Join(linesAfter(building, "COPY "), " "))
	sources := `go list -deps -f '{{if and .Module .Module.Main}}{{range .GoFiles}}{{$.ImportPath}}/{{.}}{{"\n"}}{{end}}{{end}}' .`
	for _, file := range linesAfter(inModule(sources), "live2048/") {
		if top, _, _ := strings.Cut(file, "/"); !slices.Contains(copied, top) {
			t.Errorf("%s is not copied into the build", file)
		}
	}
	steps := linesAfter(building, "RUN ")
	inModule(steps[len(steps)-1]) // those before it only fetch

	for _, line := range linesAfter(stage, "COPY --from=build ") {
		words := strings.Fields(line)
		from, to := words[len(words)-2], filepath.Join(root, words[len(words)-1])
		if !strings.HasPrefix(from, out) {
			continue // it is the base image's
		}
		outputOf(t, exec.Command("cp", "-R", from, to))
		must(t, os.Chmod(to, 0o755))
		if owner, ok := strings.CutPrefix(words[0], "--chown="); ok && os.Geteuid() == 0 {
			outputOf(t, exec.Command("chown", owner, to))
		}
	}
	must(t, os.Chmod(root, 0o755))
	return root, stage
}

func TestImageServesAsANonRootUser(t *testing.T) {
	occasional(t)
	root, stage := buildImage(t, "v1.2.3")
	var entry []string
	must(t, json.Unmarshal([]byte(linesAfter(stage, "ENTRYPOINT ")[0]), &entry))
	var user syscall.Credential
	if _, err := fmt.Sscanf(linesAfter(stage, "USER ")[0], "%d:%d", &user.Uid, &user.Gid); err != nil || user.Uid == 0 {
		t.Fatalf("the user is %d: %v", user.Uid, err)
	}
	run := func(args ...string) *exec.Cmd {
		cmd := exec.Command(entry[0], append(entry[1:], args...)...)
		env := linesAfter(stage, "ENV ")[0] + " LIVE2048_ADDR=127.0.0.1:0"
		if os.Geteuid() == 0 { // then it sees nothing but the image
			cmd.Dir, cmd.SysProcAttr = "/", &syscall.SysProcAttr{Chroot: root, Credential: &user}
		} else {
			cmd.Path, env = root+cmd.Path, strings.ReplaceAll(env, "=/", "="+root+"/")
		}
		cmd.Env = strings.Fields(env)
		return cmd
	}

	expectWords(t, "the version", outputOf(t, run("version")), "live2048 v1.2.3 ")
	s := &server{process: launch(t, run())}
	s.url = s.announcedURL()
	expectWords(t, "standard output", s.stdout.String(), linesAfter(stage, "VOLUME ")[0]+"/games.db")
	player, _ := s.playingBot()
	player.dial("/ws").play(3)
	s.terminate()
	expectWords(t, "the help", outputOf(t, run("--help")), "0.0.0.0:2048")

	a := startAuthority(t, time.Hour)
	outputOf(t, exec.Command("install", "-m", "644", a.rootFile, root+"/root.pem"))
	if os.Geteuid() == 0 {
		a.rootFile = "/root.pem"
	}
	public := run()
	public.Env = append(public.Env, a.settings()...)
	a.expectSecureGame(t, launch(t, public).asServer())

	if start, _ := os.ReadFile("/proc/sys/net/ipv4/ip_unprivileged_port_start"); string(start) == "1024\n" {
		expectRefusal(t, run("--addr", "127.0.0.1:443"), "permission denied", "setcap")
	}
}
