// Package training is the lessons, and retries of mistakes.
package training
