package chart

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

const (
	imagesInRow   = 10
	imageCell     = 59.0 // its width in a chart that is alone
	captionHeight = 20.0
	shades        = 16
)

// Images is rows of small pictures. If no value is negative, they run from white to black.
// Otherwise a negative value is orange, and a positive one blue.
type Images struct {
	Pictures      [][]float64 // each row by row, from the top left
	Captions      []string
	Width, Height int
}

// Add appends a picture.
func (m *Images) Add(picture []float64, caption string) {
	m.Pictures = append(m.Pictures, picture)
	m.Captions = append(m.Captions, caption)
}

// Chart returns a chart that has no axes, and is as high as the pictures need.
func (m Images) Chart() Chart {
	height := max(float64(m.rows())*(imageCell*m.aspect()+captionHeight), 60) + 2*float64(padding)
	return Chart{Layers: []Layer{m}, bareHeight: vg.Length(math.Ceil(height))}
}

func (m Images) rows() int       { return (len(m.Pictures) + imagesInRow - 1) / imagesInRow }
func (m Images) aspect() float64 { return min(float64(m.Height)/float64(m.Width), 3) }
func (m Images) draw(f frame) {
	all := append(slices.Concat(m.Pictures...), 0)
	lowest, highest := slices.Min(all), slices.Max(all)
	positive, size := Ink, max(highest, -lowest)
	if lowest < 0 {
		positive = Blue
	}
	cell := min(f.size().X/imagesInRow, (f.size().Y/float64(m.rows())-captionHeight)/m.aspect())
	side := 0.9 * cell * min(1/float64(m.Width), m.aspect()/float64(m.Height))
	byShade := make([][][]Point, 2*shades+1)
	var borders [][]Point
	for i, picture := range m.Pictures {
		left := float64(f.Min.X) + float64(i%imagesInRow)*cell
		top := float64(f.Max.Y) - float64(i/imagesInRow)*(cell*m.aspect()+captionHeight)
		for j, value := range picture {
			if shade := math.Round(shades * value / size); Finite(shade) && shade != 0 {
				corner := Point{left + float64(j%m.Width)*side, top - float64(j/m.Width)*side}
				square := rectangle(corner, Point{corner.X + side, corner.Y - side})
				byShade[shades+int(shade)] = append(byShade[shades+int(shade)], square)
			}
		}
		bottom := top - side*float64(m.Height)
		border := rectangle(Point{left, top}, Point{left + side*float64(m.Width), bottom})
		borders = append(borders, append(border, border[0]))
		caption := shorten(m.Captions[i], keyFont, vg.Length(cell-2))
		write(f.Canvas, caption, keyFont, Ink, Point{left, bottom - captionHeight/2}.vg())
	}
	for shade, squares := range byShade {
		color := positive
		if shade < shades {
			color = Red
		}
		f.SetColor(white.mix(color, math.Abs(float64(shade-shades))/shades))
		f.Fill(join(squares, true))
	}
	f.SetLineStyle(stroke(Grey, 0.6))
	f.Stroke(join(borders, false))
}
