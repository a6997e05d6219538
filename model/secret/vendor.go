package secret

import (
	"strings"
	"sync"
)

// format is a token that its issuer marks with a prefix.
type format struct {
	kind     Kind
	prefixes string
	body     alphabet
	minBody  int
}

var formats = []format{
	{"AWS access key", "AKIA ASIA", upper | digit, 16},
	{"GitHub token", "ghp_ gho_ ghu_ ghs_ ghr_", alnum, 20},
	{"GitHub token", "github_pat_", wordBytes, 30},
	{"GitLab token", "glpat- glrt- gldt-", wordBytes, 20},
	{"Anthropic key", "sk-ant-", wordBytes, 20},
	{"API key", "sk- xai- pplx- gsk_ r8_ tvly- nvapi- lin_api_ ntn_ sbp_ sb_secret_", wordBytes, 20},
	{"Stripe key", "sk_live_ sk_test_ rk_live_ rk_test_ whsec_", alnum, 16},
	{"Slack token", "xoxb- xoxp- xoxa- xoxr- xoxs- xapp-", wordBytes, 16},
	{"Slack webhook", "hooks.slack.com/services/", base64Bytes, 30},
	{"Discord webhook", "discord.com/api/webhooks/", wordBytes | base64Sign, 50},
	{"Google key", "AIza", wordBytes, 30},
	{"Google token", "ya29. GOCSPX-", dottedBytes, 24},
	{"npm token", "npm_", alnum, 30},
	{"PyPI token", "pypi-AgE", wordBytes, 30},
	{"Hugging Face token", "hf_", alnum, 30},
	{"SendGrid key", "SG.", dottedBytes, 40},
	{"DigitalOcean token", "dop_v1_ doo_v1_", alnum, 40},
	{"Docker token", "dckr_pat_", wordBytes, 20},
	{"Shopify token", "shpat_ shpss_", alnum, 30},
	{"Vault token", "hvs.", wordBytes, 24},
	{"Atlassian token", "ATATT3", wordBytes | base64Sign, 40},
	{privateKey, "AGE-SECRET-KEY-1", upper | digit, 50},
	{webToken, "eyJ", dottedBytes, 40},
}

const webToken Kind = "JSON web token"

type prefixed struct {
	prefix string
	*format
}

var formatsByInitial = sync.OnceValue(func() *[256][]prefixed {
	var index [256][]prefixed
	for i := range formats {
		for prefix := range strings.FieldsSeq(formats[i].prefixes) {
			index[prefix[0]] = append(index[prefix[0]], prefixed{prefix, &formats[i]})
		}
	}
	return &index
})

func vendorToken(text string, start int) (Match, bool) {
	rest := text[start:]
	for _, f := range formatsByInitial()[rest[0]] {
		if len(rest) < len(f.prefix) || rest[1] != f.prefix[1] || !strings.HasPrefix(rest, f.prefix) {
			continue
		}
		body := strings.TrimRight(rest[len(f.prefix):f.body.skipValue(rest, len(f.prefix))], ".")
		if f.fits(body) {
			return Match{f.kind, start, start + len(f.prefix) + len(body)}, true
		}
	}
	return Match{}, false
}

func (f *format) fits(body string) bool {
	switch {
	case len(body) < f.minBody || isFiller(body):
		return false
	case f.kind == webToken:
		return strings.Count(body, ".") >= 2
	case f.body.has('-'):
		// Branch and package names also have short prefixes and hyphens.
		return !readsAsWords(body)
	}
	return true
}

// keyBlock matches a PEM private key, up to its last line or to where it was cut off.
func keyBlock(text string, start int) (Match, bool) {
	const dashes, maxLabel, minKeyLine = "-----", 48, 16
	label, _, closed := strings.Cut(text[start+len(dashes):min(len(text), start+maxLabel)], dashes)
	if !closed || !strings.Contains(label, "PRIVATE KEY") {
		return Match{}, false
	}
	at := start + len(label) + 2*len(dashes)
	end := 0
	for gapEnd := at + maxKeyGap; at < min(len(text), gapEnd) && text[at] != '"'; {
		if strings.HasPrefix(text[at:], "-----END"+label[len("BEGIN"):]+dashes) && end > 0 {
			return Match{privateKey, start, at + len("-----END") + len(label) - len("BEGIN") + len(dashes)}, true
		}
		next := base64Bytes.skip(text, at)
		if line := text[at:next]; len(line) >= minKeyLine && !isFiller(line) {
			end, gapEnd = next, next+maxKeyGap
		}
		at = max(next, at+separatorWidth(text[at:]))
	}
	return Match{privateKey, start, end}, end > 0
}

// maxKeyGap leaves room for the headers of an encrypted key and for a short last line.
const maxKeyGap = 100
