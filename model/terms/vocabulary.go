package terms

import (
	"strings"
	"sync"
)

// In these lists an underscore joins the words of a phrase.
const (
	stopWords = `a an the this that these those it its i me my we us our you your they them their he she his her there here
		is are was were be been being am do does did done doing has have had having will would shall should can could may might must
		of in on at for with as up out off about per via across through within between onto upon around along against during
		or also too very just only even still yet already really simply exactly actually currently now first next please
		all any each every some both either other such own what how why who whom whose ll ve re let lets etc eg ie
		need needs needed want wants going get gets got make_sure makes_sure not_only no_matter ensure ensures ensuring
		goal aim task intend plan_to start_by begin_by able way thing things something itself sure than always ever anyone everyone someone anything everything
		der die das den dem des ein eine einen einem einer ist sind wird werden soll sollen muss mit fur von zu im auf bei ich wir es
		le la les un une du de est sont pour dans sur avec au aux je nous doit ne ce qu
		el los las una del al en por para con se debe lo os um uma da na em
		в на с по для из к я мы это`

	// Joints end a clause, and with it the reach of a negation.
	joints = `and but so because since while when whenever if unless until though although however whereas then which that where by
		before after prior_to und aber weil wenn damit et mais car pero porque cuando и но чтобы`

	negators = `no not never none nothing neither nor cannot dont doesnt wont non no_longer no_more
		avoid avoids avoiding prevent prevents preventing stop stops stopping skip skips skipping exclude excludes excluding
		omit omits omitting forbid forbids prohibit prohibits ban bans ignore ignores ignoring refrain bypass bypasses bypassing
		leave_out leaves_out leaving_out filter_out filters_out keep_out fails_to fail_to unable
		kein keine keinen keiner nicht nie niemals pas jamais aucun aucune nunca ningun ninguna nao не нет нельзя`

	// Contrasts are negators that also start a clause.
	contrasts = `without instead_of rather_than except other_than ohne sans sin sem без`

	// Late negators may follow what they govern.
	lateNegators = `excluded skipped avoided prevented omitted forbidden prohibited banned ignored untouched unchanged unmodified
		alone off_limits out_of_scope ruled_out not_allowed not_permitted`

	leadingNegators  = `不要 不得 不能 不会 不再 不可 没有 禁止 避免 防止 不 没 勿`
	trailingNegators = `ない ません 않 말`
	particles        = `的了和与在是把将要为对并及`

	// Common words fit any subject, so sharing one shows little.
	commonWords = `use add remove change fix make run check keep work code file new old current existing implement write read set
		try take go put give same good right proper correct issue step part case time finish start support handle move allow
		risk condition possible`

	// The words of each action.
	making    = `add implement write make support fix change handle set use move migrate`
	examining = `check read run review find investigate measure`
	removing  = `remove revert disable reject`

	// Undoing words turn a sentence against what it names, as a negation would.
	undoing = `remove revert disable reject fix replace decrease deduplicate miss issue guard protect hide fail`

	// Each line holds words that engineers use for one another.
	synonyms = `duplicate double twice second_time again repeat repeated redundant multiple more_than_once more_than_one dup extra doubled second another
		deduplicate dedupe dedup idempotent idempotency
		add create insert introduce append generate produce include
		remove delete drop erase purge strip eliminate get_rid_of take_out rip_out wipe
		change modify edit alter update touch adjust amend revise tweak
		fix repair mend resolve correct patch solve
		check verify validate confirm look_up looks_up looking_up lookup inspect examine
		find locate identify search discover track_down
		investigate diagnose debug look_into figure_out
		run execute invoke rerun ran
		use adopt employ choose chose chosen pick
		keep retain preserve kept maintain stay remain intact
		write wrote written draft
		implement build built develop
		move switch port relocate
		replace swap substitute
		increase raise bump extend grow lift enlarge lengthen
		decrease reduce lower cut shrink shorten minimise minimize
		enable turn_on switch_on activate
		disable turn_off switch_off deactivate shut_down halt
		allow permit accept
		reject refuse deny block disallow decline
		start begin launch
		finish complete finalise finalize wrap_up
		deploy release ship publish roll_out rollout
		revert rollback roll_back undo
		send deliver delivery emit sent
		fetch retrieve download
		store save persist
		show display render
		return respond response reply
		retry reattempt redeliver redelivery resend replay
		fail failure break broken broke
		pass succeed success green
		error exception
		issue bug defect problem fault
		flaky intermittent unstable
		fast quick speed_up faster quicker speed
		slow sluggish slower slow_down
		lose lost loss
		miss absent lack
		old outdated obsolete legacy deprecated
		large big huge
		race concurrent concurrency simultaneous simultaneously parallel same_time
		limit cap ceiling maximum max throttle rate_limit rate_limiting rate_limiter rate_limits rate_limited
		timeout time_out times_out timed_out
		expire expiry expiration ttl
		login log_in sign_in signin logon logging_in signing_in
		logout log_out sign_out
		auth authentication authenticate
		database db
		postgres postgresql
		kubernetes kube
		javascript js
		typescript ts
		config configuration configure settings
		doc docs documentation document
		repo repository
		directory folder dir
		dependency dep deps library libraries
		id identifier ids
		function func method
		parameter param argument arg
		environment env
		production prod
		application app
		endpoint route
		user customer
		charge bill
		row record
		paginate pagination paging
		cite citation reference quote
		paper article publication preprint
		summary summarise summarize
		pr pull_request
		sync synchronous synchronously
		async asynchronous asynchronously
		restart reboot
		image picture photo
		email mail
		sort sorted
		ascending oldest_first
		descending newest_first
		split break_up divide separate
		backup back_up backs_up backing_up backed_up
		latency response_time
		review go_over look_over audit
		insensitive ignore_case ignores_case ignoring_case
		sqlite
		mysql
		mongodb mongo
		graphql
		github
		arxiv
		oauth
		grpc
		websocket websockets
		ios
		macos`

	// Each line holds a word and then its opposites.
	opposites = `add remove
		keep remove replace change
		increase decrease
		enable disable remove
		allow reject
		pass fail
		deploy revert
		upgrade downgrade
		encrypt decrypt
		encode decode
		compress decompress
		lock unlock
		install uninstall
		import export
		show hide
		open close
		grant revoke
		login logout
		sync async
		fast slow
		ascending descending
		public private
		required optional
		valid invalid
		active inactive
		true false
		daily hourly weekly monthly
		weekly hourly monthly
		production staging
		client server`
)

