"use strict";

function sortBy(header) {
  const body = header.closest("table").tBodies[0];
  const numeric = header.classList.contains("number");
  const before = header.getAttribute("aria-sort");
  const descending = before ? before === "ascending" : numeric;
  const keyOf = (row) => {
    const cell = row.cells[header.cellIndex];
    return numeric ? parseFloat(cell.dataset.order.replace("inf", "Infinity")) : cell.textContent;
  };
  const compare = numeric ? (a, b) => (a > b) - (a < b) : new Intl.Collator("en", { numeric: true }).compare;
  const rows = [...body.rows].map((row) => ({ row, key: keyOf(row) }));
  // Rows without a number stay last in either direction.
  rows.sort((a, b) => Number.isNaN(a.key) - Number.isNaN(b.key) || (descending ? -1 : 1) * compare(a.key, b.key));
  body.append(...rows.map(({ row }) => row));
  for (const other of header.parentElement.cells) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", descending ? "descending" : "ascending");
}

function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  if (!target) return;
  for (let part = target; part; part = part.parentElement) {
    if (part.tagName === "DETAILS") part.open = true;
  }
  target.scrollIntoView();
}

document.addEventListener("click", (event) => {
  const header = event.target.closest(".sortable th");
  if (header) sortBy(header);
  const link = event.target.closest('a[href^="#"]');
  if (link) reveal(link.hash);
});
addEventListener("hashchange", () => reveal(location.hash));
reveal(location.hash);

// Phones hide their scroll bars, so a table that is cut off says so.
const overflowWatcher = new ResizeObserver((entries) => {
  const fits = entries.map(({ target }) => target.scrollWidth <= target.clientWidth + 1 && target.scrollHeight <= target.clientHeight + 1);
  requestAnimationFrame(() => entries.forEach(({ target }, index) => (target.previousElementSibling.hidden = fits[index])));
});
document.querySelectorAll(".scroll").forEach((part) => overflowWatcher.observe(part));

// Paper cannot be clicked, so folded sections are printed open. A replay is printed if the reader opened it.
addEventListener("beforeprint", () => {
  const folded = [...document.querySelectorAll("details:not([open]):not(.replay)")];
  for (const part of folded) part.open = true;
  addEventListener("afterprint", () => folded.forEach((part) => (part.open = false)), { once: true });
});
