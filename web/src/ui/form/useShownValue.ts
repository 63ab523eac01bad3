import { useEffect, useRef } from "react";

/** Writes a value into a field whenever it changes. Giving the field a new key would take the focus from it. */
export function useShownValue(value: string | number) {
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (field.current) field.current.value = String(value);
  }, [value]);
  return field;
}
