package e2e

import (
	"bytes"
	"database/sql"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	_ "modernc.org/sqlite" // registers the driver
)

// expectRefusal runs cmd, which must fail with one line on standard error that holds each of words.
func expectRefusal(t *testing.T, cmd *exec.Cmd, words ...string) {
	t.Helper()
	p := launch(t, cmd)
	if code := p.wait(); code <= 0 {
		t.Errorf("exit code = %d, want a failure", code)
	}
	if out := p.stdout.String(); out != "" {
		t.Errorf("standard output = %q, want nothing", out)
	}
	line, rest, ended := strings.Cut(p.stderr.String(), "\n")
	if !ended || rest != "" {
		t.Error("standard error is not exactly one line")
	}
	expectWords(t, "the message", line, words...)
}

func expectWords(t *testing.T, what, text string, words ...string) {
	t.Helper()
	for _, word := range words {
		if !strings.Contains(text, word) {
			t.Errorf("%s lacks %q: %s", what, word, text)
		}
	}
}

func TestBusyPortIsRefused(t *testing.T) {
	t.Parallel()
	addr := startServer(t).addr()
	db := filepath.Join(t.TempDir(), "games.db")

	expectRefusal(t, command(t, "--addr", addr, "--db", db), "cannot listen on "+addr, "--addr")
	if _, err := os.Stat(db); err == nil {
		t.Error("the refused start left a database behind")
	}
}

func TestFileInPlaceOfTheFolderIsRefused(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "notes")
	must(t, os.WriteFile(file, nil, 0o600))
	db := filepath.Join(file, "games.db")

	expectRefusal(t, command(t, "--addr", "127.0.0.1:0", "--db", db), "cannot write to "+db, "--db")
}

func TestUnusableFileIsRefusedAndUntouched(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		name, cause string
		create      func(t *testing.T, path string)
	}{
		{"text", "not a live2048 database", func(t *testing.T, path string) {
			must(t, os.WriteFile(path, []byte("eggs, flour, milk\n"), 0o600))
		}},
		{"another program's database", "not a live2048 database", func(t *testing.T, path string) {
			execSQL(t, path, `CREATE TABLE recipes (name TEXT); INSERT INTO recipes VALUES ('pancakes')`)
		}},
		{"newer version", "newer live2048", func(t *testing.T, path string) {
			s := &server{db: path}
			s.serve(t, "127.0.0.1:0")
			s.terminate()
			execSQL(t, path, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, 1)`)
		}},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			db := filepath.Join(t.TempDir(), "games.db")
			test.create(t, db)
			before, err := os.ReadFile(db)
			must(t, err)

			expectRefusal(t, command(t, "--addr", "127.0.0.1:0", "--db", db), db, test.cause, "--db")
			after, err := os.ReadFile(db)
			must(t, err)
			if !bytes.Equal(before, after) {
				t.Error("the refused file has changed")
			}
		})
	}
}

func execSQL(t *testing.T, path, statements string) {
	t.Helper()
	db, err := sql.Open("sqlite", path)
	must(t, err)
	defer db.Close()
	_, err = db.Exec(statements)
	must(t, err)
}

func TestBadSettingIsRefused(t *testing.T) {
	t.Parallel()
	for variable, flag := range map[string]string{
		"LIVE2048_RULES": "--rules", "LIVE2048_PUBLIC_URL": "--public-url", "LIVE2048_UNLIMITED": "--unlimited",
	} {
		t.Run(variable, func(t *testing.T) {
			t.Parallel()
			cmd := command(t, "--addr", "127.0.0.1:0")
			cmd.Env = append(cmd.Env, variable+"=perhaps")
			expectRefusal(t, cmd, flag, "perhaps")
		})
	}
}

func TestFirstStartSaysWhereTheGamesAre(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	cmd := command(t, "--addr", "127.0.0.1:0")
	cmd.Env = append(cmd.Env, "XDG_DATA_HOME="+data)
	p := launch(t, cmd)

	expectWords(t, "the first page", get(t, p.announcedURL()), `data-size="4x4"`, "Standard 4×4")
	db := filepath.Join(data, "live2048", "games.db")
	expectWords(t, "standard output", p.stdout.String(), db)
	_, err := os.Stat(db)
	must(t, err)
}

func TestVariablesSetFlags(t *testing.T) {
	t.Parallel()
	for rules, args := range map[string][]string{"Roomy": nil, "Original": {"serve", "--rules", "original"}} {
		t.Run(rules, func(t *testing.T) {
			t.Parallel()
			db := filepath.Join(t.TempDir(), "elsewhere.db")
			cmd := command(t, args...)
			cmd.Env = append(cmd.Env, "LIVE2048_ADDR=127.0.0.1:0", "LIVE2048_DB="+db, "LIVE2048_RULES=roomy",
				"LIVE2048_PUBLIC_URL=https://2048.example", "LIVE2048_UNLIMITED=true")
			url := launch(t, cmd).announcedURL()

			if strings.HasSuffix(url, ":2048") {
				t.Errorf("serving at %s, want a free port", url)
			}
			expectWords(t, "the first page", get(t, url), rules+" 4×4", `href="https://2048.example/watch/`)
			_, err := os.Stat(db)
			must(t, err)
		})
	}
}

func get(t *testing.T, url string) string {
	t.Helper()
	response, err := (&http.Client{Timeout: patience}).Get(url)
	must(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	must(t, err)
	return string(body)
}
