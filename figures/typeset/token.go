package typeset

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A token is a character or a command.
type token struct {
	r    rune   // zero for a command
	name string // a command's, without its backslash
}

// shift is the character of a dollar that opens or closes maths. The zero token ends the input.
const shift rune = -1

func (t token) String() string {
	switch {
	case t.name != "":
		return `\` + t.name
	case t.r == shift:
		return "$"
	}
	return string(t.r)
}

func isLetter(r rune) bool { return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' }

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

// respell replaces a Windows line end, and the signs that text fonts lack but can spell.
var respell = strings.NewReplacer("\r\n", "\n", "℃", "°C", "℉", "°F")

// clean returns text with its accents composed, its line ends as newlines, and nothing invisible.
func clean(text string) (string, error) {
	if len(text) > MaxLength {
		return "", errorf("a label of %d bytes is too long: %.20q…", len(text), text).Hintf("the limit is %d", MaxLength)
	}
	if !utf8.ValidString(text) {
		return "", errorf("the label %.40q is not UTF-8", text)
	}
	return norm.NFC.String(strings.Map(func(r rune) rune {
		switch {
		case r == '\u2028' || r == '\u2029':
			return '\n'
		case r >= '\u00ad' && unicode.In(r, unicode.Cf, unicode.Variation_Selector):
			return -1
		}
		return r
	}, respell.Replace(text))), nil
}

// literal returns each character of text as itself.
func literal(text string) ([]token, error) {
	tokens := make([]token, 0, len(text))
	for _, r := range text {
		if r == 0 {
			return nil, controlError(r)
		}
		tokens = append(tokens, token{r: r})
	}
	return tokens, nil
}

// tokenize splits a label into characters and commands, and decides which dollars mark maths.
func tokenize(text string) ([]token, error) {
	tokens := make([]token, 0, len(text))
	for i := 0; i < len(text); {
		t, n := firstToken(text[i:])
		switch {
		case t == token{}:
			return nil, controlError(0)
		case t.r == '$':
			maths, end, err := mathsAt(text, i)
			if err != nil {
				return nil, err
			}
			if maths != "" {
				if tokens, err = appendMaths(tokens, maths); err != nil {
					return nil, err
				}
				i = end
				continue
			}
		}
		tokens = append(tokens, t)
		i += n
	}
	return tokens, nil
}

// appendMaths appends the tokens of some maths, between shifts.
func appendMaths(tokens []token, maths string) ([]token, error) {
	tokens = append(tokens, token{r: shift})
	for maths != "" {
		t, n := firstToken(maths)
		maths = maths[n:]
		switch {
		case t.r == '$':
			t.r = shift
		case t == token{}:
			return nil, controlError(0)
		case t.r == '\t' || t.r == '\n':
			// Between double quotes, TOML makes a tab of the start of \theta, and a newline of \nu's.
			rest := leadingLetters(maths)
			if _, known := symbols().byName[escapeLetter(t.r)+rest]; known || t.r == '\t' && len(rest) > 1 {
				return nil, controlError(t.r)
			}
		}
		tokens = append(tokens, t)
	}
	return append(tokens, token{r: shift}), nil
}

// firstToken returns the token that text starts with, and its length in bytes.
func firstToken(text string) (token, int) {
	r, n := utf8.DecodeRuneInString(text)
	if r != '\\' || len(text) == 1 {
		return token{r: r}, n
	}
	name := leadingLetters(text[1:])
	if name == "" {
		_, n = utf8.DecodeRuneInString(text[1:])
		name = text[1 : 1+n]
	}
	return token{name: name}, 1 + len(name)
}

func leadingLetters(text string) string {
	return text[:len(text)-len(strings.TrimLeftFunc(text, isLetter))]
}

// escapeLetter returns the letter that TOML turns, with a backslash, into a control character.
func escapeLetter(r rune) string {
	if i := strings.IndexRune("\b\t\n\f\r\x1b", r); i >= 0 {
		return "btnfre"[i : i+1]
	}
	return ""
}

func controlError(r rune) error {
	err := errorf("the label holds the control character %U", r)
	if letter := escapeLetter(r); letter != "" {
		return err.Hintf(`between double quotes, \%s is that character: write the label in single quotes`, letter)
	}
	return err
}
