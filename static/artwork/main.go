// Artwork draws the font of numerals. It runs in the folder static, by
// "go generate ./static".
package main

import (
	"log"
	"os"
)

func main() {
	if err := os.WriteFile("fonts/figures.ttf", encodeFont(figures), 0o600); err != nil {
		log.Fatal(err)
	}
}
