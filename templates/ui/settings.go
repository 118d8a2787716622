package ui

import "github.com/a-h/templ"

// A Setting is one of a reader's choices. The html element has it as a data attribute.
type Setting struct {
	Name    string
	Choices []string // the default first
}

// IsSwitch reports whether the choices are off and on.
func (s Setting) IsSwitch() bool { return s.Choices[0] == "off" }

// Settings returns them all, besides the language.
func Settings() []Setting { return settings }

var (
	offOrOn  = []string{"off", "on"}
	settings = []Setting{
		{"theme", []string{"system", "light", "dark"}}, {"arrows", offOrOn},
		{"palette", []string{"vivid", "warm"}}, {"motion", []string{"normal", "fast", "off"}}, {"clock", offOrOn}, {"restart", offOrOn},
	}
)

func (p Page) settingAttributes() templ.Attributes {
	attributes := templ.Attributes{}
	for name, choice := range p.Chosen {
		attributes["data-"+name] = choice
	}
	return attributes
}
