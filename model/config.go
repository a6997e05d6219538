package model

import (
	"slices"
	"time"
)

// Config is the content of .baton.yaml. That file is committed, and anyone
// who can commit can change it, so nothing here may make a command run.
type Config struct {
	Supervisors []string `yaml:"supervisors"`
	Theme       string   `yaml:"theme"`
	// SilentAfter is how long an offer or accepted work may show no activity.
	SilentAfter Span `yaml:"silent_after"`
	// CheckTimeout limits each verification command.
	CheckTimeout Span       `yaml:"check_timeout"`
	Lint         LintConfig `yaml:"lint"`
	// Sections adds section names to the built-in vocabulary.
	Sections map[Field][]string `yaml:"sections"`
	Hook     HookConfig         `yaml:"hook"`
}

// Span is a length of time, written as ParseSpan reads it.
type Span time.Duration

// UnmarshalText reads the written form.
func (s *Span) UnmarshalText(text []byte) error {
	span, err := ParseSpan(string(text))
	*s = Span(span)
	return err
}

// LintConfig switches lint rules off by id.
type LintConfig struct {
	Disable []string `yaml:"disable"`
}

// HookConfig says how hooks treat a tool call that breaks the packet.
type HookConfig struct {
	Mode HookMode `yaml:"mode"`
}

// HookMode chooses between recording a breach and also denying it.
type HookMode string

// The hook modes.
const (
	HookRecord HookMode = "record"
	HookDeny   HookMode = "deny"
)

// UnmarshalText reads a mode in any letter case.
func (m *HookMode) UnmarshalText(text []byte) (err error) {
	*m, err = OneOf("hook mode", string(text), []HookMode{HookRecord, HookDeny})
	return err
}

// DefaultConfig is the configuration of a project with no .baton.yaml.
func DefaultConfig() Config {
	return Config{SilentAfter: Span(2 * time.Hour), CheckTimeout: Span(10 * time.Minute), Hook: HookConfig{Mode: HookRecord}}
}

// Supervises reports whether the name is a supervisor's: one that the config
// lists or, without a list, one of the names of the person at this machine.
func (c Config) Supervises(name string, person []string) bool {
	if len(c.Supervisors) > 0 {
		return slices.Contains(c.Supervisors, name)
	}
	return slices.Contains(person, name)
}

// Check refuses values that Baton could not act on.
func (c Config) Check() error {
	if c.SilentAfter <= 0 || c.CheckTimeout <= 0 {
		return Errorf(CodeInvalid, "silent_after and check_timeout must be longer than zero, such as 2h or 10m")
	}
	for field := range c.Sections {
		if !slices.Contains(Fields(), field) {
			return Errorf(CodeInvalid, "sections names %q, which is no field; use one of %s", field, List(Fields()))
		}
	}
	return nil
}
