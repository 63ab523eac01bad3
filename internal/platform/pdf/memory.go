package pdf

import (
	"slices"

	"github.com/tetratelabs/wazero/experimental"
)

// memory is one PDFium's. Growing by steps all the way to the cap would leave so many copies behind that a small,
// tightly packed file took well over twice the cap. So past what an ordinary document needs, it moves only once more.
type memory struct {
	bytes []byte
	most  int
}

func newMemory(_, most uint64) experimental.LinearMemory { return &memory{most: int(most)} } //nolint:gosec // at most memoryPages

func (m *memory) Reallocate(size uint64) []byte {
	const ordinary = 96 << 20
	length := int(size) //nolint:gosec // at most memoryPages
	if length > max(cap(m.bytes), ordinary) {
		m.bytes = append(make([]byte, 0, m.most), m.bytes...)
	}
	m.bytes = slices.Grow(m.bytes, length-len(m.bytes))[:length]
	return m.bytes
}

// Free leaves it to the collector, since a PDFium that has been killed may run a moment longer.
func (m *memory) Free() {}
