package picture

import (
	"image"
	"math"
	"slices"

	"github.com/kovidgoyal/imaging"
)

// QuartersToUpright guesses how far a page of writing must be turned clockwise. A letter's nearest neighbour is nearly
// always on its own line, which tells across from down, and lines start together but end raggedly, which tells top from bottom.
// In doubt it gives 0. It also reports whether there is any writing to speak of.
func QuartersToUpright(page image.Image) (quarters int, written bool) {
	const side, fewLetters, clearly = 1000, 8, 1.5
	letters := lettersOf(imaging.Fit(page, side, side, imaging.Box))
	if len(letters) < fewLetters {
		return 0, false
	}
	across, down := neighbours(letters)
	if float64(down) > clearly*float64(across) {
		quarters = 1
		for i, r := range letters {
			letters[i] = image.Rect(-r.Max.Y, r.Min.X, -r.Min.Y, r.Max.X)
		}
	}
	if starts, ends := edges(letters); ends > 2*starts || quarters == 1 && ends > starts {
		quarters += 2
	}
	return quarters, true
}

// lettersOf finds the blots of ink that are about the size of a letter.
func lettersOf(img image.Image) (letters []image.Rectangle) {
	const smallest, largest, mostLetters = 4, 70, 2500
	width, height := img.Bounds().Dx(), img.Bounds().Dy()
	ink := inkOf(img)
	for start := 0; start < len(ink) && len(letters) < mostLetters; start++ {
		var blot image.Rectangle
		for todo := []int{start}; len(todo) > 0; {
			at := todo[len(todo)-1]
			if todo = todo[:len(todo)-1]; !ink[at] {
				continue
			}
			x, y := at%width, at/width
			ink[at], blot = false, blot.Union(image.Rect(x, y, x+1, y+1))
			for i := range 9 {
				if nx, ny := x+i%3-1, y+i/3-1; nx >= 0 && nx < width && ny >= 0 && ny < height && ink[ny*width+nx] {
					todo = append(todo, ny*width+nx)
				}
			}
		}
		if long := max(blot.Dx(), blot.Dy()); long >= smallest && long <= largest {
			letters = append(letters, blot)
		}
	}
	return letters
}

// inkOf compares each pixel with the paper around it, so that a shadow is not taken for ink.
func inkOf(img image.Image) []bool {
	const tile = 32
	flat := onWhite(img)
	width, height := flat.Rect.Dx(), flat.Rect.Dy()
	grey := func(x, y int) int {
		p := flat.Pix[y*flat.Stride+4*x:]
		return int(p[0]) + int(p[1]) + int(p[2])
	}
	paper, ink := make([]int, (width/tile+1)*(height/tile+1)), make([]bool, width*height)
	tileOf := func(at int) int { return at/width/tile*(width/tile+1) + at%width/tile }
	for at := range ink {
		paper[tileOf(at)] = max(paper[tileOf(at)], grey(at%width, at/width))
	}
	for at := range ink {
		ink[at] = 3*grey(at%width, at/width) < 2*paper[tileOf(at)]
	}
	return ink
}

// neighbours counts the letters whose nearest is beside them, and those whose nearest is above or below.
func neighbours(letters []image.Rectangle) (across, down int) {
	for i, a := range letters {
		nearest, least := image.Point{}, math.MaxInt
		for j, b := range letters {
			if d := b.Min.Add(b.Max).Sub(a.Min.Add(a.Max)); j != i && d.X*d.X+d.Y*d.Y < least {
				nearest, least = d, d.X*d.X+d.Y*d.Y
			}
		}
		if nearest.X*nearest.X > nearest.Y*nearest.Y {
			across++
		} else {
			down++
		}
	}
	return across, down
}

// edges counts the most lines that start at one place, and the most that end at one.
func edges(letters []image.Rectangle) (starts, ends int) {
	const gap, slack = 60, 8
	var lefts, rights []int
	for _, a := range letters {
		beside := func(from, to int) bool {
			return slices.ContainsFunc(letters, func(b image.Rectangle) bool { return b != a && b.Overlaps(image.Rect(from, a.Min.Y-2, to, a.Max.Y+2)) })
		}
		switch before, after := beside(a.Min.X-gap, a.Min.X), beside(a.Max.X, a.Max.X+gap); {
		case after && !before:
			lefts = append(lefts, a.Min.X)
		case before && !after:
			rights = append(rights, a.Max.X)
		}
	}
	together := func(places []int) (most int) {
		slices.Sort(places)
		for i, place := range places {
			end, _ := slices.BinarySearch(places, place+slack)
			most = max(most, end-i)
		}
		return most
	}
	return together(lefts), together(rights)
}
