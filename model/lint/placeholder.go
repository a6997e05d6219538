package lint

import (
	"slices"
	"strings"

	"baton/model"
	"baton/model/guide"
	"baton/model/plain"
)

var (
	// blank is a value that is nothing but a stand-in.
	blank = plain.Pattern(`(?i)^(?:todo:?|tbd|tba|tbc|fixme|x{3,}|\?{2,}|\.{3}|…|_{3,}|placeholder|to be (?:determined|decided|defined|filled|written)(?: in)?|` +
		`(?:todo\W+)?(?:fill (?:this |me )?(?:in|out)|write this|add later)\b.{0,20}|\((?:to be )?fill(?:ed)? [^()]*\)|lorem ipsum.*|` + "`?" + `path/to/\S*|one sentence (?:describing|on|that).*|` +
		`(?:run|check|confirm) this \w+|(?:concrete )?(?:action|item|criterion) \d|<[^<>/=@]{3,}>|<!--.*-->|\[[^\[\]"]{3,}\]|\{\{?[^{}":]+\}\}?)\.?$`)
	// blankWithin is a stand-in inside other text.
	blankWithin = plain.Pattern(`(?i:[\[<](?:todo|tbd|insert|describe|fill in|your|add|enter)(?:[ :][^\[\]<>=]*)?[\]>](?:[^(\[]|$))|` +
		`(?:^|[^$])\{\{ ?[\w ]+\}\}|:\** +(?:TBD|TBA|\?\?\?)\.?$`)
	// blankLine is a line, or the value of a labelled line, that only says in brackets what belongs there.
	blankLine = plain.Pattern(`^(?:[^:\[<]{1,30}:\** +)?(?:\[(?:[A-Z][a-z]+ [\w /'-]+|YYYY-MM-DD|[A-Z]+(?:_[A-Z\d]+)+)\]|<[A-Za-z]+ [A-Za-z ,'-]+\.?>)$`)
	toDo      = phrasesOf(`^ todo|tbd|fixme`)
)

func (p passage) isStandIn() bool {
	const longest = 200
	text := strings.Trim(withoutBullet(p.body()), "*")
	if len(text) > longest || p.field == model.FieldExpectedOutputSchema {
		return false
	}
	// As a step, "TODO: x" is a task. As a goal or a check, it is a gap.
	isGap := p.field.Group() == model.GroupContract || p.field == model.FieldVerification
	isHeading := p.field == model.FieldTitle || p.field == model.FieldNotes && !strings.Contains(p.text, "\n")
	if isHeading && toDo.inAny(p.sentences) || p.field == model.FieldNotes && strings.HasPrefix(text, "<!--") {
		return false
	}
	return blank().MatchString(text) || isGap && strings.ContainsRune(text, ':') && len(p.sentences) == 1 && toDo.in(p.sentences[0])
}

// body is the passage without a note's heading.
func (p passage) body() string {
	if _, body, headed := strings.Cut(p.text, "\n"); headed && p.field == model.FieldNotes {
		return strings.TrimSpace(body)
	}
	return strings.TrimSpace(p.text)
}

func checkPlaceholders(s *subject) {
	for _, f := range model.Fields() {
		passages := s.in(f)
		fix := "Fill it in, or remove it. " + guide.For(f).Hint
		if f == model.FieldNotes {
			fix = "Fill it in, or remove it."
		}
		if all(passages, func(p passage) bool { return p.unfilled }) && f != model.FieldNotes {
			finding := s.reportText(passages[0], passages[0].text, fix, "%s is a placeholder, so “%s” says nothing", f.Label())
			if !s.KindGuessed && s.restsOn(f) {
				finding.Severity = Error
			}
			continue
		}
		for _, p := range passages {
			if text := p.placeholder(); text != "" {
				s.reportText(p, text, fix, "%s holds a placeholder that was never filled in")
			}
		}
	}
}

// restsOn reports whether a required field would be missing without this one.
func (s *subject) restsOn(f model.Field) bool {
	without := s.Packet
	without.Take(f, model.Packet{})
	return slices.ContainsFunc(s.Kind.Required(), func(required model.Field) bool { return s.Meets(required) && !without.Meets(required) })
}

func (p passage) placeholder() string {
	if p.unfilled {
		return p.body()
	}
	for _, s := range p.sentences {
		suspect := strings.ContainsAny(s.text, "[<{") || s.has("tbd") || s.has("tba") || strings.Contains(s.text, "???")
		if suspect && (blankLine().MatchString(s.text) || blankWithin().MatchString(plain.CodeSpan().ReplaceAllString(s.text, "code"))) {
			return s.text
		}
	}
	return ""
}
