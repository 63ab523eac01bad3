package python

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"sync"
	"time"
	"weak"

	"meno/internal/platform/blob"
	"meno/internal/platform/db"
	"meno/internal/platform/jobs"
	"meno/internal/platform/op"
)

// The pack is all blobs and no rows, so it can be installed before Meno has ever served.
const (
	folder = "python/"
	// receiptKey holds each wheel's size by its hash. It is written last.
	receiptKey = folder + "installed.json"
	// attemptKey holds how the owner's latest try is going.
	attemptKey = folder + "attempt.json"
)

// PackOptions are what [NewPack] needs. Only the owner's button needs DB, Jobs and Now.
type PackOptions struct {
	Blobs *blob.Store
	// Pyodide holds pyodide/<version>/pyodide-lock.json.gz.
	Pyodide fs.FS
	// Mirror is the address of a folder with Pyodide's wheels. Empty means Pyodide's own, and "off" none.
	Mirror string
	DB     *db.DB
	Jobs   *jobs.Queue
	Now    func() time.Time
}

// Pack is the optional libraries: numpy, pandas, matplotlib, seaborn and plotly, as wheels for Pyodide.
type Pack struct {
	o        PackOptions
	contents func() (contents, error)
	job      *jobs.Kind[op.None]

	mu sync.Mutex
	// serving lets a class that starts together share one copy of each wheel.
	serving map[string]weak.Pointer[[]byte]
}

// NewPack reads nothing yet.
func NewPack(o PackOptions) *Pack {
	p := &Pack{o: o, serving: map[string]weak.Pointer[[]byte]{}}
	p.contents = sync.OnceValues(func() (contents, error) { return readContents(o.Pyodide, pureWheels) })
	if o.Jobs != nil {
		p.job = jobs.Register(o.Jobs, "install_python", p.work)
	}
	return p
}

// Installed reports whether every wheel that this version of Meno wants is stored.
func (p *Pack) Installed(ctx context.Context) (bool, error) {
	wheels, err := p.stored(ctx)
	return len(wheels) > 0, err
}

// stored lists the whole pack, or nothing.
func (p *Pack) stored(ctx context.Context) (wheels []PythonWheel, err error) {
	var sizes map[string]int
	if err := p.load(ctx, receiptKey, &sizes); err != nil || sizes == nil {
		return nil, err
	}
	c, err := p.contents()
	if err != nil {
		return nil, err
	}
	for _, w := range c.wheels {
		if sizes[w.SHA256] == 0 {
			return nil, nil
		}
		wheels = append(wheels, PythonWheel{Name: w.File, URL: w.address(), Bytes: sizes[w.SHA256], Libraries: w.libraries})
	}
	return wheels, nil
}

// load leaves value alone if nothing is stored.
func (p *Pack) load(ctx context.Context, key string, value any) error {
	data, err := p.o.Blobs.Get(ctx, key)
	if errors.Is(err, blob.ErrNotFound) {
		return nil
	}
	if err == nil {
		err = json.Unmarshal(data, value)
	}
	if err != nil {
		return fmt.Errorf("read %s: %w", key, err)
	}
	return nil
}

func (p *Pack) save(ctx context.Context, key string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return p.o.Blobs.Put(ctx, key, data)
}
