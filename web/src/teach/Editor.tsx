import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { useEffect, useEffectEvent, useRef } from "react";

const look = [
  EditorView.theme({
    "&": { maxHeight: "26rem", fontSize: "1rem", background: "var(--color-card)" },
    "&.cm-focused": { outline: "2px solid var(--color-accent)", outlineOffset: "-2px" },
    ".cm-scroller": { fontFamily: "var(--font-mono)", lineHeight: "1.55", wordSpacing: "0" },
    ".cm-content, .cm-gutter": { minHeight: "var(--least, 0)" },
    ".cm-content": { padding: "0.5rem 0", caretColor: "var(--color-accent)" },
    ".cm-gutters": { border: "none", background: "var(--color-shade)", color: "var(--color-pencil)" },
    ".cm-placeholder": { color: "var(--color-pencil)" },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.keyword, color: "var(--color-accent)", fontWeight: "600" },
      { tag: tags.string, color: "var(--color-correct)" },
      { tag: [tags.number, tags.bool, tags.null], color: "var(--color-gold-ink)" },
      { tag: tags.comment, color: "var(--color-pencil)", fontStyle: "italic" },
    ]),
  ),
];

const aDay = 24 * 60 * 60 * 1000;

/** Tab passes through the editor, changing nothing, until a click or another key shows that it is to be written in. */
const passingThrough = EditorView.domEventObservers({
  focus: ({ relatedTarget }, editor) => {
    // With no element to come from, it is only the window that has come back.
    if (relatedTarget) editor.setTabFocusMode(aDay);
  },
  click: (_, editor) => editor.setTabFocusMode(false),
});

type Props = {
  label: string;
  code: string;
  hint?: string;
  /** Without it, the code can only be read. */
  onChange?: (code: string) => void;
  onRun: () => void;
};

/** A Python editor. It lives in a shadow root, where its styles need no inline sheet, which the CSP forbids. */
export function Editor({ label, code, hint = "", onChange, onRun }: Props) {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const readOnly = !onChange;
  const first = useEffectEvent(() => code);
  const changed = useEffectEvent((text: string) => text !== code && onChange?.(text));
  const run = useEffectEvent(() => {
    onRun();
    return true;
  });

  useEffect(() => {
    if (!host.current) return;
    const root = host.current.shadowRoot ?? host.current.attachShadow({ mode: "open" });
    const editor = new EditorView({
      root,
      parent: root,
      doc: first(),
      extensions: [
        look,
        pythonLanguage,
        indentUnit.of("    "),
        [lineNumbers(), history(), indentOnInput(), bracketMatching(), placeholder(hint)],
        keymap.of([{ key: "Mod-Enter", run }, ...defaultKeymap, ...historyKeymap]),
        readOnly ? EditorState.readOnly.of(true) : [keymap.of([indentWithTab]), passingThrough],
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged, state }) => docChanged && changed(state.doc.toString())),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, [label, hint, readOnly]);

  useEffect(() => {
    const doc = view.current?.state.doc;
    if (doc && doc.toString() !== code)
      view.current?.dispatch({ changes: { from: 0, to: doc.length, insert: code } });
  }, [code]);

  return <div ref={host} className={readOnly ? "" : "[--least:9rem]"} />;
}
