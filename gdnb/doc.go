// Package gdnb is gradient descent for learning, teaching and use: data with named
// columns, z-scores, one descent routine, and a diagnosis that says whether to
// believe the result.
//
//	houses := gdnb.XY(area, price)
//	run := gdnb.Descend(gdnb.Linear(houses), gdnb.Settings{Alpha: 5e-5, Steps: 11})
//	fmt.Println(run.Model())    // the equation, in original units
//	fmt.Println(run.Diagnose()) // converged or not, why, and what to do
//
// [Fit] and [Solve] make all the choices themselves. [Logistic], [Softmax], [Network], [Ridge],
// [Lasso], [Data.Polynomial] and [CrossValidate] go beyond the straight line.
//
// A wrong call panics with one sentence that says what to change. Reading and
// writing files return errors, which [Must] unwraps in a notebook. A run that
// diverges is neither: it is a result, with a history to plot.
//
// # Where to start reading
//
// Three files hold all of gradient descent: linear.go (the loss and its gradient), descend.go
// (the loop) and rule.go (the update). The other formulas are in logistic.go, softmax.go,
// network.go, penalty.go and transform.go. The rest of this folder is what a caller gives and
// gets back. The tuned arithmetic and the diagnosis are in internal/core.
package gdnb

// Must returns value, or panics if err is not nil. It keeps error checks out of
// notebook cells.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
