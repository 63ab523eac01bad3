package op

import (
	"math"
	"strconv"
	"strings"
	"time"
)

// Page is the part of an input that asks for a page of a list, newest first.
type Page struct {
	Cursor string `query:"cursor" doc:"The next_cursor of the page before."`
	Limit  int    `query:"limit" default:"30" minimum:"1" maximum:"100"`
}

// Cursor is a place in a list that is ordered by time and then id.
type Cursor struct {
	At time.Time
	ID string
}

// Newest is the place before the first item.
var Newest = Cursor{At: time.UnixMicro(math.MaxInt64)}

func (c Cursor) String() string { return strconv.FormatInt(c.At.UnixMicro(), 10) + "." + c.ID }

// ReadPage gives a page of a list, and the cursor of the next if there is one. read lists so many items
// that come before a place.
func ReadPage[T any](page Page, read func(before Cursor, limit int) ([]T, error), place func(T) Cursor) (items []T, next string, err error) {
	before := Newest
	if page.Cursor != "" {
		digits, id, _ := strings.Cut(page.Cursor, ".")
		micros, err := strconv.ParseInt(digits, 10, 64)
		if err != nil || micros < 0 {
			return nil, "", Errorf(Invalid, "That cursor didn't come from this list. Start again from the first page.")
		}
		before = Cursor{time.UnixMicro(micros), id}
	}
	if items, err = read(before, page.Limit+1); err != nil || len(items) <= page.Limit {
		return items, "", err
	}
	return items[:page.Limit], place(items[page.Limit-1]).String(), nil
}
