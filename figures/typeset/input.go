package typeset

import (
	"slices"
	"unicode"
)

// An input is the tokens still to be read. After the first mistake it is empty, so every loop ends.
type input struct {
	stack    []token // the next token is last
	produced int     // by macros
	depth    int
	err      error
}

func newInput(tokens []token) input {
	slices.Reverse(tokens)
	return input{stack: tokens}
}

func (in *input) fail(err error) {
	if in.err == nil {
		in.err = err
	}
	in.stack = nil
}

func (in *input) peek() token {
	if len(in.stack) == 0 {
		return token{}
	}
	return in.stack[len(in.stack)-1]
}

func (in *input) next() token {
	t := in.peek()
	in.stack = in.stack[:max(len(in.stack)-1, 0)]
	return t
}

// take reads the next token if it is the character r.
func (in *input) take(r rune) bool {
	found := in.peek().r == r
	if found {
		in.next()
	}
	return found
}

// push puts tokens before the rest.
func (in *input) push(tokens ...token) {
	if in.err == nil {
		for _, t := range slices.Backward(tokens) {
			in.stack = append(in.stack, t)
		}
	}
}

func (in *input) skipSpace() {
	for r := in.peek().r; r == ' ' || r == '\t' || r == '\n' || r > '\u009f' && unicode.IsSpace(r); r = in.peek().r {
		in.next()
	}
}

// enter goes one level deeper; leave comes back.
func (in *input) enter() {
	if in.depth++; in.depth > MaxDepth {
		in.fail(errorf("the label is nested more than %d deep", MaxDepth))
	}
}

func (in *input) leave() { in.depth-- }

// expect reads the token that must close what opener began.
func (in *input) expect(closer token, opener string) {
	if t := in.next(); t != closer {
		in.fail(errorf("%s has no matching %s", opener, closer))
	}
}

// needArgument skips to owner's argument, and fails if there is none.
func (in *input) needArgument(owner token) {
	in.skipSpace()
	if t := in.peek(); t == (token{}) || t.r == '}' || t.r == shift {
		in.fail(errorf("%s lacks an argument", owner))
	}
}

// rawArgument reads one token, or those between braces, without expanding them.
func (in *input) rawArgument(owner token) []token {
	in.needArgument(owner)
	if !in.take('{') {
		return []token{in.next()}
	}
	var tokens []token
	for depth := 0; len(in.stack) > 0 && (depth > 0 || in.peek().r != '}'); {
		t := in.next()
		switch t.r {
		case '{':
			depth++
		case '}':
			depth--
		}
		tokens = append(tokens, t)
	}
	in.expect(token{r: '}'}, "{")
	return tokens
}
