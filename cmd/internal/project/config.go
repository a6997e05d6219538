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
	data, err := os.ReadFile(filepath.Join(root, configName))
	if errors.Is(err, fs.ErrNotExist) {
		return config, nil, nil
	}
	var text string
	if err == nil {
		text, err = packetfile.Text(data)
	}
	if err == nil {
		err = yaml.Unmarshal([]byte(text), &config)
	}
	if err == nil {
		err = config.Check()
	}
	if err != nil {
		return config, nil, model.Errorf(model.CodeInvalid, "cannot use %s: %s", configName, plain.Line(inPlainWords(err)))
	}
	return config, unknownKeys(text), nil
}

// inPlainWords puts the decoder's Go terms into the words of someone writing the file.
func inPlainWords(err error) string {
	broken, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return err.Error()
	}
	words := strings.NewReplacer(
		"cannot construct", "cannot read", "!!str", "the text", "!!int", "the number", "!!seq", "a list", "!!map", "a map",
		"into []string", "as a list; write it like [a, b]", "into time.Duration", "as a length of time; write it like 90m or 2h",
		"into model.", "as ",
	)
	return fmt.Sprintf("line %d: %s", broken.Mark.Line, words.Replace(broken.Message))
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
