import { useEffect, useState, useSyncExternalStore } from "react";
import { api } from "../api/client";
import { keepOnDevice } from "../api/deviceStore";
import { change } from "../api/queries";
import { type Account, useStatus } from "../api/session";
import { Icon } from "../ui/Icon";

type Theme = Account["theme"];

const systemDark = matchMedia("(prefers-color-scheme: dark)");

function watchSystem(onChange: () => void) {
  systemDark.addEventListener("change", onChange);
  return () => systemDark.removeEventListener("change", onChange);
}

/**
 * Switching back to the system's own theme forgets the choice, so the page follows it again.
 * An account's theme goes with it from device to device. A guest's stays with the device.
 */
export function ThemeSwitch() {
  const system = useSyncExternalStore(watchSystem, () => (systemDark.matches ? "dark" : "light"));
  const [chosen, setChosen] = useState((document.documentElement.dataset.theme ?? "system") as Theme);
  const account = useStatus()?.account;
  const own = account?.role === "guest" ? undefined : account?.theme;
  const other = (chosen === "system" ? system : chosen) === "dark" ? "light" : "dark";
  const label = `Switch to the ${other} theme`;

  useEffect(() => own && setChosen(own), [own]);
  useEffect(() => apply(chosen), [chosen]);

  const choose = () => {
    const theme = other === system ? "system" : other;
    setChosen(theme);
    // If this fails, the choice still holds here.
    if (own) change(api.PATCH("/api/v1/me", { body: { theme } })).catch(() => {});
  };

  return (
    <button type="button" aria-label={label} title={label} className="button button-quiet" onClick={choose}>
      <Icon name={other === "dark" ? "moon" : "sun"} />
    </button>
  );
}

// public/theme.js reads the stored choice before the next first paint.
function apply(theme: Theme) {
  if (theme === "system") delete document.documentElement.dataset.theme;
  else document.documentElement.dataset.theme = theme;
  keepOnDevice("theme", theme === "system" ? "" : theme);
}
