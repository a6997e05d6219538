package vocabulary

import (
	"io/fs"
	"strings"
	"testing"

	"baton/model"
)

func TestNames(t *testing.T) {
	for want, headings := range map[model.Field][]string{
		model.FieldGoal:           {"GOAL", "🎯 Goal", "1. Objective", "<original_task>", "目标", "ゴール", "목표", "Ziel", "Objetivo", "Objectif", "Цель"},
		model.FieldOutOfScope:     {"Non-goals", "outOfScope", "范围之外", "対象外", "범위 밖", "Nicht-Ziele", "Fuera de alcance", "Hors périmètre", "Fora do escopo", "Вне рамок"},
		model.FieldRequiredChange: {"What's left", "Not done yet", "Follow-ups", "Step 2 — rotate the key", "Phase 2: add the index", "下一步", "次のステップ", "다음 단계", "Nächste Schritte", "Próximos pasos", "Prochaines étapes", "Próximos passos", "Следующие шаги"},
		model.FieldRisks:          {"⚠️ Gotchas & warnings", "已知問題", "既知の問題", "알려진 이슈", "Bekannte Probleme", "Riesgos", "Risques", "Riscos", "Риски"},
		model.FieldConstraints:    {"Conventions & gotchas", "Rules for the next agent", "Vincoli", "Zasady", "Aturan", "Quy tắc"},
		model.FieldDeadEnds:       {"What didn't work", "Things we tried"},
		model.FieldNotTried:       {"what_was_not_tried"},
		model.FieldOpenQuestions:  {"Decisions needed", "Pending decisions"},
		model.FieldEvidence:       {"Test status", "Verification results"},
		model.FieldVerification:   {"Follow-up verification"},
		model.FieldProgress:       {"Certificates (done)", "✅ Certificates", "Task 4 (certificates) — done, not deployed", "Задача 2 — сделано"},
		model.FieldNotes:          {"State management", "Next.js setup", "Architecture"},
		"":                        {"Hardware", "Phase", "Critical: bump the version with every change", "Open ports", "Résumé", "Hosts & numbers", "Mail relay (wait until the blockers clear)", "Certificates — see the status page first"},
	} {
		for _, heading := range headings {
			if got := (Names{}).Match(heading).Field; got != want {
				t.Errorf("%q is %q, want %q", heading, got, want)
			}
		}
	}
}

func TestEveryLabelNamesItsFieldExactly(t *testing.T) {
	for _, f := range model.Fields() {
		// An "Objective" is a goal unless its content is one of the types.
		if m := (Names{}).Match(strings.ToUpper(f.Label())); !m.Exact || m.Field != f && f != model.FieldObjective && f != model.FieldTask {
			t.Errorf("%q gives %+v", f.Label(), m)
		}
	}
}

func TestConfigOutranksTheBuiltInWords(t *testing.T) {
	names := With(map[model.Field][]string{model.FieldRisks: {"Dragons"}, model.FieldNotes: {"Status"}})
	if got := names.Match("Here be dragons").Field; got != model.FieldRisks {
		t.Errorf("dragons are %q", got)
	}
	if got := names.Match("Status").Field; got != model.FieldNotes {
		t.Errorf("status is %q", got)
	}
}

func TestNoPhraseHasTwoMeanings(t *testing.T) {
	names, _ := fs.Glob(wordFiles, "words/*.txt")
	meanings := map[string]string{}
	for _, name := range names {
		content, _ := wordFiles.ReadFile(name)
		for line := range strings.Lines(string(content)) {
			head, phrases, ok := strings.Cut(line, ": ")
			if !ok || line[0] == '#' {
				continue
			}
			field := strings.FieldsFunc(head, func(r rune) bool { return r == ' ' || r == '/' })[0]
			if _, err := model.ParseField(field); err != nil && field != "filler" {
				t.Errorf("%s: %v", name, err)
			}
			for phrase := range strings.SplitSeq(phrases, ",") {
				key := strings.Join(words(phrase), " ")
				if before, seen := meanings[key]; seen && before != head || key == "" {
					t.Errorf("%s: %q is %s and also %s", name, phrase, head, before)
				}
				meanings[key] = head
			}
		}
	}
}

func TestANameWithWordsOfAnotherFieldIsNotExact(t *testing.T) {
	if m := (Names{}).Match("Not yet measured results"); m.Exact {
		t.Errorf("got %+v, so the name's words would be dropped", m)
	}
}