type vocabulary struct {
	stop, joints, negators, contrasts, lateNegators map[string]bool
	phrases, phraseStarts, extensions, common       map[string]bool

	undoing   map[string]bool
	actions   map[string]Action
	roles     map[string]Role
	synonyms  map[string]string // a word or its stem -> the key of its line
	opposites map[[2]string]bool
	numbers   map[string]float64
	units     map[string]unit
	excess    string
}

// Prepare builds the vocabulary ahead of its first use.
func Prepare() { words() }

var words = sync.OnceValue(func() *vocabulary {
	v := &vocabulary{
		phrases: map[string]bool{}, phraseStarts: map[string]bool{}, actions: map[string]Action{}, roles: map[string]Role{},
		synonyms: map[string]string{}, opposites: map[[2]string]bool{}, numbers: numberWords(), units: units(),
	}
	v.stop, v.joints, v.extensions = v.set(stopWords), v.set(joints), v.set(extensions)
	v.negators, v.contrasts, v.lateNegators = v.set(negators), v.set(contrasts), v.set(lateNegators)
	for role, list := range map[Role]string{
		From:    "from",
		To:      "to into →",
		Before:  "before then pre prior_to until older_than earlier_than predating",
		After:   "after post since newer_than later_than",
		AtMost:  "at_most under below less_than fewer_than up_to no_more_than not_more_than < ≤",
		AtLeast: "at_least over above more_than greater_than no_less_than no_fewer_than > ≥",
	} {
		for phrase := range v.set(list) {
			v.roles[phrase] = role
		}
	}
	for line := range strings.Lines(synonyms) {
		key := Stem(strings.Fields(line)[0])
		for phrase := range v.set(line) {
			v.synonyms[phrase], v.synonyms[Stem(phrase)] = key, key
		}
	}
	for line := range strings.Lines(opposites) {
		pair := strings.Fields(line)
		for _, other := range pair[1:] {
			a, b := v.key(pair[0]), v.key(other)
			v.opposites[[2]string{a, b}], v.opposites[[2]string{b, a}] = true, true
		}
	}
	for action, list := range map[Action]string{Making: making, Examining: examining, Removing: removing} {
		for key := range v.keys(list) {
			v.actions[key] = action
		}
	}
	v.common, v.undoing, v.excess = v.keys(commonWords), v.keys(undoing), v.key("duplicate")
	return v
})

func (v *vocabulary) keys(list string) map[string]bool {
	keys := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		keys[v.key(word)] = true
	}
	return keys
}

// set reads a list, and notes its phrases.
func (v *vocabulary) set(list string) map[string]bool {
	set := map[string]bool{}
	for entry := range strings.FieldsSeq(list) {
		phrase := strings.ReplaceAll(entry, "_", " ")
		set[phrase] = true
		if first, _, several := strings.Cut(phrase, " "); several {
			v.phrases[phrase], v.phraseStarts[first] = true, true
		}
	}
	return set
}

func (v *vocabulary) key(word string) string {
	if key, known := v.synonyms[word]; known {
		return key
	}
	stem := Stem(word)
	if key, known := v.synonyms[stem]; known {
		return key
	}
	return stem
}
