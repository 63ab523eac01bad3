import { useState, useSyncExternalStore } from "react";
import { Icon } from "../ui/Icon";

const systemDark = matchMedia("(prefers-color-scheme: dark)");

function watchSystem(onChange: () => void) {
  systemDark.addEventListener("change", onChange);
  return () => systemDark.removeEventListener("change", onChange);
}

/** Switching back to the system's own theme forgets the choice, so the page follows it again. */
export function ThemeSwitch() {
  const system = useSyncExternalStore(watchSystem, () => (systemDark.matches ? "dark" : "light"));
  const [chosen, setChosen] = useState(document.documentElement.dataset.theme);
  const other = (chosen ?? system) === "dark" ? "light" : "dark";
  const label = `Switch to the ${other} theme`;

  const choose = () => {
    const theme = other === system ? undefined : other;
    setChosen(theme);
    apply(theme);
  };

  return (
    <button type="button" aria-label={label} title={label} className="button button-quiet" onClick={choose}>
      <Icon name={other === "dark" ? "moon" : "sun"} />
    </button>
  );
}

// public/theme.js reads the stored choice before the next first paint.
function apply(theme: string | undefined) {
  if (theme) document.documentElement.dataset.theme = theme;
  else delete document.documentElement.dataset.theme;
  try {
    if (theme) localStorage.setItem("meno.theme", theme);
    else localStorage.removeItem("meno.theme");
  } catch {
    // Storage is blocked, so the choice lasts until the page is reloaded.
  }
}
