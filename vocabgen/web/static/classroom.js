// The teacher's pages for classes and sittings: ask before what cannot be undone, and keep up.

const REFRESH_MS = 5000;

for (const button of document.querySelectorAll("[data-confirm]")) {
  button.addEventListener("click", (event) => {
    if (!confirm(button.dataset.confirm)) event.preventDefault();
  });
}

// A slow form shows that it is at work, and cannot be sent twice.
for (const form of document.querySelectorAll("[data-slow]")) {
  const button = form.querySelector("button");
  const label = button.textContent;
  const bar = document.createElement("progress");
  bar.ariaLabel = form.dataset.slow;
  form.addEventListener("submit", () => {
    button.disabled = true;
    button.textContent = form.dataset.slow;
    button.after(bar);
  });
  // The Back button brings the page as it was left.
  addEventListener("pageshow", () => {
    button.disabled = false;
    button.textContent = label;
    bar.remove();
  });
}

document.querySelector("#print")?.addEventListener("click", () => print());

const table = document.querySelector("[data-refresh]");
let last;

async function refresh() {
  if (!document.hidden) {
    // While the server is away, the last table stays.
    const html = await fetch(table.dataset.refresh)
      .then((response) => (response.ok ? response.text() : last))
      .catch(() => last);
    if (html !== last) {
      const focused = table.querySelector(":focus")?.href;
      table.innerHTML = last = html;
      [...table.querySelectorAll("a")].find((link) => link.href === focused)?.focus();
    }
  }
  setTimeout(refresh, REFRESH_MS);
}

if (table) setTimeout(refresh, REFRESH_MS);
