package lint

import (
	"slices"

	"baton/model"
)

var (
	preamble = wordsOf(`please we i you need needs want should must have to the goal aim task is try let's lets just can could would like
		someone somebody first now maybe basically generally`)

	// activities name something to spend time on, which has no end of its own.
	activities = phrasesOf(`^ look|dig|dive|looking|digging into|at|through|over|around
		^ take|have a|another * look|pass|stab|crack|go
		^ take|have a think|poke|dig|peek|glance|gander|play|browse
		^ investigate|explore|examine|revisit|rethink|consider|understand
		^ investigating|exploring|improving|refactoring|working|cleaning|fixing|continuing|optimizing|optimising
		^ improve|enhance|revamp|overhaul|polish|tidy|tweak|cleanup|tackle|poke|play|iterate|focus|think
		^ help with|out
		^ check out|on|into
		^ work|deal|carry|keep on|with|working|going
		^ sort|straighten|beef|spruce|finish it|this|things? up|out
		^ move|push|take * forward|along
		^ kick off
		^ get started|going
		^ get a handle|grip on
		^ see what|about|if
		^ take care of
		^ make some? progress|improvements|changes
		^ do something|some|whatever
		^ make|get * better|nicer|cleaner|faster|smoother|easier|simpler|prettier|snappier|good|great|nice|right|robust|solid|stable|more|less|sorted|shape
		^ make|get it|this|that|things|everything|stuff work|working|done
		should|could|must|needs|need to? be? better|improved|nicer|cleaner|faster|work|attention|love|improvement|improving|cleanup
		needs|need some|a * work|attention|love|look`)

	// chores can be real jobs, if they say enough about their object.
	chores = phrasesOf(`^ research|study|review|assess|evaluate|analyse|analyze|audit|debug|troubleshoot|check|address|handle|continue|resume
		^ optimise|optimize|refactor|rework|modernise|modernize|harden|streamline|simplify|tune|stabilise|stabilize|strengthen|boost
		^ clean|figure|speed|tighten|shore|firm it|this|things? up|out`)

	// complaints say that there is a problem, but not what its end would look like.
	complaints = phrasesOf(`is|are|seems|feels a|too|very|really? broken|wrong|slow|messy|mess|flaky|buggy|weird|bad|off
		^ get|make * working|work again? $`)

	// outcomes are signs of a result that someone could observe.
	outcomes = phrasesOf(`to|under|below|above|over|by|within|than|from|at|in NUMBER
		so|such that|the|it|they|we|a|no|users|every|each
		no longer|more
		instead|until|zero|once|twice|exactly|never
		when|whenever|without|after the|a|an|it|no|NAME|its|two|their
		returns|return|responds|shows|prints|emits|rejects|reject|accepts|creates|produces|passes|pass|exits|loads|matches|receives|succeeds
		and|then report|list|write|recommend|produce|record|document|summarise|summarize|propose|name|approve|post|file|deliver|decide|say
		by * adding|replacing|removing|moving|caching|using|extracting|splitting|showing|returning
		into|to|with|for * NAME
		into one|two|three|separate
		^ check|verify|confirm that
		to use|support|accept|allow|find|remove|stream|read|write|take|run|load|store|send|share|avoid|drop`)

	inquiries = phrasesOf(`whether|why|which|how`)

	repairs = phrasesOf(`^ fix|resolve|solve|update|finish|complete|do|implement|change|repair|build|ship`)

	// emptyNouns could stand for any work at all.
	emptyNouns = wordsOf(`stuff thing things something everything work issue issues problem problems bug bugs task tasks feature code
		improvements improvement changes fixes updates tweaks cleanup refactor refactoring rework rest situation misc various general
		needful remaining mess`)
)

// clarity is how much a receiver can take from a piece of wording.
type clarity int

const (
	usable clarity = iota
	vague
	unusable
)

func checkGoal(s *subject) {
	for _, p := range s.judged(model.FieldGoal) {
		verdict := goalClarity(p)
		if verdict == usable {
			continue
		}
		finding := s.reportText(p, p.text, "Say what will be true afterwards that anyone could observe: which input gives which result.",
			"the goal %s names a topic, not an outcome")
		// To explore is a fair thing to ask of a researcher, if not a sharp one.
		if verdict == unusable && s.Objective != "research" && s.Objective != "review" {
			s.countsAsMissing(finding)
		}
	}
}

func goalClarity(p passage) clarity {
	const brief, detailed = 8, 20
	goal := withoutPreamble(p.whole())
	content := goal.content()
	switch {
	case outcomes.in(goal) && (goal.concrete() || !tastes.in(goal)) || len(content) > detailed:
		return usable
	case inquiries.in(goal) && activities.in(goal) && len(content) < brief:
		return vague
	case inquiries.in(goal):
		return usable
	case activities.in(goal) && len(content) <= brief && (len(p.sentences) == 1 || !goal.concrete()):
		return unusable
	case activities.in(goal) && !goal.concrete():
		return vague
	case chores.in(goal):
		return choreClarity(goal)
	case complaints.in(goal) && len(content) <= brief/2 && !goal.concrete():
		return vague
	case repairs.in(goal):
		return repairClarity(goal)
	case instructs(goal.words) && !emptyNouns.has(goal.words[len(goal.words)-1]):
		return usable
	}
	return topicClarity(goal)
}

func withoutPreamble(s sentence) sentence {
	start := slices.IndexFunc(s.words, func(word string) bool { return !preamble.has(word) })
	s.words = s.words[max(start, 0):]
	return s
}

func choreClarity(goal sentence) clarity {
	const short = 3
	object := sentence{words: goal.words[1:]}.content()
	switch particular := len(object) - emptyNouns.count(object); {
	case particular == 0, particular == 1 && !goal.concrete():
		return unusable
	case particular <= short && !goal.has("for") && !goal.has("review"):
		return vague
	}
	return usable
}

// repairClarity judges "fix X" by how much X says.
func repairClarity(goal sentence) clarity {
	object := sentence{words: goal.words[1:]}.content()
	empty := emptyNouns.count(object)
	switch particular := len(object) - empty; {
	case goal.concrete():
		return usable
	case particular == 0, particular == 1 && (empty > 0 || goal.words[0] == "fix"):
		return unusable
	case particular <= 2 && empty > 0:
		return vague
	}
	return usable
}

// topicClarity judges a goal that gives no instruction: a statement, or a mere title.
func topicClarity(goal sentence) clarity {
	const bare, short = 3, 5
	content := goal.content()
	switch {
	case len(content) == 0:
		return unusable
	case len(content) <= bare && emptyNouns.has(content[len(content)-1]):
		return unusable
	case instructs(goal.words) || len(content) > short || len(content) > 2 && states(goal.words) || auxiliaries.count(goal.words) > 0:
		return usable
	case len(content) <= bare && !states(goal.words):
		return unusable
	}
	return vague
}
