package demo

import (
	"baton/model"
	"baton/model/desk"
	"baton/model/trace/audit"
)

// ending is how one of the earlier handoffs went.
type ending int

const (
	clean ending = iota
	repaired
	escalated
	partial
	failed
)

// playFortnight gives the statistics a past: a small job most days, going better as the days pass.
func (s *stage) playFortnight() {
	subjects := []string{"cart", "coupon", "invoice", "shipping", "tax", "wishlist"}
	endings := []ending{failed, repaired, repaired, clean, escalated, failed, partial, repaired, clean, clean, repaired, clean, escalated, clean, clean, clean}
	for i, how := range endings {
		s.ago(20*(len(endings)-i)+8, 0)
		s.playJob(subjects[i%len(subjects)], i/len(subjects), []string{"executor", "executor-2", "executor-3"}[i%3], how)
	}
}

func (s *stage) playJob(subject string, round int, receiver string, how ending) {
	job := []struct{ title, goal, action, readGoal, readAction string }{
		{"Validate " + subject + " input", "Invalid " + subject + " input gets a 400 response", "Check each " + subject + " field before saving",
			"A 400 response is what invalid input for " + subject + " gets", "Before saving, I check the " + subject + " fields"},
		{"Log " + subject + " errors", "Every failed " + subject + " request writes a log line", "Wrap the " + subject + " handler in the logger",
			"A log line is written for each " + subject + " request that fails", "Put the logger around the " + subject + " handler, wrapping it"},
		{"Rate-limit the " + subject + " API", "A client over its " + subject + " quota gets a 429 response", "Count " + subject + " requests per client",
			"A 429 response goes to any client over the " + subject + " quota", "Per client, I count the " + subject + " requests"},
	}[round]
	planner, executor := s.as("planner"), s.as(receiver)
	p := model.Packet{
		Kind: model.Continuation, Context: "upkeep", From: "planner", To: receiver,
		Title: job.title, Goal: job.goal, CurrentState: "Not started.", NextAction: job.action,
	}
	id := s.send(p)
	if how == repaired {
		s.do(executor.Repair(s.ctx, id, model.RepairRequest{Why: "Which files may I change?", Fields: []model.Field{model.FieldScope}}))
		p.Scope = []string{subject + "/**"}
		s.do(planner.Revise(s.ctx, id, 1, p))
	}
	s.clock = s.clock.Add(minutes(2 + int(id)%7))
	s.do(executor.Accept(s.ctx, id, s.readBack(id, job.readGoal, job.readAction), desk.AcceptOptions{NoCheckout: true}))
	s.clock = s.clock.Add(minutes(35))
	result := model.Result{Status: model.Success, Summary: "Done, with a test."}
	switch how {
	case failed:
		s.do(executor.Fail(s.ctx, id, model.FieldVerification, "Nothing said how to tell that it works"))
		unverified, err := audit.ParseMode("No or incomplete verification")
		s.do(unverified, err)
		s.do(s.as(nightSupervisor).EditReviews(s.ctx, audit.Edit{Subject: audit.Subject{Handoff: id}, Tag: []audit.Mode{unverified}}))
		return
	case escalated:
		s.do(executor.Escalate(s.ctx, id, "", "May the "+subject+" API's response change?"))
		s.do(s.as(nightSupervisor).Resolve(s.ctx, id, desk.Ruling{Why: "Add " + subject + " fields, but remove none"}))
	case partial:
		s.do(executor.Submit(s.ctx, id, model.Result{Status: model.Partial, Summary: "The bulk endpoint is left."}))
		s.do(planner.SendBack(s.ctx, id, "The bulk endpoint too, please"))
	}
	s.do(executor.Submit(s.ctx, id, result))
	s.do(planner.Done(s.ctx, id, desk.Ruling{}))
}
