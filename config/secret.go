package config

import (
	"fmt"
	"io"
)

const hidden = "[hidden]"

// Secret is a setting that prints, logs and encodes as [hidden], alone or
// inside a struct. string(s) gives the value.
type Secret string

// String hides the value.
func (Secret) String() string { return hidden }

// Format hides the value from the verbs that ignore String, such as %#v.
func (Secret) Format(f fmt.State, _ rune) { _, _ = io.WriteString(f, hidden) }

// MarshalText hides the value from slog and from encoders.
func (Secret) MarshalText() ([]byte, error) { return []byte(hidden), nil }
