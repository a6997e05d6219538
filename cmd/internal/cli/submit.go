package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"github.com/spf13/cobra"

	"baton/model"
	"baton/model/desk"
)

type submitOptions struct {
	file, summary, output string
	status                model.Outcome
}

func (a *app) submitCommand() *cobra.Command {
	var o submitOptions
	cmd := &cobra.Command{
		Use:   "submit ID",
		Short: "Hand in the result of accepted work",
		Long: `The file is {"status", "summary", "output", "checks"}, the bare output as JSON, or a
chat reply that holds the brief's result form. Output must fit the packet's
expected_output_schema, if it has one. The gates are reported; no command is run.`,
		Example: `  baton submit H-12 --as executor --summary "retries now reuse the first charge"
  baton submit H-12 --as executor --status partial --file result.json`,
	}
	flags := cmd.Flags()
	flags.StringVar(&o.file, "file", "", "the result; - is standard input")
	addChoice(cmd, "status", "how it ended, by default as the file says or else a success", choice[model.Outcome]{&o.status, "status", model.Outcomes()})
	flags.StringVar(&o.summary, "summary", "", "what was done")
	flags.StringVar(&o.output, "output", "", "the output, as JSON")
	speaker := addRelayFlag(cmd)
	return a.onHandoff(cmd, func(ctx context.Context, d *desk.Desk, id model.ID) error {
		result, err := a.result(ctx, d, id, o)
		if err != nil {
			return err
		}
		return a.reportWithGates(speaker(d).Submit(ctx, id, result))
	})
}

func (a *app) result(ctx context.Context, d *desk.Desk, id model.ID, o submitOptions) (result model.Result, err error) {
	if o.file != "" {
		if result, err = a.readResult(ctx, d, id, o.file); err != nil {
			return result, err
		}
	}
	if o.status != "" && slices.Contains(model.Outcomes(), result.Status) && result.Status != o.status {
		return result, model.Errorf(model.CodeUsage, "--status says %s, but %s says %s; give one status", o.status, o.file, result.Status)
	}
	if o.output != "" {
		result.Output = json.RawMessage(o.output)
	}
	result.Status, result.Summary = cmp.Or(o.status, result.Status), cmp.Or(o.summary, result.Summary)
	return result, nil
}

func (a *app) readResult(ctx context.Context, d *desk.Desk, id model.ID, name string) (model.Result, error) {
	text, err := a.readText(ctx, name)
	if err != nil {
		return model.Result{}, err
	}
	result, err := d.ReadResult(ctx, id, text)
	if model.CodeOf(err) != model.CodeInvalid {
		return result, err
	}
	return result, inFile(name, err)
}
