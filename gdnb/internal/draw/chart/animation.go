package chart

// Frames animates: each layer is seen in one picture. The legend is that of the first.
type Frames []Layer

func (all Frames) keys() []key { return keysOf(all[0]) }

func (all Frames) draw(f frame) {
	for i, layer := range all {
		f.during(scene{i, i, len(all)}, layer.draw)
	}
}

// scene is a stretch of an animation's count pictures.
type scene struct{ first, last, count int }

// during draws what is seen in a scene. A still shows the last picture.
func (f frame) during(s scene, paint func(frame)) {
	if f.canvasOf != nil && s.count > 1 {
		f.Canvas.Canvas = f.canvasOf(s)
	} else if s.last < s.count-1 {
		return
	}
	paint(f)
}

// start is when a picture appears, as a share of the loop, which lingers on the first and the last.
func (s scene) start(picture int) float64 {
	const waiting, resting = 0.06, 0.2
	switch picture {
	case 0:
		return 0
	case s.count:
		return 1
	}
	return waiting + (1-waiting-resting)*float64(picture)/float64(s.count-1)
}
