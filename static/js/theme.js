// A classic script that blocks the first paint, so that the wrong theme never flashes.
{
  const KEY = "sokoban.v1.theme";
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);

  try {
    root.dataset.theme = localStorage.getItem(KEY) ?? "";
  } catch {
    // Without storage the system's theme holds.
  }

  document.addEventListener("DOMContentLoaded", () => {
    const toggle = document.getElementById("theme");
    const show = () => {
      toggle?.setAttribute("aria-pressed", String(isDark()));
      // The class by which Swagger UI, on the API's page, goes dark.
      root.classList.toggle("dark-mode", isDark());
    };
    show();
    system.addEventListener("change", show);
    toggle?.addEventListener("click", () => {
      const dark = !isDark();
      // Choosing what the system has goes back to following it.
      root.dataset.theme = dark === system.matches ? "" : dark ? "dark" : "light";
      show();
      try {
        localStorage.setItem(KEY, root.dataset.theme);
      } catch {
        // The choice lasts until the page is left.
      }
    });
  });
}
