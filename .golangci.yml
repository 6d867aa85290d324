version: "2"
run:
  tests: true
linters:
  default: standard
  enable: [errorlint, misspell, unconvert, unparam]
  settings:
    misspell:
      locale: ""
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
