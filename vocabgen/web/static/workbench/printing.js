// Open a form's printable page in a tab of its own, and bring up the printer's dialog.

// That page is allowed no script, so this one watches for it to load.
const WATCH_MS = 100;

export function printsFrom(form) {
  form.addEventListener("submit", () => {
    form.target = `sheet-${Date.now()}`;
    const tab = open("", form.target);
    if (!tab) return;
    const watch = setInterval(() => {
      const loaded = !tab.closed && tab.document.readyState === "complete" && tab.document.querySelector("main");
      if (tab.closed || loaded) clearInterval(watch);
      if (loaded && tab.document.querySelector("#worksheet, #key")) tab.print();
    }, WATCH_MS);
  });
}
