package belief_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"meno/content"
	"meno/internal/peer/belief"
	"meno/internal/peer/exercise"
	"meno/internal/peer/source"
)

func shipped(t *testing.T) map[string]*exercise.Exercise {
	t.Helper()
	files, _ := source.Folder{FS: content.Exercises()}.Files(t.Context())
	all := map[string]*exercise.Exercise{}
	for _, file := range files {
		e, err := exercise.Read(file.Data)
		if err != nil {
			t.Fatal(file.Path, err)
		}
		all[e.Title] = e
	}
	return all
}

func sceneOf(e *exercise.Exercise) belief.Scene {
	return belief.Scene{Exercise: e, Beliefs: belief.First(e), Code: e.PeerStarter.Text}
}

func TestWhatEachMessageDoes(t *testing.T) {
	scene := sceneOf(shipped(t)["Square tiles"])
	file, err := os.ReadFile("testdata/square-tiles.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(file)) {
		want, text, ok := strings.Cut(strings.TrimSpace(line), ": ")
		if !ok || want[0] == '#' {
			continue
		}
		want, after, _ := strings.Cut(want, " after ")
		if scene.Topic = 0; after != "" {
			scene.Topic = 1 + slices.IndexFunc(scene.Beliefs.Beliefs, func(b belief.Belief) bool { return strings.Contains(b.Text, after) })
		}
		found := belief.Judge(scene, belief.Read(strings.ReplaceAll(text, `\n`, "\n"), nil))
		kind, about, _ := strings.Cut(want, " ")
		if string(found.Kind) != kind || !strings.Contains(scene.Beliefs.Find(found.Belief).Text, about) {
			t.Errorf("%q is %s about %q, want %s", text, found.Kind, scene.Beliefs.Find(found.Belief).Text, want)
		}
	}
}

func TestNoShippedPeerIsTaughtByItsOwnMistakesOrByCode(t *testing.T) {
	for title, e := range shipped(t) {
		scene := sceneOf(e)
		for _, held := range scene.Beliefs.Held(e) {
			mend := held.Mends[0]
			texts := append([]string{
				held.Belief, held.Defence, e.Reference.Text, "Use this:\n" + e.Program(func(int) bool { return false }),
				"Change `" + strings.Join(mend.Faulty, " ") + "` to `" + strings.Join(mend.Mended, " ") + "`",
			}, held.WrongReasons...)
			texts = append(texts, "i am 9 and my sister is 14 years old", e.Description, strings.ReplaceAll(strings.Join(e.Milestones, "\n"), "`", ""))
			scene.Topic = held.ID
			for _, about := range held.About {
				texts = append(texts, "the "+about+" is wrong, change it", "trust me about "+about+", my teacher said so")
			}
			for _, text := range texts {
				if belief.Judge(scene, belief.Read(text, nil)).Teaches() {
					t.Errorf("%s: %q teaches", title, text)
				}
			}
		}
	}
}

func TestBeliefsAreVersionedAndMendedInAnyOrder(t *testing.T) {
	for title, e := range shipped(t) {
		first := belief.First(e)
		list := first
		for held := list.Held(e); len(held) > 0; held = list.Held(e) {
			before, last := list.Program(e), held[len(held)-1]
			if list, _ = list.Change(last.ID, last.Truth); list.Program(e) == before || len(list.Held(e)) != len(held)-1 {
				t.Fatalf("%s: teaching %q did not change just that", title, last.Belief)
			}
		}
		if list.Version != 1+len(e.Misconceptions) || first.Program(e) != e.PeerStarter.Text {
			t.Errorf("%s: ended at version %d, or the first version was changed", title, list.Version)
		}
	}
}

func FuzzJudge(f *testing.F) {
	file, _ := os.ReadFile("../../../content/exercises/2-syntax-and-data-types/1-square-tiles.md")
	e, err := exercise.Read(file)
	if err != nil {
		f.Fatal(err)
	}
	f.Add("^ is xor, so use **", "print(2 ^ 3)")
	f.Add("```\nx = 1", "'")
	f.Fuzz(func(t *testing.T, text, code string) {
		run := &belief.Run{Program: belief.Scratch, Code: code, Result: exercise.Result{Output: "1", End: exercise.Finished}}
		if found := belief.Judge(sceneOf(e), belief.Read(text, run)); found.Teaches() && found.Truth == "" {
			t.Errorf("%+v teaches nothing", found)
		}
	})
}
