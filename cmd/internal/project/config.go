package project

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"go.yaml.in/yaml/v3"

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
		return config, nil, model.Errorf(model.CodeInvalid, "cannot use %s: %s", configName, plain.Line(yamlWords.Replace(err.Error())))
	}
	return config, unknownKeys(text), nil
}

// yamlWords puts the decoder's Go terms into the words of someone writing the file.
var yamlWords = strings.NewReplacer(
	"yaml: unmarshal errors:", "", "yaml: ", "", "cannot unmarshal", "cannot read", "!!str", "the text", "!!int", "the number",
	"!!seq", "a list", "!!map", "a map", "into []string", "as a list; write it like [a, b]",
	"into time.Duration", "as a length of time; write it like 90m or 2h", "into model.", "as ",
)

func unknownKeys(text string) []string {
	strict := yaml.NewDecoder(strings.NewReader(text))
	strict.KnownFields(true)
	unknown, ok := errors.AsType[*yaml.TypeError](strict.Decode(&model.Config{}))
	if !ok {
		return nil
	}
	var warnings []string
	for _, problem := range unknown.Errors {
		key, _, _ := strings.Cut(problem, " not found in type")
		warnings = append(warnings, configName+" "+strings.Replace(key, "field", "ignoring the unknown key", 1))
	}
	return warnings
}
