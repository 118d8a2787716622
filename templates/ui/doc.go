// Package ui holds what pages are made of: the layout, forms, links, icons and numbers.
package ui
