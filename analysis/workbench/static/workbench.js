// What htmx leaves to the page: the stamps of what it shows, lost connections, menus and keys.
const find = (selector) => document.querySelector(selector);
const on = (name, handler) => document.addEventListener(name, handler);
const NO_ANSWER = "The workbench does not answer, so nothing is being saved. Start it again, and open the address that it prints.";

let typed = 0, sent = 0, answered = 0; // counts of changes to the form
const isUnsaved = () => typed > answered || "unsaved" in find("#status").dataset;
const isPoll = (event) => event.detail.pathInfo.requestPath.includes("do=poll");
const isEdit = (event) => event.detail.pathInfo.requestPath.includes("do=edit");

on("input", (event) => { if (event.target.closest("#fields")) typed += 1; });
window.addEventListener("beforeunload", (event) => { if (isUnsaved()) event.preventDefault(); });

on("htmx:configRequest", ({ detail }) => {
  detail.headers["X-Design"] = find("#status").dataset.design;
  detail.headers["X-Job"] = find("#progress").dataset.job;
  if (isUnsaved()) detail.headers["X-Unsaved"] = "yes";
  sent = typed;
});

// Leaving a field sends it again. The answer would replace what the pointer is about to click.
on("htmx:beforeRequest", (event) => { if (event.target.id === "fields" && typed === answered) event.preventDefault(); });

on("htmx:afterRequest", (event) => {
  const { successful, xhr } = event.detail;
  const trouble = find("#trouble");
  if (successful && isEdit(event)) answered = sent;
  if (successful && isPoll(event) && !trouble.dataset.fromPoll) return;
  trouble.dataset.fromPoll = isPoll(event) ? "yes" : "";
  trouble.textContent = successful ? "" : xhr.responseText || NO_ANSWER;
  trouble.hidden = Boolean(successful);
});

on("htmx:oobAfterSwap", ({ detail }) => {
  if (["main", "side"].includes(detail.target.id)) answered = typed;
  if (detail.target.id === "side") find("#heading")?.focus();
});

function markOpenRow() {
  for (const row of document.querySelectorAll("tr[data-item]")) {
    row.classList.toggle("open", row.dataset.item === find("#side").dataset.item);
  }
  for (const mistake of document.querySelectorAll("#fields details:not([open]) .mistake:not(:empty)")) {
    mistake.closest("details").open = true;
  }
}
on("htmx:afterSettle", markOpenRow);
markOpenRow();
find("tr.open")?.scrollIntoView({ block: "nearest" });

// A range starts from half the number to twice it.
function proposeRange(select) {
  if (!select?.value) return;
  const { value, low, high } = select.selectedOptions[0].dataset;
  select.form.elements.from.value = Math.max(low, Math.floor(value / 2));
  select.form.elements.to.value = Math.min(high, Math.ceil(Math.max(value * 2, Number(value) + 2)));
}
on("change", (event) => { if (event.target.name === "number") proposeRange(event.target); });

// The body asks in a link's stead, as htmx drops a waiting request once an earlier answer has replaced its element.
on("click", (event) => {
  const link = event.target.closest("a[data-show]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  htmx.ajax("GET", `${link.pathname}?show=${link.dataset.show}`, { source: document.body });
});

function closeMenus(isKept) {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = isKept(menu);
}
on("click", ({ target }) => {
  closeMenus((menu) => menu.contains(target) && !target.closest("a, button[hx-post]"));
  if (target.id === "dismiss") find("#notice").hidden = true;
  if (target.matches("summary")) proposeRange(target.parentElement.querySelector("[name=number]"));
  if (!target.closest("a")) target.closest("tr[data-item]")?.querySelector("a").click();
});
window.addEventListener("blur", () => closeMenus(() => !document.activeElement.matches("iframe")));
on("submit", () => closeMenus(() => false));
on("focusin", ({ target }) => closeMenus((menu) => menu.contains(target)));
document.addEventListener("toggle", ({ target }) => {
  if (!target.matches(".menu[open]")) return;
  target.lastElementChild.scrollIntoView({ block: "nearest" });
  target.querySelector("input[name=name]")?.focus();
}, true);

on("keydown", (event) => {
  const isTyping = event.target.matches("input:not([type=checkbox])");
  if (event.key === "Escape") {
    const opener = find(".menu[open] > summary") ?? find("tr.open a");
    closeMenus(() => false);
    opener?.focus();
  } else if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z" && !isTyping) {
    find(event.shiftKey ? "#redo" : "#undo").click();
  } else if (event.key === "/" && !isTyping && find("#search")) {
    event.preventDefault();
    find("#search").focus();
  } else if (["ArrowDown", "ArrowUp"].includes(event.key) && event.target.matches("tr a, #search")) {
    const row = event.target.closest("tr");
    const next = !row ? find("tr[data-item]") : event.key === "ArrowDown" ? row.nextElementSibling : row.previousElementSibling;
    event.preventDefault();
    next?.querySelector("a").focus();
  }
});
