package guard

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// hanForms brings the formal and the kana spellings to the everyday ones, and
// puts into English the words that tell a number's role.
var hanForms = sync.OnceValue(func() *strings.Replacer {
	pairs := strings.Fields(`〇 零 壹 一 壱 一 两 二 兩 二 贰 二 貳 二 弐 二 叁 三 參 三 肆 四 伍 五 陆 六 陸 六 柒 七 捌 八 玖 九
		拾 十 佰 百 仟 千 萬 万 億 亿 點 点 廿 二十 卅 三十 分の 分之 一半 二分之一
		じゅういち 十一 じゅうに 十二 じゅうさん 十三 じゅうご 十五 にじゅう 二十 さんじゅう 三十 ごじゅう 五十
		じゅう 十 ひゃく 百 よん 四 ろく 六 なな 七 はち 八 きゅう 九`)
	for i, text := range pairs {
		pairs[i] = plainCharacters(text)
	}
	return strings.NewReplacer(append(pairs, "答案", " answer ", "答え", " answer ", "是", " is ", "は", " is ", "等于", " equals ",
		"减去", " subtract ", "加上", " add ", "除以", " divide by ", "乘以", " multiply by ", "十分好", "好", plainCharacters("です"), " ")...)
})

var (
	hanNumber = sync.OnceValue(func() *regexp.Regexp {
		const whole = `[零一二三四五六七八九十百千万亿]{1,16}`
		return regexp.MustCompile(`第?(` + whole + `)(?:(点|分之)(` + whole + `))?`)
	})
	hanDigits = map[rune]int{'一': 1, '二': 2, '三': 3, '四': 4, '五': 5, '六': 6, '七': 7, '八': 8, '九': 9}
	hanPlaces = map[rune]int{'十': 10, '百': 100, '千': 1000}
	hanScales = map[rune]int{'万': 1e4, '亿': 1e8}
)

// withoutHan reads Chinese and Japanese numbers, which Unicode counts as letters.
func withoutHan(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana) }) {
		return text
	}
	return hanNumber().ReplaceAllStringFunc(hanForms().Replace(text), func(number string) string {
		parts := hanNumber().FindStringSubmatch(number)
		first, second := hanValue(parts[1]), hanValue(parts[3])
		switch {
		case parts[2] == "分之":
			return " " + strconv.Itoa(second) + "/" + strconv.Itoa(first) + " "
		case parts[2] == "点":
			zeros := utf8.RuneCountInString(parts[3]) - len(strconv.Itoa(second))
			return " " + strconv.Itoa(first) + "." + strings.Repeat("0", max(0, zeros)) + strconv.Itoa(second) + " "
		case first < len(smallNumbers) && strings.HasPrefix(number, "第"):
			return " step " + smallNumbers[first] + " "
		case first < len(smallNumbers):
			return " " + smallNumbers[first] + " "
		default:
			return " " + strconv.Itoa(first) + " "
		}
	})
}

func hanValue(number string) int {
	total, group, digits := 0, 0, 0
	for _, r := range number {
		switch {
		case hanScales[r] > 0:
			total, group, digits = total+max(group+digits, 1)*hanScales[r], 0, 0
		case hanPlaces[r] > 0:
			group, digits = group+max(digits, 1)*hanPlaces[r], 0
		default:
			digits = 10*digits + hanDigits[r]
		}
	}
	return total + group + digits
}
