// Package limits holds tests that send the built program what is too big, too deep or made up. They are behind
// the build tag limits, need Linux, and are run by `make test-limits` and `make test-api`.
package limits
