"use strict";

function sortBy(heading) {
  const table = heading.closest("table");
  const rows = [...table.tBodies[0].rows];
  const cellOf = (row) => row.cells[heading.dataset.column];
  const isNumeric = heading.dataset.sort === "number";
  const before = heading.getAttribute("aria-sort");
  const isDescending = before ? before === "ascending" : isNumeric;
  const isBlank = (row) => (isNumeric ? !cellOf(row).dataset.order : !/[\p{L}\p{N}]/u.test(cellOf(row).textContent));
  const compare = isNumeric
    ? (a, b) => a.dataset.order - b.dataset.order
    : (a, b) => a.textContent.localeCompare(b.textContent, "en", { numeric: true });
  const printed = rows.filter((row) => !row.matches(".beyond")).length;
  // Blank cells stay last in either direction.
  rows.sort((a, b) => isBlank(a) - isBlank(b) || (isDescending ? -1 : 1) * compare(cellOf(a), cellOf(b)));
  rows.forEach((row, place) => row.classList.toggle("beyond", place >= printed));
  table.tBodies[0].append(...rows);
  table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", isDescending ? "descending" : "ascending");
}

function startSearch(search) {
  const [box, list] = search.children;
  const links = [...list.querySelectorAll("a")];
  const simplified = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();
  const nameOf = (link) => simplified(link.firstChild.textContent);
  box.oninput = box.onfocus = () => {
    const typed = simplified(box.value);
    for (const link of links) link.hidden = !typed.split(/\s+/).every((word) => nameOf(link).includes(word));
    list.prepend(...links.toSorted((a, b) => nameOf(b).startsWith(typed) - nameOf(a).startsWith(typed)));
    list.lastElementChild.hidden = links.some((link) => !link.hidden);
    list.hidden = !typed;
  };
  box.onkeydown = (event) => {
    if (event.key === "Enter" && !list.hidden) list.querySelector("a:not([hidden])")?.click();
  };
  document.addEventListener("click", (event) => (list.hidden ||= event.target !== box));
  search.hidden = false;
}

function startShownReplay() {
  const [id, step] = decodeURIComponent(location.hash.slice(1)).split("/");
  const viewer = document.getElementById(id)?.querySelector(":scope > .viewer");
  if (viewer) openViewer(viewer, step ? Number(step) : undefined);
}

// "Back" returns to where the reader stood, unless they came straight to this place from another page.
if (history.state === null) history.replaceState("entrance", "");
document.addEventListener("click", (event) => {
  const heading = event.target.closest("th[data-sort]");
  if (heading) sortBy(heading);
  if (event.target.closest(".back a") && history.state !== "entrance") {
    event.preventDefault();
    history.back();
  }
});
addEventListener("hashchange", startShownReplay);
startShownReplay();
document.querySelectorAll("[role=search]").forEach(startSearch);
