// Refig rebuilds a paper's figures and proves its numbers.
package main

import "github.com/refig/refig/pipeline/cli"

func main() { cli.Main() }
