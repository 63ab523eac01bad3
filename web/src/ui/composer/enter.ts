type Press = Pick<KeyboardEvent, "key" | "shiftKey" | "isComposing" | "keyCode">;

/**
 * Enter sends, unless it makes a new line or confirms an input method's word. Safari ends the
 * composition before that Enter arrives, and only its key code of 229 gives it away.
 */
export function sends({ key, shiftKey, isComposing, keyCode }: Press): boolean {
  return key === "Enter" && !shiftKey && !isComposing && keyCode !== 229;
}
