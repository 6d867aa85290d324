package spike

import "github.com/refig/refig/figures/model"

// ModesParams are the arguments of [Modes].
type ModesParams struct {
	N            int       `doc:"training examples" min:"1"`
	Factors      []float64 `doc:"λ/n for each mode, where λ is its eigenvalue of W" above:"0"`
	Coefficients []float64 `doc:"the weights' coordinate c along each mode, or one for all"`
}

// Validate asks for as many coefficients as modes.
func (p ModesParams) Validate() error {
	if len(p.Factors) < 1 || len(p.Factors) > p.N {
		return model.Errorf("factors", "factors must have from 1 to n (%d) values, not %d", p.N, len(p.Factors))
	}
	if given := len(p.Coefficients); given != 1 && given != len(p.Factors) {
		return model.Errorf("coefficients", "coefficients must have one value, or one for each of the %d factors, not %d",
			len(p.Factors), given)
	}
	return nil
}

// A ModesRow holds what one eigendirection of W contributes.
type ModesRow struct {
	Mode        int     `doc:"the mode, from 1"`
	Eigenvalue  float64 `doc:"λ"`
	Coefficient float64 `doc:"c"`
	Test        float64 `doc:"its fresh nuisance variance, λc²"`
	Train       float64 `doc:"its mean squared nuisance response on the training set, λ²c²/n"`
	Factor      float64 `doc:"train over test, λ/n"`
}

// Modes splits the nuisance of any training set by the eigendirections of W:
//
//	αᵀWα = Σλc²    αᵀW²α/n = Σλ²c²/n
func Modes(p ModesParams) ([]ModesRow, error) {
	if err := model.Check(p); err != nil {
		return nil, err
	}
	rows := make([]ModesRow, len(p.Factors))
	for i, factor := range p.Factors {
		lambda, c := factor*float64(p.N), p.Coefficients[i%len(p.Coefficients)]
		test := lambda * c * c
		rows[i] = ModesRow{Mode: i + 1, Eigenvalue: lambda, Coefficient: c, Test: test, Train: factor * test, Factor: factor}
	}
	return rows, nil
}
