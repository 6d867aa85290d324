package canvas

import "errors"

func (p *Picture) pdf(Meta) ([]byte, error) { return nil, errors.New("PDF is not written yet") }
