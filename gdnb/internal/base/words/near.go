package words

import "strings"

// Nearest returns the candidate that name is likeliest to be a slip for, or "", and how many edits
// apart they are. It ignores case. Of two that are as near it takes the longer, because a
// dropped letter is likelier than a stray one.
func Nearest(name string, candidates []string) (nearest string, edits int) {
	for _, candidate := range candidates {
		typed, meant := strings.ToLower(name), strings.ToLower(candidate)
		if typed != meant && !Near(typed, meant) {
			continue
		}
		distance := editDistance(typed, meant)
		if nearest == "" || distance < edits || distance == edits && len(candidate) > len(nearest) {
			nearest, edits = candidate, distance
		}
	}
	return nearest, edits
}

// Near reports whether one name may be a slip for the other.
func Near(a, b string) bool {
	x, y := []rune(a), []rune(b)
	shorter, longer := min(len(x), len(y)), max(len(x), len(y))
	if min(len(a), len(b)) >= 3 && (strings.Contains(a, b) || strings.Contains(b, a)) {
		return true
	}
	allowed := min(max(1, (longer+1)/3), 3)
	return shorter > 1 && longer-shorter <= allowed && longer <= 100 && editDistance(a, b) <= allowed
}

// editDistance counts insertions, deletions, replacements and swaps of neighbours.
func editDistance(from, to string) int {
	a, b := []rune(from), []rune(to)
	d := make([][]int, len(a)+1)
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			if i == 0 || j == 0 {
				d[i][j] = i + j
				continue
			}
			d[i][j] = min(d[i-1][j], d[i][j-1], d[i-1][j-1]) + 1
			if a[i-1] == b[j-1] {
				d[i][j] = min(d[i][j], d[i-1][j-1])
			}
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				d[i][j] = min(d[i][j], d[i-2][j-2]+1)
			}
		}
	}
	return d[len(a)][len(b)]
}
