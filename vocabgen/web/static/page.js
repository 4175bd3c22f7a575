// Conveniences only: every page works without them.

const printButton = document.querySelector("#print");
if (printButton) {
  printButton.hidden = false;
  printButton.addEventListener("click", () => window.print());
}

const progress = document.querySelector("#progress");
if (progress) {
  progress.closest("form").addEventListener("submit", () => {
    progress.textContent = "Making questions…";
  });
  // The back button restores a page as it was left.
  window.addEventListener("pageshow", () => {
    progress.textContent = "";
  });
}
