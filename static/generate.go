package static

//go:generate go run ./artwork
