package conflict

import (
	"fmt"
	"testing"

	"baton/model"
)

func entry(kind model.EntryKind, choice, topic string) model.Entry {
	return model.Entry{Kind: kind, Choice: choice, Topic: topic, Status: model.EntryLive}
}

func outcome(found []model.Conflict) string {
	switch {
	case len(found) == 0:
		return "none"
	case found[0].Possible:
		return "possible"
	}
	return "sure"
}

func TestDecisionsOnOneTopic(t *testing.T) {
	for _, c := range [][3]string{
		{"Use Postgres", "Use SQLite", "sure"},
		{"Use Postgres", "We use PostgreSQL for session storage.", "none"},
		{"Use Postgres", "Do not use Postgres", "sure"},
		{"Use Postgres", "Postgres with read replicas", "possible"},
		{"Option A", "Option B", "sure"},
		{"C", "C++", "sure"},
		{"on", "off", "sure"},
	} {
		l := New([]model.Entry{entry(model.EntryDecision, c[0], "session_storage")})
		if got := outcome(l.Add(entry(model.EntryDecision, c[1], "Session storage"))); got != c[2] {
			t.Errorf("%q against %q: %s, want %s", c[1], c[0], got, c[2])
		}
	}
}

func TestConstraints(t *testing.T) {
	for _, c := range [][3]string{
		{"max_sources: 10", "Max sources = 25", "sure"},
		{"max_sources: 10", "max-sources: ten", "none"},
		{"max_sources: 10", "min_sources: 3", "none"},
		{"recency_cutoff: 18_months", "recency_cutoff: 1.5 years", "none"},
		{"timeout: 30s", "timeout: 30 minutes", "sure"},
		{"network: yes", "network: no", "sure"},
		{"keep_alive: 30s", "keep-alive: 60s", "sure"},
		{"step size: 10", "step size: 20", "sure"},
		{"budget: $500", "budget: €500", "sure"},
		{"published_before: 2024", "Published before: 2020", "sure"},
		{"published_before: 2024", "published_after: 2020", "none"},
		{"max_tokens_in: 10", "max_tokens_out: 20", "none"},
		{"model_a: small", "model_b: large", "none"},
		{"Run at 10:30", "Run at 10:45 on Sundays", "none"},
		{"Step 1: read", "Step 1: write", "none"},
		{"Note: be brief", "Note: cite sources", "none"},
		{"Security: tokens never appear in any log line", "Security: every route checks the session first", "none"},
	} {
		l := New([]model.Entry{entry(model.EntryConstraint, c[0], "")})
		if got := outcome(l.Add(entry(model.EntryConstraint, c[1], ""))); got != c[2] {
			t.Errorf("%q against %q: %s, want %s", c[1], c[0], got, c[2])
		}
	}
}

