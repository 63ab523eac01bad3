package index

import (
	"encoding/binary"
	"hash/crc32"
	"iter"
	"maps"
	"slices"
)

// buckets is how many rows a batch of passages is spread over. A search reads one for each of its
// terms, so a batch costs a few rows to write and a search a few to read, whatever the vocabulary.
const buckets = 256

// Bucket is the row that holds a term's postings.
func Bucket(term string) int { return int(crc32.ChecksumIEEE([]byte(term)) % buckets) }

// Posting says how often a passage has a term, and how many terms it has in all.
type Posting struct{ Passage, Count, Length int }

// Batch gathers the postings of some passages of one document.
type Batch struct {
	// Passages and Terms are totals, which BM25 needs.
	Passages, Terms int
	lists           map[string][]byte
}

// Add indexes a passage under its number.
func (b *Batch) Add(passage int, text string) {
	if b.lists == nil {
		b.lists = map[string][]byte{}
	}
	counts, length := map[string]int{}, 0
	for token := range Tokens(text) {
		counts[token.Term]++
		length++
	}
	for term, count := range counts {
		b.lists[term] = appendNumbers(b.lists[term], passage, count, length)
	}
	b.Passages, b.Terms = b.Passages+1, b.Terms+length
}

// Buckets gives each bucket that is not empty. It is a run of entries: the lengths of a term and of its
// list, the term, and the list, which is the three numbers of each posting. Numbers are varints.
func (b *Batch) Buckets() map[int][]byte {
	rows := map[int][]byte{}
	for _, term := range slices.Sorted(maps.Keys(b.lists)) {
		bucket, list := Bucket(term), b.lists[term]
		rows[bucket] = append(append(appendNumbers(rows[bucket], len(term), len(list)), term...), list...)
	}
	return rows
}

func appendNumbers(data []byte, numbers ...int) []byte {
	for _, n := range numbers {
		data = binary.AppendUvarint(data, uint64(n)) //nolint:gosec // none is negative
	}
	return data
}

// Postings yields a term's postings from its bucket. Damaged bytes end them.
func Postings(bucket []byte, term string) iter.Seq[Posting] {
	return func(yield func(Posting) bool) {
		for list := find(bucket, term); len(list) > 0; {
			var p Posting
			// Nearly always a passage's number takes three bytes, and the others one each.
			if len(list) >= 5 && list[0]&list[1] >= 0x80 && list[2]|list[3]|list[4] < 0x80 {
				p, list = Posting{int(list[0]&0x7F) | int(list[1]&0x7F)<<7 | int(list[2])<<14, int(list[3]), int(list[4])}, list[5:]
			} else {
				p = Posting{takeNumber(&list), takeNumber(&list), takeNumber(&list)}
			}
			if p.Length == 0 || !yield(p) {
				return
			}
		}
	}
}

func find(bucket []byte, term string) []byte {
	for len(bucket) > 0 {
		name, list := takeNumber(&bucket), takeNumber(&bucket)
		if name+list > len(bucket) {
			return nil
		}
		if string(bucket[:name]) == term {
			return bucket[name : name+list]
		}
		bucket = bucket[name+list:]
	}
	return nil
}

func takeNumber(data *[]byte) int {
	if d := *data; len(d) > 0 && d[0] < 0x80 {
		*data = d[1:]
		return int(d[0])
	}
	n, size := binary.Uvarint(*data)
	if size <= 0 || n >= 1<<30 {
		*data = nil
		return 0
	}
	*data = (*data)[size:]
	return int(n)
}
