// Package advice puts the coach's advice into words.
package advice
