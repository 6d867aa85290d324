package chart

import "github.com/refig/refig/figures/summary"

type mark struct{ summary summary.Kind }

func markNamed(name string) *mark {
	switch kind := summary.Kind(name); kind {
	case summary.Histogram, summary.Box, summary.Violin:
		return &mark{summary: kind}
	}
	return &mark{}
}
