package project

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"go.yaml.in/yaml/v4"

	"baton/model"
	"baton/model/packetfile"
	"baton/model/plain"
)

const configName = ".baton.yaml"

// readConfig only warns of keys that it does not know, so that a team can
// share one config while some of them still run an older Baton.
func readConfig(root string) (config model.Config, warnings []string, err error) {
	config = model.DefaultConfig()
	text, err := readYAML(filepath.Join(root, configName), &config)
	if errors.Is(err, fs.ErrNotExist) {
		return config, nil, nil
	}
	if err == nil {
		err = config.Check()
	}
	if err != nil {
		return config, nil, model.Errorf(model.CodeInvalid, "cannot use %s: %s", configName, plain.Line(inPlainWords(err)))
	}
	return config, unknownKeys(text), nil
}

// readYAML fills settings from a file, and gives the file's text.
func readYAML[T any](path string, settings *T) (string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	text, err := packetfile.Text(data)
	if err != nil {
		return "", err
	}
	return text, yaml.Unmarshal([]byte(text), settings)
}

// inPlainWords puts the decoder's Go terms into the words of someone writing the file.
func inPlainWords(err error) string {
	broken, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return err.Error()
	}
	problem := strings.NewReplacer(
		"cannot construct", "cannot read", "!!str", "the text", "!!int", "the number", "!!bool", "the word", "!!seq", "a list", "!!map", "a map",
		"found character that cannot start any token", "YAML takes no tab, backtick or @ there; indent with spaces, and quote such a value",
		"could not find expected ':'", "write key: value, with an ordinary space after the colon",
	).Replace(broken.Message)
	if found, goType, mistyped := strings.Cut(problem, " into "); mistyped && strings.HasPrefix(problem, "cannot ") {
		problem = found + " as " + expected(goType)
	}
	return fmt.Sprintf("line %d: %s", broken.Mark.Line, problem)
}

func expected(goType string) string {
	switch {
	case strings.HasPrefix(goType, "[]"):
		return "a list; write it like [a, b]"
	case strings.Contains(goType, "Span"):
		return "a length of time; write it like 90m or 2h"
	case goType == "string", strings.Contains(goType, "Mode"):
		return "one value"
	}
	return "settings; write each as key: value, indented under any key that it belongs to"
}

func unknownKeys(text string) []string {
	unknown, ok := errors.AsType[*yaml.LoadErrors](yaml.Load([]byte(text), &model.Config{}, yaml.WithKnownFields()))
	if !ok {
		return nil
	}
	var warnings []string
	for _, problem := range unknown.Errors {
		if key, _, isKey := strings.Cut(strings.TrimPrefix(problem.Message, "field "), " not found"); isKey {
			warnings = append(warnings, fmt.Sprintf("%s line %d: ignoring the unknown key %s", configName, problem.Mark.Line, key))
		}
	}
	return warnings
}

// Configured reports whether the checkout has a config file.
func (p *Project) Configured() bool {
	_, err := os.Stat(filepath.Join(p.Tree.Root(), configName))
	return err == nil
}
