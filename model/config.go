package model

import "time"

// Config is the content of .baton.yaml. That file is committed, and anyone
// who can commit can change it, so nothing here may make a command run.
type Config struct {
	Supervisors []string `yaml:"supervisors"`
	Theme       string   `yaml:"theme"`
	// SilentAfter is how long an offer or accepted work may show no activity.
	SilentAfter time.Duration `yaml:"silent_after"`
	// CheckTimeout limits each verification command.
	CheckTimeout time.Duration `yaml:"check_timeout"`
	Lint         LintConfig    `yaml:"lint"`
	// Sections adds section names to the built-in vocabulary.
	Sections map[Field][]string `yaml:"sections"`
	Hook     HookConfig         `yaml:"hook"`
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

// DefaultConfig is the configuration of a project with no .baton.yaml.
func DefaultConfig() Config {
	return Config{SilentAfter: 2 * time.Hour, CheckTimeout: 10 * time.Minute, Hook: HookConfig{Mode: HookRecord}}
}
