package secret

import (
	"encoding/json"
	"strings"
	"testing"
)

// random is made up. Tokens are joined at run time so that no scanner flags this file.
const random = "q7Zk2LmP9xRt4VbN8cWy3HdJ6sFg1AeU5oKi"

var secrets = []struct {
	before, secret, after string
	kind                  Kind
}{
	{"use ", "ghp_" + random, " to push", "GitHub token"},
	{"", "AKIA" + "Q7ZK2LMP9XRT4VBN", ".", "AWS access key"},
	{"ANTHROPIC_API_KEY=", "sk-ant-api03-" + random, "\n", "Anthropic key"},
	{"(", "sk-proj-" + random, ")", "API key"},
	{"key `", "sk_live_" + random, "`", "Stripe key"},
	{"", "xoxb-" + "2048117733-" + random, "", "Slack token"},
	{"https://", "hooks.slack.com/services/" + "T01/B02/" + random, "", "Slack webhook"},
	{"cookie ", "eyJhbGciOiJIUzI1NiJ9." + "eyJzdWIiOiIxIn0." + random, ".", webToken},
	{"", "-----BEGIN RSA PRIVATE" + " KEY-----\n" + random + "\nab==\n-----END RSA PRIVATE KEY-----", "\nnext", privateKey},
	{"", "-----BEGIN PRIVATE" + " KEY-----\n" + random, "\n(cut off)", privateKey},
	{"postgres://app:", "hunter22", "@db.internal:5432/shop", urlPassword},
	{"redis://:", "p@ssw0rd!", "@cache", urlPassword},
	{"export DB_PASSWORD=", "correcthorsebattery", " && make", password},
	{`{"password": "`, "Tr0ub4dor&3(x)", `"}`, password},
	{"**Password:** `", "Winter2031!", "`", password},
	{"The admin password is ", "Winter2031", ".", password},
	{"log in with password `", "Winter2031", "`", password},
	{"mysql --password ", "s3cr3tpw", " shop", password},
	{"curl -u deploy:", "s3cr3tpw", " localhost", password},
	{"Authorization: Bearer ", random, "", token},
	{"API key: ", "9f86d081884c7d659a2feaa0c55ad015", "", token},
	{"aws_secret_access_key = ", "q7Zk2LmP9/xRt4VbN8cW+y3HdJ6sFg1AeU5oKiab", "", token},
	{"| client_secret | ", random, " |", token},
	{"db?password=", "hunter22", "&sslmode=off", password},
	{"JWT_SECRET=", "s3cr3t-pw", "", token},
	{"MAILGUN_KEY=", random, "", token},
	{"/feed?access_token=", random, "&page=2", token},
}

func TestSecretsAreFoundAndMasked(t *testing.T) {
	for _, c := range secrets {
		text := c.before + c.secret + c.after
		want := c.before + "[masked " + string(c.kind) + "]" + c.after
		if got := Mask(text); got != want {
			t.Errorf("Mask(%q) = %q, want %q", text, got, want)
		}
		if left := Find(want); left != nil {
			t.Errorf("masked text %q still holds %v", want, left)
		}
	}
}

func TestMaskedJSONIsStillJSON(t *testing.T) {
	for _, c := range secrets {
		if strings.Contains(c.secret+c.after, "&") {
			continue // the encoder spells it as an escape
		}
		encoded, _ := json.Marshal("line\n" + c.before + c.secret + c.after)
		var decoded string
		if err := json.Unmarshal([]byte(Mask(string(encoded))), &decoded); err != nil || strings.Contains(decoded, c.secret) {
			t.Errorf("masking %s gave %q, %v", encoded, decoded, err)
		}
	}
}

func TestAnExcerptIsMaskedByWhatItsSourceShows(t *testing.T) {
	if got := Masker("Password: Winter2031")("use Winter2031"); got != "use [masked password]" {
		t.Errorf("got %q", got)
	}
}

func TestLookalikesAreLeftAlone(t *testing.T) {
	for _, text := range []string{
		"fixed in 9fceb02d0ae598e95dc970b74767f19372d61af8",
		"session token: 123e4567-e89b-12d3-a456-426614174000",
		"sha256:9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08",
		"cache_key=9f86d081884c7d659a2feaa0c55ad015", "next_page_token=" + random,
		"API_KEY=your-api-key-here", "API_KEY=<key>", "TOKEN=${GITHUB_TOKEN}", "password: $DB_PASSWORD",
		"ghp_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx", "sk-ant-api03-...", "DB_PASSWORD=changeme", "password: ********",
		"postgres://user:password@localhost/db", "postgres://shop:shop@localhost/db", "https://host:8080/a@b",
		"return 400 when password is missing", "password: required", "password: 8-char minimum", "password is argon2id-hashed",
		`{"password": "password_required"}`, "password = form.password2.value", "token = os.Getenv(\"TOKEN_V2\")",
		"apiKey: process.env.OPENAI_API_KEY", "secret: projects/shop/secrets/stripe-key", "token: refreshAccessTokenIfExpired",
		"branch sk-refactor-the-billing-module-v2", "PWD=/home/dev/shop2", "max_tokens=4096", "docker run -u 1000:1000 app",
		"Basic authentication/authorization", "Bearer YOUR_ACCESS_TOKEN_2",
		"a file that starts with -----BEGIN PRIVATE KEY----- is refused",
		"-----BEGIN PUBLIC KEY-----\n" + random + "\n-----END PUBLIC KEY-----",
	} {
		if found := Find(text); found != nil {
			t.Errorf("%q: found %v", text, found)
		}
	}
}

func FuzzMatchesAreOrderedAndInBounds(f *testing.F) {
	for _, c := range secrets {
		f.Add(c.before + c.secret + c.after)
	}
	f.Fuzz(func(t *testing.T, text string) {
		at := 0
		for _, match := range Find(text) {
			if match.Start < at || match.End <= match.Start || match.End > len(text) {
				t.Fatalf("match %v after offset %d in %q", match, at, text)
			}
			at = match.End
		}
	})
}

func BenchmarkMask(b *testing.B) {
	text := strings.Repeat("func (s *Store) Get(key string) (token Token, err error) { // see https://host/a?b=1 at 9fceb02d\n", 10_000)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		Mask(text)
	}
}
