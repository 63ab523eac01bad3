package author

import (
	"regexp"
	"slices"
	"strings"

	"meno/internal/peer/belief"
	"meno/internal/peer/exercise"
)

type reasons struct {
	Lessons []lesson `json:"misconceptions" jsonschema:"one for each, in the same order"`
}

// lesson is what it takes to talk the peer out of one misconception.
type lesson struct {
	Truth        string   `json:"truth"`
	Defence      string   `json:"defence"`
	AboutWords   []string `json:"about_words" maxItems:"12"`
	AboutCode    []string `json:"about_code" maxItems:"6"`
	Experiments  []string `json:"experiments,omitempty" maxItems:"3"`
	Ideas        []idea   `json:"key_ideas" maxItems:"3"`
	Reason       string   `json:"reason"`
	WrongReasons []string `json:"wrong_reasons" maxItems:"3"`
}

type idea struct {
	Text string   `json:"idea"`
	Cues []string `json:"cues" maxItems:"15"`
}

// cuesLabel would end an idea early.
var cuesLabel = regexp.MustCompile(`(?i)(cues?\**):+`)

func (l lesson) markdown(concept string) string {
	var items []string
	add := func(label string, texts ...string) {
		for _, text := range lines(texts) {
			items = append(items, label+": "+text)
		}
	}
	add("Concept", concept)
	add("Defence", l.Defence)
	add("Truth", l.Truth)
	add("About", commas(l.AboutWords, l.AboutCode))
	for _, idea := range l.Ideas {
		add("Key idea", cuesLabel.ReplaceAllString(line(idea.Text), "$1")+" Cues: "+commas(idea.Cues, nil))
	}
	add("Experiment", commas(nil, l.Experiments))
	add("Reason", l.Reason)
	add("Wrong reason", l.WrongReasons...)
	return bullets(items)
}

func (r reasons) check(count int) (found flaws) {
	found.unless(len(r.Lessons) == count, "Give exactly %d misconceptions, in the order given.", count)
	for i, l := range r.Lessons {
		found.unless(line(l.Truth) != "" && line(l.Reason) != "" && commas(l.AboutWords, l.AboutCode) != "", "Misconception %d needs a truth, a reason and about_words.", i+1)
		found.unless(len(l.Ideas) > 0 && !slices.ContainsFunc(l.Ideas, func(i idea) bool { return line(i.Text) == "" || commas(i.Cues, nil) == "" }),
			"Misconception %d needs key ideas, each with its cues.", i+1)
		wrong := lines(l.WrongReasons)
		found.unless(len(wrong) >= 2 && !slices.Contains(wrong, line(l.Reason)), "Misconception %d needs two wrong reasons, unlike each other and the right one.", i+1)
	}
	return found
}

// takeReasons is the last stage's check.
func (d *draft) takeReasons(r reasons) error {
	if found := r.check(len(d.peer.Slips)); len(found) > 0 {
		return found
	}
	d.lessons = r.Lessons
	e, err := d.read()
	if err != nil {
		return asFlaws(err)
	}
	return rehearse(e).orNil()
}

// rehearse plays a learner against the built-in judge: each reason must teach, and no bare correction may.
func rehearse(e *exercise.Exercise) (found flaws) {
	beliefs := belief.First(e)
	for i, held := range beliefs.Held(e) {
		judge := func(text string) belief.Finding {
			return belief.Judge(belief.Scene{Exercise: e, Beliefs: beliefs, Code: e.PeerStarter.Text, Topic: held.ID}, belief.Read(text, nil))
		}
		heard := judge(held.Reason)
		found.unless(heard.Kind == belief.Explanation && heard.Belief == held.ID,
			"Misconception %d's reason is not recognised as explaining it. Make it a full sentence that says what Python does, with one of its own cues and none of another's.", i+1)
		for _, bare := range bareCorrections(held.Misconception) {
			found.unless(!judge(bare).Teaches(), "For misconception %d, the bare correction “%s” passes for an explanation. Take its words out of the cues and key ideas.", i+1, bare)
		}
	}
	return found
}

func bareCorrections(m exercise.Misconception) (bare []string) {
	for _, mend := range m.Mends {
		faulty, mended := line(strings.Join(mend.Faulty, " ")), line(strings.Join(mend.Mended, " "))
		bare = append(bare, "change "+faulty+" to "+mended, "change `"+faulty+"` to `"+mended+"`", "the line "+faulty+" needs a rethink")
	}
	for _, about := range m.About {
		bare = append(bare, "the "+about+" needs a rethink")
	}
	return bare
}
