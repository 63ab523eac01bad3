package python

import (
	"os"
	"strings"
	"testing"
	"time"
)

func TestTheRealLibraries(t *testing.T) {
	if os.Getenv("MENO_TEST_PYTHON") == "" {
		t.Skip("MENO_TEST_PYTHON names no Python with the pack's libraries")
	}
	const imports = "import numpy as np, pandas as pd, matplotlib.pyplot as plt, seaborn as sns, plotly.express as px\n"
	const state = imports + `print(np.pi, np.random.rand(), np.array([1 / 3]), pd.options.display.max_rows, plt.rcParams["font.size"], plt.get_fignums())`
	const draws = imports + `
table = pd.DataFrame({"a": [1, 2], "b": [3, 4]})
sns.barplot(table, x="a", y="b").figure.show()
plt.show()
px.bar(table, x="a", y="b").show()
display(table)
table.plot()
print(table.b.sum())
np.pi = 3
np.set_printoptions(precision=1)
pd.options.display.max_rows = 2
plt.rcParams["font.size"] = 30
table`
	patient := native()
	patient.Patience = time.Minute
	got := run(t, patient, Job{Code: state}, Job{Code: draws}, Job{Code: draws}, Job{Code: state}, Job{Code: "import pandas\npandas.Series([1])['x']"})
	if got[0].End != Finished || got[3] != got[0] {
		t.Errorf("before: %+v\nafter: %+v", got[0], got[3])
	}
	if want := (Result{Output: "7\n", End: Finished}); got[1] != want || got[2] != want {
		t.Errorf("drawing gave %+v", got[1:3])
	}
	if strings.Count(got[4].Error, "File ") != 1 || !strings.HasSuffix(got[4].Error, "KeyError: 'x'") {
		t.Error(got[4].Error)
	}
}
