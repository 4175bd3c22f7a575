// Sort a table by the column whose heading is pressed: by number, or else by text; blanks last.
const collator = new Intl.Collator(undefined, { numeric: true });

function sortKey(cell) {
  const text = (cell.dataset.sort ?? cell.textContent).trim();
  const figure = parseFloat(text.replace("−", "-").replace(/^[<[] ?/, ""));
  return { text, figure, blank: text === "" || text === "–" };
}

function sortBy(heading) {
  const table = heading.closest("table");
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const rows = [...table.tBodies[0].rows].map((row) => ({ row, ...sortKey(row.cells[heading.cellIndex]) }));
  const numeric = rows.every((key) => key.blank || !Number.isNaN(key.figure));
  rows.sort((a, b) => a.blank - b.blank || sign * ((numeric && a.figure - b.figure) || collator.compare(a.text, b.text)));
  for (const { row } of rows) table.tBodies[0].append(row);
}

for (const heading of document.querySelectorAll(".sortable thead th")) {
  const button = document.createElement("button");
  button.append(...heading.childNodes);
  button.addEventListener("click", () => sortBy(heading));
  heading.append(button);
}
