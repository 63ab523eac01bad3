// Runs before the first paint, so that a chosen theme never flashes. ThemeSwitch stores the choice.
try {
  const theme = localStorage.getItem("meno.theme");
  if (theme) document.documentElement.dataset.theme = theme;
} catch {
  // Storage is blocked, so the system's theme applies.
}
