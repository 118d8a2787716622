// Package about holds the About page, and the page that shows without a connection.
package about
