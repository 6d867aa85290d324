package formula

import (
	"errors"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/builtin"
	"github.com/expr-lang/expr/conf"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/parser/lexer"

	"github.com/refig/refig/figures/diag"
)

// Limits on a formula, well above real use.
const (
	MaxLength  = 20_000 // bytes
	MaxNesting = 1_000  // operations within operations
	MaxParts   = 10_000 // values, names and operations in all
)

const oddNameHint = `write a column with an unusual name as col("its name")`

// syntaxConfig has expr parse count and sum as plain calls, which by default it does not.
var syntaxConfig = conf.Config{
	DisableIfOperator: true,
	Functions:         conf.FunctionsTable{"count": (*builtin.Function)(nil), "sum": nil},
}

// readSyntax parses text with expr, and refuses what expr would read in a way that the writer did not mean.
func readSyntax(text string) (ast.Node, error) {
	switch {
	case len(text) > MaxLength:
		return nil, errorf("the formula is longer than the limit of %d bytes", MaxLength)
	case !utf8.ValidString(text):
		return nil, errorf("the formula is not UTF-8")
	case strings.TrimSpace(text) == "":
		return nil, errorf("the formula is empty")
	}
	masked := maskDots(text)
	tokens, err := lexer.Lex(file.NewSource(masked))
	if err != nil {
		return nil, syntaxError(text, err)
	}
	if err := checkTokens([]rune(text), tokens); err != nil {
		return nil, err
	}
	config := syntaxConfig // expr keeps a cache in it
	tree, err := parser.ParseWithConfig(masked, &config)
	if err != nil {
		return nil, syntaxError(text, err)
	}
	return tree.Node, nil
}

// maskedDot is a letter that stands for the dots of a name such as beta.1, in which expr would see a number.
const maskedDot = "\uA78F"

// words matches a text in quotes, a number, or a name.
var words = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|` + "`[^`]*`" + `|\d[\w.]*|[\pL_][\pL\pN_]*(?:\.[\pL\pN_]+)*`)
})

func maskDots(text string) string {
	if !strings.Contains(text, ".") {
		return text
	}
	return words().ReplaceAllStringFunc(text, func(word string) string {
		if strings.IndexAny(word, "\"'`0123456789") == 0 {
			return word
		}
		return strings.ReplaceAll(word, ".", maskedDot)
	})
}

// foreignOperators are those of other languages, with what to write here.
var foreignOperators = map[string]string{
	"=":  "to compare, write ==",
	"&":  "write && or and",
	"|":  "write || or or",
	"..": "write a range as 1 <= x <= 5",
	";":  "separate arguments with commas",
	"#":  "a formula cannot hold a comment",
	"::": oddNameHint,
}

func checkTokens(text []rune, tokens []lexer.Token) error {
	end, previous, extracting := 0, "", false
	for _, token := range tokens {
		from := min(max(token.From, end), len(text))
		if token.Kind == lexer.EOF {
			from = len(text)
		}
		// expr drops comments, so that Python's a // b would be a.
		if gap := strings.TrimSpace(string(text[end:from])); strings.HasPrefix(gap, "/") {
			return errorf("%.2s is not an operator", gap).Hintf("for whole division, write floor(a / b)")
		}
		if hint, ok := foreignOperators[token.Value]; ok && token.Kind == lexer.Operator {
			return errorf("%s is not an operator", token.Value).Hintf("%s", hint)
		}
		// In R and pandas, backticks hold a column's name.
		isPattern := previous == "matches" || previous == "," && extracting
		if token.Kind == lexer.String && text[from] == '`' && !isPattern {
			return errorf("backticks may hold only a pattern").Hintf("for a column, write col(%q)", token.Value)
		}
		end, previous = min(max(token.To, from), len(text)), token.Value
		extracting = extracting || token.Is(lexer.Identifier, "extract")
	}
	return nil
}

func syntaxError(text string, err error) *diag.Error {
	var at *file.Error
	if !errors.As(err, &at) {
		return errorf("cannot read the formula: %v", err)
	}
	runes := []rune(text)
	from := min(max(at.From, 0), len(runes))
	word := string(runes[from:min(max(at.To, from), len(runes))])
	switch {
	case strings.Contains(at.Message, "token EOF"), strings.Contains(at.Message, "unexpected end"):
		return errorf("the formula ends too soon").Hintf("is a bracket or a value missing?")
	case strings.Contains(at.Message, "not terminated"):
		return errorf("a text in the formula has no closing quote")
	case strings.Contains(at.Message, "escape"):
		return errorf("a text in the formula has an unknown backslash escape").
			Hintf("double the backslash, or write a pattern in backticks")
	case strings.ContainsAny(word, "“”‘’"):
		return errorf("the formula has a curly quote").Hintf(`write straight quotes, as in "text"`)
	case strings.HasPrefix(at.Message, "unexpected token"), strings.HasPrefix(at.Message, "unrecognized"),
		strings.HasPrefix(at.Message, "bad number"):
		return errorf("unexpected %q at character %d of the formula", word, from+1).
			Hintf("put text in quotes, and %s", oddNameHint)
	}
	return errorf("cannot read the formula: %s", at.Message)
}
