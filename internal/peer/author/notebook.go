package author

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"meno/internal/peer/exercise"
)

// cellSource is one text or a list of lines: https://nbformat.readthedocs.io/en/latest/format_description.html.
type cellSource string

func (s *cellSource) UnmarshalJSON(data []byte) error {
	var lines []string
	if json.Unmarshal(data, &lines) != nil {
		return json.Unmarshal(data, (*string)(s))
	}
	*s = cellSource(strings.Join(lines, ""))
	return nil
}

var inlinePicture = regexp.MustCompile(`data:image/[\w.+-]+;base64,[\w+/=]+`)

// readNotebook gives a notebook's prose and code. Its outputs and pictures would only crowd them out.
func readNotebook(text string) (string, error) {
	var notebook struct {
		Cells []struct {
			Type   string `json:"cell_type"`
			Source cellSource
		}
	}
	if err := json.Unmarshal([]byte(text), &notebook); err != nil {
		return "", fmt.Errorf("the notebook is damaged, so save it again from Jupyter: %w", err)
	}
	if notebook.Cells == nil {
		return "", errors.New("the notebook has no cells, or is older than format 4: save it again from Jupyter")
	}
	var cells []string
	for _, cell := range notebook.Cells {
		switch source := inlinePicture.ReplaceAllString(string(cell.Source), ""); {
		case strings.TrimSpace(source) == "":
		case cell.Type == "code":
			cells = append(cells, strings.TrimSpace(exercise.Fenced("python", source)))
		default:
			cells = append(cells, strings.TrimSpace(source))
		}
	}
	return strings.Join(cells, "\n\n"), nil
}
