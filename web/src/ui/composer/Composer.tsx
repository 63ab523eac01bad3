import { type KeyboardEvent, type ReactNode, useEffect, useLayoutEffect, useRef } from "react";
import { flushSync } from "react-dom";
import { useStatus } from "../../api/session";
import { Microphone } from "../../voice/Microphone";
import { Icon } from "../Icon";
import type { Draft } from "./draft";
import { applyStroke } from "./edit";
import { sends } from "./enter";
import { Keypad, keepFocus } from "./Keypad";
import type { Stroke } from "./keys";
import { LengthNote, lengthOf } from "./LengthNote";
import { Preview } from "./Preview";
import { useKeypadOpen } from "./useKeypadOpen";

type Props = {
  label: string;
  placeholder: string;
  action: string;
  draft: Pick<Draft, "text" | "set">;
  busy: boolean;
  /** The id of the question being answered, which a screen reader gives with the field. */
  describedBy?: string;
  /** Other ways to write, such as a photo. They make way for the preview once there is text. */
  tools?: ReactNode;
  /** Gives the preview room for a whole page of text. */
  roomy?: boolean;
  onSend: (text: string) => void;
};

/** Where the learner writes: a field, its live preview and the maths keyboard. */
export function Composer(props: Props) {
  const { label, placeholder, action, draft, busy, describedBy, tools, roomy, onSend } = props;
  const field = useField(draft.text);
  const [keypadOpen, setKeypadOpen] = useKeypadOpen();
  const status = useStatus();
  const limit = status?.limits.message_chars ?? Number.POSITIVE_INFINITY;
  const text = draft.text.trim();
  const tooLong = lengthOf(text) > limit;

  const send = () => {
    if (!text || tooLong) field.current?.focus();
    else if (!busy) onSend(text);
  };

  // It goes through the draft, so that it is still there if sending fails.
  const sendSpoken = (said: string) => {
    draft.set(said);
    focusUnlessTouch(field.current);
    if (!busy) onSend(said);
  };

  const editSpoken = (said: string) => {
    draft.set(said);
    field.current?.focus();
  };

  const sendOnEnter = (event: KeyboardEvent) => {
    if (!sends(event.nativeEvent)) return;
    event.preventDefault();
    send();
  };

  const toggleKeypad = (byPointer: boolean) => {
    flushSync(() => setKeypadOpen(!keypadOpen));
    if (!byPointer) return;
    // A device raises or lowers its own keyboard only as the field takes focus.
    field.current?.blur();
    field.current?.focus({ preventScroll: true });
  };

  const strike = (stroke: Stroke, byPointer: boolean) => {
    if (!field.current) return;
    if (byPointer) field.current.focus({ preventScroll: true });
    applyStroke(field.current, stroke);
  };

  return (
    <div className="rounded-2xl border border-edge bg-card shadow-card outline-accent -outline-offset-1 has-[textarea:focus]:outline-2 print:hidden">
      <div className="flex items-end gap-1 p-1.5 sm:gap-2 sm:p-2">
        <textarea
          ref={field}
          rows={1}
          aria-label={label}
          aria-describedby={describedBy}
          aria-invalid={tooLong}
          placeholder={placeholder}
          value={draft.text}
          inputMode={keypadOpen ? "none" : "text"}
          enterKeyHint="send"
          autoCapitalize="off"
          autoComplete="off"
          autoCorrect="off"
          spellCheck={false}
          className="max-h-[min(10rem,25dvh)] min-w-0 grow resize-none px-1.5 py-2 text-lg/7 caret-accent outline-hidden placeholder:truncate placeholder:text-pencil sm:px-2 sm:text-xl/7"
          onChange={(event) => draft.set(event.target.value)}
          onKeyDown={sendOnEnter}
        />
        {status?.hears && !text && <Microphone quiet onSend={sendSpoken} onEdit={editSpoken} />}
        <button
          type="button"
          aria-label="Maths keyboard"
          title="Maths keyboard"
          aria-expanded={keypadOpen}
          className="button button-quiet shrink-0"
          onMouseDown={keepFocus}
          onClick={(event) => toggleKeypad(event.detail > 0)}
        >
          <Icon name="keypad" className="size-7 stroke-[1.5]" />
        </button>
        <button
          type="button"
          aria-disabled={busy || tooLong}
          className="button button-primary shrink-0 max-sm:px-0"
          onMouseDown={keepFocus}
          onClick={send}
        >
          <span className="max-sm:sr-only">{action}</span>
          <Icon name="right" />
        </button>
      </div>
      <LengthNote length={lengthOf(text)} limit={limit} />
      <Preview text={tooLong ? "" : draft.text} roomy={roomy}>
        {!draft.text && tools}
      </Preview>
      {keypadOpen && <Keypad onStroke={strike} />}
    </div>
  );
}

/** On a touch screen, the focus would raise a keyboard that nobody asked for. */
function focusUnlessTouch(field: HTMLTextAreaElement | null) {
  if (matchMedia("(pointer: fine)").matches) field?.focus({ preventScroll: true });
}

/** A field that grows with its text, and starts focused. */
function useField(text: string) {
  const field = useRef<HTMLTextAreaElement>(null);

  useEffect(() => {
    const element = field.current;
    element?.setSelectionRange(element.value.length, element.value.length);
    focusUnlessTouch(element);
  }, []);

  useLayoutEffect(() => {
    const element = field.current;
    if (!element) return;
    element.style.height = "";
    if (text) element.style.height = `${element.scrollHeight}px`;
  }, [text]);

  return field;
}
