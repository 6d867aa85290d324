GO ?= go
export CGO_ENABLED ?= 0

.PHONY: figures check verify test lint bin/refig

# Rebuild whatever is stale in out/.
figures: bin/refig
	bin/refig build

check verify: bin/refig
	bin/refig $@

test:
	$(GO) test ./...

lint:
	$(GO) vet ./...
	golangci-lint run

# Go knows best whether the program is stale.
bin/refig:
	$(GO) build -o $@ ./cmd/refig
