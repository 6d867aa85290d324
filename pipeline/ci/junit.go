package ci

import (
	"cmp"
	"encoding/xml"
	"slices"
	"strings"
)

type testSuite struct {
	Name     string     `xml:"name,attr"`
	Tests    int        `xml:"tests,attr"`
	Failures int        `xml:"failures,attr"`
	Errors   int        `xml:"errors,attr"`
	Cases    []testCase `xml:"testcase"`
}

type testCase struct {
	Class   string   `xml:"classname,attr"`
	Name    string   `xml:"name,attr"`
	File    string   `xml:"file,attr,omitempty"`
	Line    int      `xml:"line,attr,omitempty"`
	Failure *problem `xml:"failure"`
	Error   *problem `xml:"error"`
	Output  string   `xml:"system-out,omitempty"`
}

type problem struct {
	Type    string `xml:"type,attr"`
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// JUnit returns the outcome as a test report, with a case for each figure, claim and shared file.
func (o Outcome) JUnit() []byte {
	suite := testSuite{Name: "refig " + o.Suite}
	for _, it := range o.items() {
		c := testCase{Class: suite.Name, Name: it.name, File: it.file}
		p := problem{Type: string(it.state)}
		for _, f := range it.findings {
			p.Message = cmp.Or(p.Message, f.message)
			p.Text += strings.TrimPrefix(f.String()+": ", ": ") + f.message + "\n"
			if f.File == c.File {
				c.Line = cmp.Or(c.Line, f.Line)
			}
		}
		switch {
		case slices.ContainsFunc(it.findings, func(f finding) bool { return f.mistake }):
			c.Error = &p
			suite.Errors++
		case !o.Passes(it.state):
			c.Failure = &p
			suite.Failures++
		default:
			c.Output = p.Text
		}
		suite.Cases = append(suite.Cases, c)
		for _, claim := range it.claims {
			c := testCase{Class: suite.Name + "." + it.name, Name: "claim " + claim.Name, File: it.file, Line: claim.Line}
			if !claim.Holds {
				c.Failure = &problem{Type: "false", Message: claim.Falsehood()}
				suite.Failures++
			}
			suite.Cases = append(suite.Cases, c)
		}
	}
	suite.Tests = len(suite.Cases)
	encoded, _ := xml.MarshalIndent(struct { // strings and numbers always encode
		XMLName xml.Name  `xml:"testsuites"`
		Suite   testSuite `xml:"testsuite"`
	}{Suite: suite}, "", "  ")
	return []byte(xml.Header + string(encoded) + "\n")
}
