// Package s3 uses a bucket on the owner's S3-compatible server. It uses the keys that it is given, or none:
// it never looks for credentials in files, the environment or a cloud's metadata service.
package s3

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"net"
	"net/url"
	"strings"
	"time"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
	"github.com/minio/minio-go/v7/pkg/s3utils"
)

// Config names the server. With no keys Meno is anonymous there, and with no region the server is asked.
type Config struct{ URL, Region, AccessKey, SecretKey string }

// Place is a bucket, and a folder in it. Prefix is empty or ends in a slash.
type Place struct{ Bucket, Prefix string }

// ParsePlace reads s3://bucket/prefix. Its error follows a setting's name.
func ParsePlace(address string) (Place, error) {
	rest, found := strings.CutPrefix(address, "s3://")
	bucket, prefix, _ := strings.Cut(rest, "/")
	if !found || s3utils.CheckValidBucketName(bucket) != nil || strings.Contains(bucket, ":") {
		return Place{}, errors.New("must look like s3://bucket or s3://bucket/folder")
	}
	if prefix = strings.Trim(prefix, "/"); prefix != "" {
		prefix += "/" // or "year-1" would take in "year-10"
	}
	return Place{bucket, prefix}, nil
}

func (p Place) String() string { return "s3://" + p.Bucket + "/" + p.Prefix }

// Folder is the objects at a place, whose keys it gives and takes without the prefix. It is safe for concurrent use.
type Folder struct {
	Place
	client minio.Core
}

var errURL = errors.New("MENO_S3_URL must be an address with no path or password, such as https://s3.eu-west-2.amazonaws.com")

// New checks the configuration without connecting.
func New(c Config, place Place) (*Folder, error) {
	u, err := url.Parse(c.URL)
	if err != nil || u.Scheme != "https" && u.Scheme != "http" || u.User != nil || strings.Trim(u.Path, "/")+u.RawQuery != "" {
		return nil, errURL
	}
	const tries = 2
	transport, err := minio.DefaultTransport(u.Scheme == "https")
	if err != nil {
		return nil, err
	}
	// A server that has gone quiet is given up on while a learner is still there to be told.
	transport.DialContext, transport.ResponseHeaderTimeout = (&net.Dialer{Timeout: 5 * time.Second}).DialContext, 15*time.Second
	client, err := minio.New(u.Host, &minio.Options{
		Transport: transport,
		Creds:     credentials.NewStaticV4(c.AccessKey, c.SecretKey, ""), Secure: u.Scheme == "https", Region: c.Region, MaxRetries: tries,
	})
	if err != nil {
		return nil, errURL
	}
	return &Folder{place, minio.Core{Client: client}}, nil
}

// Object is an entry of a listing. Its ETag changes when its content does.
type Object struct {
	Key, ETag string
	Size      int64
	Modified  time.Time
}

// Inside gives a folder within this one. Its name is empty or ends in a slash.
func (f *Folder) Inside(name string) *Folder {
	return &Folder{Place{f.Bucket, f.Prefix + name}, f.client}
}

// List gives every object, at any depth. A listing that is cut short ends with an error.
func (f *Folder) List(ctx context.Context) iter.Seq2[Object, error] {
	return func(yield func(Object, error) bool) {
		for info := range f.client.ListObjectsIter(ctx, f.Bucket, minio.ListObjectsOptions{Prefix: f.Prefix, Recursive: true, FetchOwner: new(false)}) {
			if info.Err != nil {
				yield(Object{}, explain(info.Err))
				return
			}
			if !yield(Object{strings.TrimPrefix(info.Key, f.Prefix), info.ETag, info.Size, info.LastModified}, nil) {
				return
			}
		}
		if err := ctx.Err(); err != nil { // the library ends such a listing as if it were whole
			yield(Object{}, explain(err))
		}
	}
}

// Write stores an object whole, in one request, which the server checks against its hash.
func (f *Folder) Write(ctx context.Context, key string, data []byte) error {
	options := minio.PutObjectOptions{DisableMultipart: true, SendContentMd5: true}
	if _, err := f.client.Client.PutObject(ctx, f.Bucket, f.Prefix+key, bytes.NewReader(data), int64(len(data)), options); err != nil {
		return explain(err)
	}
	return nil
}

// Delete removes an object, if there is one.
func (f *Folder) Delete(ctx context.Context, key string) error {
	if err := f.client.RemoveObject(ctx, f.Bucket, f.Prefix+key, minio.RemoveObjectOptions{}); err != nil {
		return explain(err)
	}
	return nil
}

// Whole is a limit for [Folder.Read] that cuts nothing off.
const Whole = math.MaxInt64

// Read gives no more than the first limit bytes of an object, and the ETag of what was read.
func (f *Folder) Read(ctx context.Context, key string, limit int64) (data []byte, etag string, err error) {
	body, info, _, err := f.client.GetObject(ctx, f.Bucket, f.Prefix+key, minio.GetObjectOptions{})
	if err != nil {
		return nil, "", explain(err)
	}
	defer func() { _ = body.Close() }()
	if data, err = io.ReadAll(io.LimitReader(body, limit)); err != nil {
		return nil, "", fmt.Errorf("the download broke off: %w", explain(err))
	}
	return data, info.ETag, nil
}
