package claim

import (
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/refig/refig/figures/diag"
	"github.com/refig/refig/figures/table"
)

// A format says how a value is printed.
type format struct {
	before, after string
	verb          byte // 'f', 'e', 'g', or 's' for the value as a sidecar spells it
	precision     int
	plus          bool // shows the sign of a positive number
	grouped       bool // separates thousands
	percent       bool // multiplies by 100
}

var formatPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^((?:[^%]|%%)*)%([+,']*)(?:([dis])|(?:\.(\d{1,2}))?([feg])|\.(\d{1,2})%)((?:[^%]|%%)*)$`)
})

func parseFormat(text string) (format, error) {
	parts := formatPattern().FindStringSubmatch(text)
	if parts == nil {
		return format{}, diag.Place{}.Errorf("cannot read the format %q", text).
			Hintf(`it needs one verb, such as %%d, %%,d, %%.2f, %%.1e, %%.3g, %%.1%% or %%s; %%%% is a plain percent sign`)
	}
	flags, verb, precision := parts[2], parts[3]+parts[5], parts[4]+parts[6]
	f := format{
		before: strings.ReplaceAll(parts[1], "%%", "%"), after: strings.ReplaceAll(parts[7], "%%", "%"),
		verb: 'f', plus: strings.Contains(flags, "+"), grouped: strings.ContainsAny(flags, ",'"),
	}
	f.precision, _ = strconv.Atoi(precision)
	switch verb {
	case "d", "i":
	case "":
		f.percent, f.after = true, "%"+f.after
	default:
		if f.verb = verb[0]; precision == "" {
			f.precision = 6
		}
	}
	return f, nil
}

// print returns v in plain Unicode and in LaTeX.
func (f format) print(v table.Value) (text, tex string) {
	if v.Missing() {
		return "missing", texText("missing")
	}
	if !v.Type.Numeric() {
		text = f.before + v.String() + f.after
		return text, texText(text)
	}
	text, tex = f.typeset(f.digits(v))
	return f.before + text + f.after, texText(f.before) + tex + texText(f.after)
}

// digits returns a number as printf would.
func (f format) digits(v table.Value) string {
	if f.verb == 's' || math.IsInf(v.Float, 0) {
		return v.String()
	}
	x := big.NewFloat(v.Float)
	switch {
	case f.percent: // in decimal, so that it agrees with the same number written out
		exact := decimal(v)
		x.SetRat(exact.Mul(exact, big.NewRat(100, 1)))
	case v.Type == table.Integer:
		x = new(big.Float).SetInt64(v.Int)
	}
	if f.verb != 'g' {
		return x.Text(f.verb, f.precision)
	}
	// Unlike printf, keep the zeros at the end: in a paper they are significant.
	decimals := max(f.precision-1, 0)
	scientific := x.Text('e', decimals)
	_, exponent, _ := strings.Cut(scientific, "e")
	if power, _ := strconv.Atoi(exponent); -4 <= power && power <= decimals {
		return x.Text('f', decimals-power)
	}
	return scientific
}

// typeset gives digits a true minus sign, thousands separators and a raised exponent.
func (f format) typeset(digits string) (text, tex string) {
	digits, negative := strings.CutPrefix(digits, "-")
	mantissa, exponent, scientific := strings.Cut(digits, "e")
	if f.grouped {
		whole, _, _ := strings.Cut(mantissa, ".")
		for i := len(whole) - 3; i > 0; i -= 3 {
			mantissa = mantissa[:i] + "," + mantissa[i:]
		}
	}
	switch zero := strings.Trim(mantissa, "0.") == ""; {
	case negative && !zero:
		mantissa = "-" + mantissa
	case f.plus:
		mantissa = "+" + mantissa
	}
	text = strings.NewReplacer("-", "−", "inf", "∞").Replace(mantissa)
	tex = strings.NewReplacer(",", "{,}", "inf", `\infty`).Replace(mantissa)
	if scientific {
		power, _ := strconv.Atoi(exponent)
		text += "×10" + strings.Map(superscript, strconv.Itoa(power))
		tex += `\times10^{` + strconv.Itoa(power) + "}"
	}
	if strings.ContainsAny(tex, `+-\`) {
		tex = `\ensuremath{` + tex + "}"
	}
	return text, tex
}

func superscript(r rune) rune {
	return []rune("⁰¹²³⁴⁵⁶⁷⁸⁹⁻")[strings.IndexRune("0123456789-", r)]
}
