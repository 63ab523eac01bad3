package suite

import "strings"

// families lists, for each maker, how its models' names begin.
const families = `gpt chatgpt o1 o3 o4 openai
gemini gemma medgemma codegemma palm learnlm
claude haiku sonnet opus anthropic
llama codellama tinyllama
qwen qwq qvq
mistral mixtral ministral magistral codestral devstral pixtral mathstral
phi
deepseek
grok
granite
smollm smolvlm
command aya
glm chatglm
kimi moonshot
olmo
nova titan`

// Related reports whether two models are of one family, as far as their names tell. A model
// rates its own family's writing too kindly. One distilled from another belongs to both.
func Related(a, b string) bool {
	for family := range familiesOf(a) {
		if familiesOf(b)[family] {
			return true
		}
	}
	return false
}

func familiesOf(model string) map[string]bool {
	name := strings.ToLower(model[strings.LastIndexAny(model, `/\`)+1:])
	found := map[string]bool{}
	words := strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune("-_.: @", r) })
	for _, word := range words {
		for family := range strings.Lines(families) {
			for start := range strings.FieldsSeq(family) {
				if rest, ok := strings.CutPrefix(word, start); ok && (rest == "" || rest[0] >= '0' && rest[0] <= '9') {
					found[family] = true
				}
			}
		}
	}
	if len(found) == 0 && len(words) > 0 {
		found[strings.TrimRight(words[0], "0123456789")] = true
	}
	return found
}
