package simd

// A Matrix is a view of Values: entry (i, j) is at i·RowStep + j·ColumnStep.
type Matrix struct {
	Values              []float64
	Rows, Columns       int
	RowStep, ColumnStep int
}

// Dense views the first of the values as a matrix, row after row.
func Dense(values []float64, rows, columns int) Matrix {
	return Matrix{Values: values[:rows*columns], Rows: rows, Columns: columns, RowStep: columns, ColumnStep: 1}
}

// T returns the transpose, which shares the values.
func (m Matrix) T() Matrix {
	return Matrix{Values: m.Values, Rows: m.Columns, Columns: m.Rows, RowStep: m.ColumnStep, ColumnStep: m.RowStep}
}

// Row returns a row of a matrix that is not transposed.
func (m Matrix) Row(i int) []float64 { return m.Values[i*m.RowStep:][:m.Columns] }

// Part returns some rows and columns, from entry (i, j) on.
func (m Matrix) Part(i, j, rows, columns int) Matrix {
	return Matrix{m.Values[i*m.RowStep+j*m.ColumnStep:], rows, columns, m.RowStep, m.ColumnStep}
}

// A panel of b stays in the first cache level while all rows of a pass by it.
const (
	panelWidth = 12
	panelDepth = 160
)

// AddProduct adds a·b to c, which must not be transposed. It uses one thread: its callers
// give each thread some of the samples.
func AddProduct(c, a, b Matrix) {
	if c.Rows != a.Rows || a.Columns != b.Rows || b.Columns != c.Columns || c.ColumnStep != 1 {
		panic("simd: the matrices do not fit together")
	}
	var room [panelDepth * panelWidth]float64
	for k := 0; k < b.Rows; k += panelDepth {
		for j := 0; j < b.Columns; j += panelWidth {
			panel := b.Part(k, j, min(panelDepth, b.Rows-k), min(panelWidth, b.Columns-j))
			if panel.ColumnStep != 1 || panel.Columns%4 != 0 {
				panel = packed(room[:], panel)
			}
			sums, left := c.Part(0, j, c.Rows, panel.Columns), a.Part(0, k, a.Rows, panel.Rows)
			addPanel(&sums, &left, &panel, 0, 0, sums.Rows, sums.Columns)
		}
	}
}

// packed copies a panel to room, with its rows side by side.
func packed(room []float64, panel Matrix) Matrix {
	for j := 0; j < panel.Columns; j += 4 {
		columns, done := min(4, panel.Columns-j), 0
		if hasAVX2 && panel.RowStep == 1 && columns == 4 {
			transposeAVX2(&room[j], &panel.Values[j*panel.ColumnStep], panel.Rows, panelWidth, panel.ColumnStep)
			done = panel.Rows &^ 1
		}
		for column := j; column < j+columns; column++ {
			from := panel.Values[column*panel.ColumnStep:]
			for i := done; i < panel.Rows; i++ {
				room[i*panelWidth+column] = from[i*panel.RowStep]
			}
		}
	}
	return Matrix{room, panel.Rows, panel.Columns, panelWidth, 1}
}

// AddSquare adds the upper triangle of zᵀ·z to c. What it leaves below the diagonal means nothing.
// z must have at least one row, and its width must be a Stride.
func AddSquare(c, z Matrix) {
	transposed := z.T()
	// Full panels are the fastest, so a narrow one goes on the left, where the triangle has the fewest rows.
	for end := z.Columns; end > 0; end -= panelWidth {
		start := max(0, end-panelWidth)
		addPanel(&c, &transposed, &z, 0, start, start+4, end-start)
		for j := start + 4; j < end; j += 4 { // the steps down the diagonal
			addPanel(&c, &transposed, &z, j, j, 4, end-j)
		}
	}
}

var laneMasks = [...]int64{-1, -1, -1, -1, 0, 0, 0}

// addPanel adds a part of a·b to the same part of c: some rows and columns, from entry (i, j) on. It is no wider
// than a panel, and b's rows can be read in whole vectors. Making a Part of each would slow a narrow XᵀX by a tenth.
func addPanel(c, a, b *Matrix, i, j, rows, columns int) {
	const bytes = 8
	sums, left, right := &c.Values[i*c.RowStep+j], &a.Values[i*a.RowStep], &b.Values[j]
	mask := &laneMasks[Stride(columns)-columns]
	cRow, aRow, aColumn, bRow := bytes*c.RowStep, bytes*a.RowStep, bytes*a.ColumnStep, bytes*b.RowStep
	switch {
	case !hasAVX2:
		addPanelGo(c.Part(i, j, rows, columns), a.Part(i, 0, rows, b.Rows), b.Part(0, j, b.Rows, columns))
	case columns <= 4:
		addPanel4AVX2(sums, left, right, mask, rows, b.Rows, cRow, aRow, aColumn, bRow)
	case columns <= 8:
		addPanel8AVX2(sums, left, right, mask, rows, b.Rows, cRow, aRow, aColumn, bRow)
	default:
		addPanel12AVX2(sums, left, right, mask, rows, b.Rows, cRow, aRow, aColumn, bRow)
	}
}

// addPanelGo sums four entries of c at a time, so that each number of a is read a quarter as often.
func addPanelGo(c, a, b Matrix) {
	for i := range c.Rows {
		for j := 0; j < c.Columns; j += 4 {
			var s0, s1, s2, s3 float64
			left, right := i*a.RowStep, j
			for range b.Rows {
				x, four := a.Values[left], b.Values[right:right+4]
				s0 += x * four[0]
				s1 += x * four[1]
				s2 += x * four[2]
				s3 += x * four[3]
				left, right = left+a.ColumnStep, right+b.RowStep
			}
			for k, sum := range []float64{s0, s1, s2, s3}[:min(4, c.Columns-j)] {
				c.Row(i)[j+k] += sum
			}
		}
	}
}
