package s3

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"

	"github.com/minio/minio-go/v7"
)

var refusals = map[string]string{
	"AccessDenied":                 "the S3 server refuses access: check MENO_S3_ACCESS_KEY, and what it may do there",
	"InvalidAccessKeyId":           "the S3 server does not know MENO_S3_ACCESS_KEY",
	"SignatureDoesNotMatch":        "the S3 server refuses MENO_S3_SECRET_KEY",
	"NoSuchBucket":                 "the S3 server has no such bucket",
	"RequestTimeTooSkewed":         "this machine's clock is too far from the S3 server's",
	"AuthorizationHeaderMalformed": wrongRegion,
	"InvalidRegion":                wrongRegion,
	"PermanentRedirect":            wrongRegion,
}

const wrongRegion = "the bucket is in another region: check MENO_S3_REGION and MENO_S3_URL"

// explain keeps none of the server's own words, which can echo a key or a signature.
func explain(err error) error {
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("the S3 server took too long: %w", context.DeadlineExceeded)
	}
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return fmt.Errorf("the S3 server cannot be reached: %w", failed.Err)
	}
	reply, answered := errors.AsType[minio.ErrorResponse](err)
	switch {
	case errors.Is(err, context.Canceled):
		return context.Canceled
	case !answered:
		return errors.New("the reply is cut short or is not S3's: check MENO_S3_URL")
	case reply.Code == "NoSuchKey":
		return fs.ErrNotExist
	case refusals[reply.Code] != "":
		return errors.New(refusals[reply.Code])
	}
	return fmt.Errorf("the S3 server answers %d %s", reply.StatusCode, http.StatusText(reply.StatusCode))
}
