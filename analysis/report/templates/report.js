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

// Opens the folds round a place, and returns it if any was closed.
function unfold(hash) {
  const target = document.getElementById(hash.slice(1));
  let wasFolded = false;
  for (let part = target; part; part = part.parentElement) {
    if (part.tagName === "DETAILS" && !part.open) wasFolded = part.open = true;
  }
  return wasFolded ? target : null;
}

// The browser does the scrolling, so that it knows where the reader was. But a fold that opens above
// a link moves it, so Back puts the link itself where it stood.
const departures = new Map();
document.addEventListener("click", (event) => {
  const header = event.target.closest(".sortable th");
  if (header) sortBy(header);
  const link = event.target.closest('a[href^="#"]');
  if (!link) return;
  const departure = Math.random();
  departures.set(departure, { link, top: link.getBoundingClientRect().top });
  history.replaceState({ departure }, "");
  unfold(link.hash);
});
addEventListener("popstate", ({ state }) => {
  const { link, top } = departures.get(state?.departure) ?? {};
  if (link) requestAnimationFrame(() => link.offsetParent && scrollBy(0, link.getBoundingClientRect().top - top));
});
addEventListener("hashchange", () => unfold(location.hash)?.scrollIntoView());
unfold(location.hash)?.scrollIntoView();

const MOST_FOUND = 12;
const simplified = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

// Headings first, then charts and tables, then the rows of tables that lead to no section of their own.
function places() {
  const place = (part, text) => ({ id: part.closest("[id]").id, name: simplified(part.textContent), text });
  const titled = ["main :is(h2, h3, h4, h5, h6)", "figure > .title"].flatMap((query) => [...document.querySelectorAll(query)]);
  const rows = [...document.querySelectorAll("td[data-pinned]:not(.number)")].filter((cell) => !cell.querySelector("a"));
  return [
    ...titled.map((part) => place(part, part.textContent)),
    ...rows.map((cell) => place(cell, `${cell.textContent}, in ${cell.closest(".scroll").getAttribute("aria-label")}`)),
  ];
}

function startSearch(search) {
  const [box, list] = search.children;
  const all = places();
  box.oninput = () => {
    const words = simplified(box.value).split(/\s+/).filter(Boolean);
    const firsts = new Map();
    for (const place of words.length ? all : []) {
      if (!firsts.has(place.id) && words.every((word) => place.name.includes(word))) firsts.set(place.id, place);
    }
    const isExact = (place) => place.name === words.join(" ");
    const found = [...firsts.values()].sort((a, b) => isExact(b) - isExact(a));
    const links = found.slice(0, MOST_FOUND).map(({ id, text }) => Object.assign(element("a", "", text), { href: `#${id}` }));
    const note = found.length > MOST_FOUND ? `And ${found.length - MOST_FOUND} more.` : found.length ? "" : "Nothing has that name.";
    list.replaceChildren(...links, ...(words.length && note ? [element("span", "muted", note)] : []));
  };
  box.onkeydown = (event) => {
    if (event.key === "Enter") list.querySelector("a")?.click();
  };
  search.hidden = false;
}
startSearch(document.querySelector("[role=search]"));

const unfolder = document.getElementById("unfold");
unfolder.hidden = !document.querySelector("details:not(.replay)");
unfolder.onclick = () => {
  const opens = unfolder.classList.toggle("unfolded");
  for (const part of document.querySelectorAll("details:not(.replay)")) part.open = opens;
  unfolder.textContent = opens ? "Fold all" : "Unfold all";
};

// Phones hide their scroll bars, so a table that is cut off says so.
const overflowWatcher = new ResizeObserver((entries) => {
  const fits = entries.map(({ target }) => target.scrollWidth <= target.clientWidth + 1 && target.scrollHeight <= target.clientHeight + 1);
  requestAnimationFrame(() => entries.forEach(({ target }, index) => (target.previousElementSibling.hidden = fits[index])));
});
document.querySelectorAll(".scroll").forEach((part) => overflowWatcher.observe(part));
