package op

import (
	"encoding/json"
	"testing"
	"time"
)

func TestEncodeFillsNilListsWithoutChangingItsArgument(t *testing.T) {
	type leaf struct{ List []int }
	type tree struct {
		Leaves        []leaf
		Pointer, None *leaf
		ByName, Empty map[string]leaf
		Raw           json.RawMessage
		At            time.Time `json:",omitzero"`
	}
	shared := tree{Leaves: []leaf{{}}, Pointer: &leaf{}, ByName: map[string]leaf{"a": {}}}
	got, err := encode(shared)
	const want = `{"Leaves":[{"List":[]}],"Pointer":{"List":[]},"None":null,"ByName":{"a":{"List":[]}},"Empty":{},"Raw":null}`
	if err != nil || string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
	if shared.Leaves[0].List != nil || shared.Pointer.List != nil || shared.ByName["a"].List != nil {
		t.Errorf("the argument became %+v", shared)
	}
}
