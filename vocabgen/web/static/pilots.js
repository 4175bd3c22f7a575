// A pilot's pages: follow the making of its forms.

const POLL_MS = 1000;

const making = document.querySelector("[data-watch]");

async function watch() {
  // While the server is away, the last counts stay.
  const response = await fetch(making.dataset.watch).catch(() => null);
  if (response && response.status < 500) {
    const now = await response.json();
    if (now.pilot?.state !== "making") return location.replace(location.pathname);
    for (const count of making.querySelectorAll("[data-count]")) {
      count.textContent = now[count.dataset.count];
    }
    const bar = making.querySelector("progress");
    if (now.tried) bar.value = Math.min(now.found, bar.dataset.wanted);
  }
  setTimeout(watch, POLL_MS);
}

if (making) setTimeout(watch, POLL_MS);
