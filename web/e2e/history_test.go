package e2e

import (
	"testing"

	"github.com/chromedp/cdproto/emulation"
)

func TestTheHistorysChartHasTheDatesOfItsList(t *testing.T) {
	t.Parallel()
	p := play(t, startServer(t).url, withStillness())
	p.lose()
	p.lose()
	// These zones are 26 hours apart, so at any time one of them has another date than UTC.
	for _, zone := range []string{"Etc/GMT-14", "Etc/GMT+12"} {
		p.do(devtools(emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: zone}))
		p.visitPath("/history")
		waitFor(p, element(".entry time")+".textContent.startsWith("+element(".chart time:last-child")+".textContent)", true)
	}
}
