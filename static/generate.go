package static

//go:generate go run ./artwork

//go:generate go run ./bundle
