package chart

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/refig/refig/figures/table"
)

// field matches {{column}} and {{column:%.3g}}. It takes the innermost braces, so 10^{{{k}}} works.
var field = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{\{([^{}]+?)(?::(%[^{}]*))?\}\}`) })

var verb = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^%(\+?,?)(?:\.(\d\d?))?([defg%])$`) })

// fieldsOf returns the columns that a template shows.
func fieldsOf(template string) []string {
	if !strings.Contains(template, "{{") {
		return nil
	}
	var names []string
	for _, match := range field().FindAllStringSubmatch(template, -1) {
		names = append(names, strings.TrimSpace(match[1]))
	}
	return names
}

// expand returns a template as typeset source, with each field replaced by its column's value.
func expand(template string, value func(column string) table.Value) (string, error) {
	if !strings.Contains(template, "{{") {
		return template, nil
	}
	var out strings.Builder
	done := 0
	for _, m := range field().FindAllStringSubmatchIndex(template, -1) {
		format, before := "", template[:m[0]]
		if m[4] >= 0 {
			format = strings.TrimSpace(template[m[4]:m[5]])
		}
		maths := strings.Count(unescaped.Replace(before), "$")%2 == 1
		shown, err := show(value(strings.TrimSpace(template[m[2]:m[3]])), format, maths)
		if err != nil {
			return "", err
		}
		out.WriteString(template[done:m[0]] + shown)
		done = m[1]
	}
	return out.String() + template[done:], nil
}

// missingName stands for a missing value wherever one must be named.
const missingName = "(missing)"

// nameOf returns a value as typeset source.
func nameOf(v table.Value) string {
	name, _ := show(v, "", false) // only a format can be wrong
	return name
}

// show returns a value as typeset source, for use inside maths or outside it.
func show(v table.Value, format string, maths bool) (string, error) {
	parts := verb().FindStringSubmatch(format)
	switch {
	case format != "" && parts == nil:
		return "", fmt.Errorf("%q is not a format such as %%.3g, %%.2f, %%.1e, %%d, %%,d or, for a percentage, %%.1%%", format)
	case format != "" && v.Type != "" && !v.Type.Numeric():
		return "", fmt.Errorf("the format %s is for numbers, but the column holds %s", format, v.Type)
	case v.Missing():
		return literal(missingName, maths), nil
	case !v.Type.Numeric():
		return literal(v.String(), maths), nil
	}
	digits := v.String()
	if parts != nil && !math.IsInf(v.Number(), 0) {
		digits = formatNumber(v.Number(), parts[1], parts[2], parts[3][0])
	}
	if mantissa, exponent, ok := strings.Cut(digits, "e"); ok {
		power, _ := strconv.Atoi(exponent)
		digits = strings.TrimPrefix(fmt.Sprintf(`%s{\times}10^{%d}`, mantissa, power), `1{\times}`)
		if !maths {
			return "$" + digits + "$", nil
		}
	}
	if maths {
		return strings.NewReplacer(",", "{,}", "%", `\%`, "inf", `\infty `).Replace(digits), nil
	}
	return strings.NewReplacer("-", "−", "inf", `$\infty$`).Replace(digits), nil
}

func formatNumber(x float64, flags, places string, kind byte) string {
	precision, err := strconv.Atoi(places)
	if err != nil {
		precision = 6
	}
	var digits string
	switch {
	case kind == 'd':
		digits = strconv.FormatFloat(x, 'f', 0, 64)
	case kind == '%' && places == "":
		digits = strconv.FormatFloat(100*x, 'f', 0, 64) + "%"
	case kind == '%':
		digits = strconv.FormatFloat(100*x, 'f', precision, 64) + "%"
	case kind == 'g' && math.Abs(x) >= 1 && math.Abs(x) < 1e6:
		// 1088 to three digits reads better as 1090 than as a power of ten.
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', precision, 64), 64)
		digits = strconv.FormatFloat(rounded, 'f', -1, 64)
	default:
		digits = strconv.FormatFloat(x, kind, precision, 64)
	}
	digits, negative := strings.CutPrefix(digits, "-")
	if strings.Contains(flags, ",") {
		for i := strings.IndexAny(digits+".", ".e%") - 3; i > 0; i -= 3 {
			digits = digits[:i] + "," + digits[i:]
		}
	}
	switch {
	case negative && strings.ContainsAny(digits, "123456789"):
		return "-" + digits
	case strings.Contains(flags, "+"):
		return "+" + digits
	}
	return digits
}

var (
	unescaped   = strings.NewReplacer(`\\`, "", `\$`, "") // leaves the dollars that open or close maths
	escapeText  = strings.NewReplacer(`\`, `\textbackslash{}`, "$", `\$`)
	escapeMaths = strings.NewReplacer(`\`, `\textbackslash{}`, "$", `\$`, "{", `\{`, "}", `\}`, "%", `\%`, "~", `\textasciitilde{}`)
)

// literal returns typeset source that shows text from the data exactly as it is.
func literal(text string, maths bool) string {
	if maths {
		return `\text{` + escapeMaths.Replace(text) + "}"
	}
	return escapeText.Replace(text)
}