func TestWalkingBack(t *testing.T) {
	for _, c := range []struct {
		kind       model.EntryKind
		text       string
		back, fine []string
	}{
		{model.EntryDecision, "excluded_arxiv_papers_pre_2023", []string{
			"Cite arXiv papers from before 2023", "Include pre-2023 arXiv papers in the background section",
			"Summarise the 2019 arXiv preprints on attention", "Cite three foundational papers from arXiv published prior to 2023",
		}, []string{
			"Do not cite arXiv papers from before 2023", "Cite 8 arXiv papers from 2023 or later", "Cite arXiv papers published after 2023",
			"Cite arXiv papers, excluding those before 2023", "Remove the pre-2023 arXiv papers", "Summarise the arXiv papers", "Compare 2022 sales",
			"Cite arXiv papers but skip work published before 2023",
		}},
		{model.EntryDecision, "Papers older than 2020 are excluded", []string{"Cite papers from 2015"}, []string{"Cite papers from 2021"}},
		{model.EntryDeadEnd, "In-memory cache of ids", []string{"Keep seen ids in an in-memory cache"}, []string{
			"Replace the in-memory cache of ids with a table", "Cache the exchange rates", "Store ids in a table instead of a memory cache",
			"Investigate why the in-memory id cache was lost",
		}},
		{model.EntryDeadEnd, "Tried polling the status endpoint, but it hit the rate limit", []string{"Poll the status endpoint every minute"}, []string{"Document the rate limit"}},
		{model.EntryDeadEnd, "Redis", []string{"Use Redis for sessions", "Move sessions to Redis"}, []string{"Move from Redis to Postgres", "Write a note on the outage of Redis"}},
		{model.EntryConstraint, "No new dependencies", []string{"Add a dependency on left-pad"}, []string{"List the licences of our dependencies"}},
		{model.EntryConstraint, "Do not touch migrations/**", []string{"Edit migrations/0042.sql"}, []string{"Read migrations/0042.sql"}},
		{model.EntryConstraint, "Never delete audit logs", []string{"Purge the audit logs weekly"}, []string{"Compress the audit logs"}},
		{model.EntryConstraint, "Never charge twice", []string{"Charge twice for late orders"}, []string{"A webhook delivered twice with one id creates one charge"}},
		{model.EntryConstraint, "Never deploy without running the billing tests", nil, []string{"Run the billing tests"}},
		{model.EntryDecision, "Dropped support for Safari 12", []string{"Add Safari 12 support"}, []string{"Support Firefox"}},
		{model.EntryDecision, "Use Postgres for the orders table", nil, []string{"Use tabs in the orders report", "Use Postgres for the users table"}},
		{model.EntryDecision, "dropped_safari_support", []string{"Add Safari support"}, nil},
		{model.EntryDecision, "We decided against Kafka", []string{"Use Kafka for events"}, []string{"Use RabbitMQ for events"}},
		{model.EntryDecision, "Kafka was rejected as too heavy", []string{"Use Kafka for events"}, []string{"Reject heavy events"}},
		{model.EntryDecision, "Invalid tokens are rejected", nil, []string{"Log invalid tokens"}},
		{model.EntryDecision, "We will not use Redis", []string{"Cache sessions in Redis"}, []string{"Fix the leak in Redis", "Do not cache sessions in Redis"}},
		{model.EntryDecision, "Use REST instead of GraphQL", []string{"Expose orders through GraphQL"}, []string{"Expose orders through REST"}},
		{model.EntryNotTried, "Patent database search", nil, []string{"Search the patent database"}},
	} {
		for want, asks := range map[string][]string{"possible": c.back, "none": c.fine} {
			for _, ask := range asks {
				l := New([]model.Entry{entry(c.kind, c.text, "")})
				asGoal, asDecision := outcome(l.Asks(model.Packet{Goal: ask})), outcome(l.Add(entry(model.EntryDecision, ask, "")))
				if asGoal != want || asDecision != want {
					t.Errorf("%q against %q: %s as a goal and %s as a decision, want %s", ask, c.text, asGoal, asDecision, want)
				}
			}
		}
	}
}

func TestPreviewPointsIntoThePacket(t *testing.T) {
	retired := entry(model.EntryConstraint, "max_sources: 5", "")
	retired.Status = model.EntryRetired
	found := Preview(model.Packet{
		Constraints:    []string{"max_sources: 5", "max_sources: 10", "max_sources: 20"},
		NotTried:       []model.Approach{{Text: "patent_database_search", Reason: "not in scope"}},
		RequiredChange: []string{"Write the summary", "Search the patent database"},
	}, []model.Entry{retired})
	if len(found) != 2 || found[0].Second.Field != model.FieldConstraints || found[0].Second.Item != 2 ||
		found[1].Second.Field != model.FieldRequiredChange || found[1].Second.Item != 1 {
		t.Errorf("got %+v", found)
	}
}

func TestCrowdedLedger(t *testing.T) {
	entries := []model.Entry{entry(model.EntryDeadEnd, "Caching shard leases", "")}
	var p model.Packet
	for i := range 1000 {
		entries = append(entries, entry(model.EntryDeadEnd, fmt.Sprint("Caching shard ", i), ""))
		p.Constraints = append(p.Constraints, fmt.Sprint("limit: ", i))
	}
	if found := New(entries).Asks(model.Packet{Goal: "Cache the shard leases"}); len(found) != 1 {
		t.Errorf("an old dead end with one rare word gave %d conflicts", len(found))
	}
	if found := Preview(p, nil); len(found) != mostInAll {
		t.Errorf("got %d conflicts, want %d", len(found), mostInAll)
	}
}

func BenchmarkAddToLedgerOf5000(b *testing.B) {
	entries := make([]model.Entry, 5000)
	for i := range entries {
		entries[i] = entry(model.EntryKinds()[i%4], fmt.Sprintf("Keep the retry budget of service %d in its own settings file", i), fmt.Sprint("budget ", i))
	}
	for b.Loop() {
		New(entries).Add(entry(model.EntryDecision, "Never share a retry queue between services", "queues"))
	}
}
