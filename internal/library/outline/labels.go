package outline

import (
	"slices"
	"strconv"
	"strings"
)

// Labels works out the number printed on each page from what may be numbers at its top and foot. One is
// believed where a page nearby agrees with it, and a page with none counts on from the one before.
func Labels(candidates [][]string) []string {
	const nearby = 3
	offsets := make([][]int, len(candidates))
	for i, numbers := range candidates {
		for _, text := range numbers {
			if n, err := strconv.Atoi(text); err == nil {
				offsets[i] = append(offsets[i], n-i)
			}
		}
	}
	agreed := func(i int) (int, bool) {
		for _, offset := range offsets[i] {
			others := 0
			for j := max(0, i-nearby); j <= min(len(offsets)-1, i+nearby); j++ {
				if j != i && slices.Contains(offsets[j], offset) {
					others++
				}
			}
			if others >= min(2, len(offsets)-1) {
				return offset, true
			}
		}
		return 0, false
	}
	labels := make([]string, len(candidates))
	var offset int
	var counting bool
	for i := range labels {
		if found, ok := agreed(i); ok {
			for j := i - 1; !counting && j >= 0 && j+found > 0 && labels[j] == ""; j-- { // a chapter's first page often shows no number
				labels[j] = strconv.Itoa(j + found)
			}
			offset, counting = found, true
		}
		if roman := slices.IndexFunc(candidates[i], func(text string) bool { return strings.Trim(text, "ivxl") == "" }); counting {
			labels[i] = strconv.Itoa(i + offset)
		} else if roman >= 0 {
			labels[i] = candidates[i][roman]
		}
	}
	return labels
}
