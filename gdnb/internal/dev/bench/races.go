package main

// A race is one piece of work, done by gdnb and by a peer.
type race struct {
	group group
	title string
	table table
	ours  work // nil for the gdnb command
	// theirs is the peer's script and its first arguments, and peer is its name.
	theirs, peer string
	// agreement is how far the answers may differ. Shuffled descents differ by their noise.
	agreement float64
}

// A group is one table of the manual.
type group struct {
	name, heading string
	run           func(r race, index int)
}

var (
	cells = group{"cells", `| Warm cell | gdnb, ms | Peer | Peer, ms | Share of the peer's time |
|---|--:|---|--:|--:|`, raceCells}
	descent  = group{"descent", heading("Peer (layout, BLAS threads)", ""), raceToTheSameAnswer}
	files    = group{"files", descent.heading, raceToTheSameAnswer}
	models   = group{"models", heading("scikit-learn (tolerance, layout, threads × jobs)", "Digits"), raceToOptimum}
	networks = group{"networks", heading("Peer (layout, BLAS threads)", "Held-out accuracy"), raceNetworks}

	streaming = group{"streaming", "| Rows × features | File, MB | Seconds | Peak MB |\n|---|--:|--:|--:|", stream}
)

var races = []race{
	{group: cells},

	{descent, "batch, 100 steps, A", tableA, batch, "peers.py gram 0.05", "NumPy by XᵀX, as gdnb", 1e-9},
	{descent, "batch, 100 steps, B", tableB, batch, "peers.py gram 0.05", "NumPy by XᵀX, as gdnb", 1e-9},
	{descent, "batch, 100 steps, A", tableA, batch, "peers.py batch 0.05", "NumPy loop, without XᵀX", 1e-9},
	{descent, "batch, 100 steps, B", tableB, batch, "peers.py batch 0.05", "NumPy loop, without XᵀX", 1e-9},
	{descent, "houses, 1,000,000 steps", houses, long, "peers.py long 5e-5", "NumPy loop", 1e-9},
	{descent, "SGD, 5 epochs, A", tableA, sgd, "peers.py sgd 1e-4", "SGDRegressor", 0.03},
	{descent, "SGD, 5 epochs, B", tableB, sgd, "peers.py sgd 1e-4", "SGDRegressor", 0.03},
	{descent, "mini-batch 32, 5 epochs, A", tableA, miniBatch, "peers.py minibatch 3e-3", "NumPy loop", 0.03},
	{descent, "mini-batch 32, 5 epochs, B", tableB, miniBatch, "peers.py minibatch 3e-3", "NumPy loop", 0.03},

	{models, "logistic, A", classesA, fitting(logistic), "solvers.py logistic", "", 1e-6},
	{models, "logistic, B", classesB, fitting(logistic), "solvers.py logistic", "", 1e-6},
	{models, "lasso, 50 λ × 5 folds, B", tableB, fitting(lasso), "solvers.py lasso", "", 1e-6},
	{models, "softmax with a ridge, the digits", digits, fitting(softmax), "solvers.py softmax", "", 1e-6},
	{models, "softmax with a ridge, 100,000 × 64 in 10 classes",
		tenClasses, fitting(softmax), "solvers.py softmax", "", 1e-6},

	{networks, "the digits, 64-32-10, 200 epochs", digits, network(32, 200), "networks.py 32 200", "MLPClassifier", 0},
	{networks, "20,000 generated rows, 784-128-10, 10 epochs",
		pictures, network(128, 10), "networks.py 128 10", "MLPClassifier", 0},

	{files, "reading A from CSV", csvA, read, "peers.py read 0", "pandas", 1e-12},
	{files, "`gdnb fit`, 500,000 × 16", csvHalfA, nil, "peers.py fit 0", "pandas, scaling and SGDRegressor", 0.05},
	{files, "`gdnb fit --logistic`, 500,000 × 16, correlated",
		csvCorrelated, nil, "peers.py classify 0", "pandas, scaling and lbfgs", 0.05},

	{group: streaming, title: "1,000,000 × 16", table: csvA, agreement: 0.005},
	{group: streaming, title: "10,000,000 × 16", table: csvTenA, agreement: 0.005},
}
