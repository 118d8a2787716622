package games

import (
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"live2048/web/internal/request"
)

func TestTheNginxFileAllowsEveryTransferThatTheServerDoes(t *testing.T) {
	file, err := os.ReadFile("../../../deploy/nginx.conf")
	location := regexp.MustCompile(`location ~ (\S+) {([^}]*)}`).FindStringSubmatch(string(file))
	if err != nil || location == nil {
		t.Fatalf("the file has no location for transfers: %v", err)
	}
	for _, path := range []string{"/import", "/history/download", "/games/abc/record"} {
		if !regexp.MustCompile(location[1]).MatchString(path) {
			t.Errorf("%s is not among the transfers", path)
		}
	}
	setting := func(name string) string {
		_, rest, _ := strings.Cut(location[2], " "+name+" ")
		value, _, _ := strings.Cut(rest, ";")
		return value
	}
	if size := setting("client_max_body_size"); size != "0" {
		t.Errorf("an import may have %d bytes, and client_max_body_size is %q", maxImportBytes, size)
	}
	for name, least := range map[string]time.Duration{
		"client_body_timeout": request.TransferTime, "proxy_send_timeout": request.TransferTime, "send_timeout": request.TransferTime,
		"proxy_read_timeout": maxArchiveBytes / request.TransferBytes * request.TransferTime,
	} {
		if got, _ := time.ParseDuration(setting(name)); got < least {
			t.Errorf("%s is %v, and the server allows %v", name, got, least)
		}
	}
	if request.MaxFormBytes > 1<<20 {
		t.Error("a form may be larger than nginx allows by default")
	}
}
