package lint

import (
	"slices"
	"strings"
	"unicode/utf8"
)

var (
	grammar = wordsOf(`a an the this that these those it its it's i we our you your they their them my me us there here
		is are was were be been being has have had do does did will would should can could may might must shall
		of in on at to for with from by as into about around up out and or but so if then than also just all any some
		each every both very really please not no`)

	negations = wordsOf(`no not never don't dont doesn't isn't aren't wasn't haven't hasn't won't cannot can't without avoid resist nor`)

	auxiliaries = wordsOf(`is are was were be has have had does do will would should shall can cannot can't must may
		isn't aren't doesn't don't won't never longer`)

	// verbs are those that begin an instruction.
	verbs = wordsOf(`accept add adopt allow analyse analyze answer appear apply archive ask audit avoid backfill block bring build bump
		cache call cancel cap change charge check choose clean clear close collect commit compare compile complete compute configure
		confirm connect convert copy count cover create cut debug decide define delete deliver deploy design detect disable display
		document download draft drop edit eliminate emit enable encrypt end enforce ensure expire export expose extend extract fail
		fetch fill filter find finish fix flag gather get give guard handle hide hold identify implement import improve include
		increase insert install introduce investigate keep land launch leave let limit list load lock log look lower make mark measure
		merge move open parse pass patch pay pick pin port prepare prevent print produce prove provide publish purge push put raise
		reach read rebuild receive record redesign redirect reduce refactor refresh refund refuse reject release remove rename render
		repair replace reply report reproduce require research reset resolve respond restart restore retire retry return revert review
		revoke rewrite roll rotate run save scan see select send serve set ship show sign skip sort speed split start stay stop store
		stream strip submit succeed support swap switch sync take teach tell test throttle track trim turn unblock update upgrade
		upload use verify wire work wrap write`)

	// plainlyEnglish leaves out short words, such as "in" and "no", that other languages have too.
	plainlyEnglish = wordsOf(`the this that these those it its it's you your they their our there are were be been has have had does did
		would should can could might must of with from by into about up out and or but if then than when not all any some each every
		only still after before because why what which how everything nothing sure works good better things stuff`)

	plainlyForeign = wordsOf(`der das und nicht ist mit von zu wird werden ein eine auf bei weil le les des une est pour dans avec sur pas
		el los las una del para por que con se uma não nao em com il di che della per het een van niet voor och att inte ikke og
		jest nie się dla yang dan untuk dengan ve bir için ja ei de la du`)
)

// isEnglish reports whether a packet's prose, taken together, reads as English.
func isEnglish(words []string) bool {
	const fewWords, wordsPerSign = 8, 8
	prose := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return word == aName || word == aNumber })
	signs := plainlyEnglish.count(prose) + verbs.count(prose)
	return signs >= countFunc(prose, isForeign) && (len(prose) < fewWords || signs*wordsPerSign >= len(prose))
}

// foreign spots a sentence in another language within an English packet.
func (s sentence) foreign() bool {
	return countFunc(s.words, isForeign) > plainlyEnglish.count(s.words)
}

func isForeign(word string) bool {
	return plainlyForeign.has(word) || utf8.RuneCountInString(word) != len(word)
}

// instructs reports whether words begin as a command does.
func instructs(words []string) bool {
	if len(words) < 2 || grammar.has(words[0]) {
		return len(words) == 1 && verbs.has(words[0])
	}
	return verbs.has(words[0]) || hasVerbEnding(words[0]) || slices.Contains([]string{"the", "a", "an", "all", "every", "each"}, words[1])
}

// states reports whether words hold a verb after their subject.
func states(words []string) bool {
	return len(words) > 1 && slices.ContainsFunc(words[1:], func(word string) bool {
		return auxiliaries.has(word) || strings.HasSuffix(word, "ed") || hasVerbEnding(strings.TrimSuffix(word, "s")) ||
			verbs.has(strings.TrimSuffix(word, "s")) || verbs.has(strings.TrimSuffix(word, "es"))
	})
}

func hasVerbEnding(word string) bool {
	const shortest = 6
	return len(word) >= shortest && slices.Contains([]string{"ate", "ize", "ise", "ify"}, word[len(word)-3:])
}
