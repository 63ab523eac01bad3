// Package unusable is the one error that blames a file, and not Meno, whatever kind of file it is.
package unusable

import "errors"

type fileError string

func (e fileError) Error() string { return string(e) }

// File says why a file or a page cannot be used, in a sentence for whoever sent it.
func File(sentence string) error { return fileError(sentence) }

// Why gives the sentence of an error that came from [File], and nothing for any other.
func Why(err error) string {
	sentence, _ := errors.AsType[fileError](err)
	return string(sentence)
}
