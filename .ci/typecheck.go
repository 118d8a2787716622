// Command typecheck checks the module and all that it imports for the systems that are named, as
// GOOS/GOARCH. That finds what a build for them would, short of linking, in a fraction of the time.
package main

import (
	"fmt"
	"os"
	"strings"

	"golang.org/x/tools/go/packages"
)

func main() {
	for _, system := range os.Args[1:] {
		fmt.Println(system)
		goos, goarch, _ := strings.Cut(system, "/")
		loaded, err := packages.Load(&packages.Config{
			// With these, everything is checked from its source, and nothing is compiled.
			Mode: packages.NeedImports | packages.NeedDeps | packages.NeedSyntax | packages.NeedTypes,
			Env:  append(os.Environ(), "GOOS="+goos, "GOARCH="+goarch),
		}, "./...")
		if err != nil || len(loaded) == 0 {
			fmt.Fprintln(os.Stderr, "no package was loaded:", err)
			os.Exit(1)
		}
		if packages.PrintErrors(loaded) > 0 {
			os.Exit(1)
		}
	}
}
