package tracefile

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"baton/model"
	"baton/model/trace"
)

func isWhoAndWhen(record gjson.Result) bool {
	return record.Get("history").IsArray() &&
		(pick(record, "mistake_agent", "ground_truth", "question_ID").Exists() || record.Get("history.0.role").Str == "human")
}

// readWhoAndWhen reads the labelled failures of the Who&When data set, one run to a record.
func readWhoAndWhen(l *log) []*builder {
	var builders []*builder
	for record := range l.values(l.name) {
		if isWhoAndWhen(record) {
			builders = append(builders, whoAndWhenRun(record))
		} else {
			l.warn(trace.WarnUnknownType, "")
		}
	}
	return builders
}

func whoAndWhenRun(record gjson.Result) *builder {
	r := &whoAndWhenReader{builder: newBuilder(trace.AspectToolCalls)}
	history := record.Get("history").Array()
	var steps []trace.StepID
	for _, entry := range history {
		steps = append(steps, r.entry(entry))
	}
	question := record.Get("question").Str
	r.run.Key = model.Fingerprint(record.Get("question_ID").Str, question, record.Get("history.0.content").Str, record.Get("history.1.content").Str)
	r.run.Ask = trace.Quote{Text: r.keep(question, r.limits.brief())}
	if len(steps) > 0 && question != "" {
		r.run.Ask.Step = steps[0]
	}
	if agent := record.Get("mistake_agent").Str; agent != "" {
		r.run.Label = &trace.Label{
			Agent:    clip(agent, maxNameBytes),
			Reason:   r.keep(record.Get("mistake_reason").Str, r.limits.output()),
			Expected: r.keep(pick(record, "ground_truth", "groundtruth").String(), r.limits.output()),
		}
		if at, err := strconv.Atoi(record.Get("mistake_step").String()); err == nil && at >= 0 && at < len(steps) {
			r.run.Label.Step = steps[at]
		}
	}
	return r.builder
}

type whoAndWhenReader struct {
	*builder
	speaker string
	spoke   trace.StepID
	// An orchestrator may think aloud between its instruction and the reply.
	addressee   string
	instruction trace.StepID
}

// entry adds one step for every entry, so that a label's index is the step's number less one.
func (r *whoAndWhenReader) entry(entry gjson.Result) trace.StepID {
	speaker, aside, _ := strings.Cut(pick(entry, "name", "role").Str, " (")
	speaker, aside = cmp.Or(speaker, "unknown"), strings.TrimSuffix(aside, ")")
	text := cmp.Or(strings.TrimSpace(words(entry.Get("content"))), "[empty]")
	if speaker == "human" {
		return r.say(whoeverAnswers, trace.StepUser, time.Time{}, text)
	}
	if r.speaker != "" && speaker != r.speaker {
		r.handOver(speaker)
	}
	kind := trace.StepMessage
	if aside == "thought" {
		kind = trace.StepThinking
	}
	r.speaker, r.spoke = speaker, r.say(r.named(speaker), kind, time.Time{}, text)
	if addressee, instructs := strings.CutPrefix(aside, "-> "); instructs {
		r.addressee, r.instruction = addressee, r.spoke
	}
	return r.spoke
}

func (r *whoAndWhenReader) handOver(receiver string) {
	giver := r.named(r.speaker)
	if receiver == r.addressee {
		boundary := r.boundary(trace.Delegation, "", giver, r.named(receiver), r.instruction)
		r.brief(boundary, r.run.Step(r.instruction).Text, r.instruction)
	} else {
		r.boundary(trace.Transfer, "", giver, r.named(receiver), r.spoke).Brief.WithHistory = true
	}
	r.addressee = ""
}
