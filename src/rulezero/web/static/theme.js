// Runs before the page is drawn, so that it never flashes in the wrong colors.
{
  const root = document.documentElement;
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => (root.dataset.theme = localStorage.theme || (dark.matches ? "dark" : "light"));
  apply();
  dark.addEventListener("change", apply);
  document.addEventListener("click", (event) => {
    if (!event.target.closest("[data-theme-switch]")) return;
    localStorage.theme = root.dataset.theme === "dark" ? "light" : "dark";
    apply();
  });
}
