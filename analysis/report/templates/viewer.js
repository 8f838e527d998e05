
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

// The inverse of `packed` in replays.py.
function unpack(game, index) {
  const [seat, round, scores, goods, holdings, board, alternatives, ratings, chosen] = game.steps[index];
  const labels = (list) => game.lists[list].map((word) => game.words[word]);
  return {
    seat, round, scores, chosen,
    ratings: game.words[ratings],
    goods: goods.map((list) => new Map(game.lists[list].map(([word, count]) => [game.words[word], count]))),
    holdings: holdings.map(labels),
    board: new Map(board.map(([title, list]) => [game.words[title], labels(list)])),
    alternatives: alternatives.map(([word, score]) => [game.words[word], score]),
  };
}

const change = (by) => (by ? ` (${by > 0 ? "+" : ""}${by})` : "");
const chip = (text, changed) => element("span", changed ? "chip changed" : "chip", text);

function area(title, chips) {
  const content = chips.length ? chips : [element("span", "muted", "none")];
  return element("div", "", element("p", "label", title), element("div", "chips", ...content));
}

// A card and the players on it are highlighted apart, so that one who comes or goes is no gain of the card.
function labelChips(game, labels, before = []) {
  const split = (label) => game.visitors.get(label) ?? { card: label, players: [] };
  const unmatched = before.map(split);
  return labels.map(split).map(({ card, players }) => {
    const index = unmatched.findIndex((one) => one.card === card);
    const [was] = index < 0 ? [] : unmatched.splice(index, 1);
    const made = chip(card, !was);
    made.append(...players.map((name) => element("span", was?.players.includes(name) ? "disc" : "disc changed", name)));
    return made;
  });
}

function goodsChips(game, goods, before) {
  return [...new Set([...goods.keys(), ...before.keys()])].map((name) => {
    const count = goods.get(name) ?? 0;
    const gain = count - (before.get(name) ?? 0);
    const word = game.goods[name]?.[count === 1 ? 0 : 1] ?? name;
    return chip(`${count} ${word}${change(gain)}`, gain !== 0);
  });
}

function seatPanel(game, seat, step, before) {
  const score = `Score ${step.scores[seat]}${change(step.scores[seat] - before.scores[seat])}`;
  const who = [game.policies[seat], seat === game.studied && "the studied player"].filter(Boolean).join(", ");
  return element("div", seat === step.seat ? "seat moving" : "seat",
    element("p", "", element("span", "score", score), element("b", "", game.seats[seat]), " ", element("small", "", who)),
    area("Goods", goodsChips(game, step.goods[seat], before.goods[seat])),
    area("Cards", labelChips(game, step.holdings[seat], before.holdings[seat])));
}

function alternativesPanel({ alternatives, ratings, chosen }) {
  if (!alternatives.length) return "";
  const row = ([text, score], index) => element("p", index === chosen ? "alternative chosen" : "alternative",
    element("b", "", score), element("span", "", text), index === chosen ? element("em", "", "made") : "");
  return element("div", "alternatives",
    element("p", "label", `The moves that the bot rated highest${chosen === null ? ". Another was made" : ""}`),
    ...alternatives.map(row),
    element("p", "ratings", ratings));
}

function positionPanels(game, index, move) {
  const step = unpack(game, index);
  const before = unpack(game, Math.max(index - 1, 0));
  const board = [...step.board].map(([title, labels]) => area(title, labelChips(game, labels, before.board.get(title))));
  const where = `Round ${step.round}, move ${index + 1} of ${game.steps.length}. What it changed is highlighted.`;
  return [
    element("div", "now",
      element("div", "", element("p", "label", where), element("p", "move", ...move.cloneNode(true).childNodes)),
      alternativesPanel(step)),
    element("div", "seats", ...game.seats.map((_, seat) => seatPanel(game, seat, step, before))),
    element("div", "board", ...board),
  ];
}

const players = new Map();

function startViewer(viewer) {
  const game = JSON.parse(viewer.querySelector("script").textContent);
  game.visitors = new Map(game.visited.map(([label, card, players]) => [label, { card, players }]));
  const [controls, position, list] = viewer.children;
  const slider = controls.querySelector("input");
  const moves = [...list.children];
  if (!moves.length) return;
  let current = 0;
  const centreMove = () => (list.scrollTop = moves[current].offsetTop - list.clientHeight / 2);
  const show = (index) => {
    moves[current].removeAttribute("aria-current");
    slider.value = current = Math.max(0, Math.min(index, moves.length - 1));
    moves[current].setAttribute("aria-current", "step");
    position.replaceChildren(...positionPanels(game, current, moves[current]));
  };
  const marked = moves.flatMap((move, index) => (move.querySelector(".remark") ? [index] : []));
  const go = (where) => {
    const costly = marked.find((index) => index > current) ?? marked[0];
    show({ first: 0, back: current - 1, next: current + 1, last: moves.length, key: game.start, costly, slider: +slider.value }[where] ?? where);
    centreMove();
  };
  for (const button of controls.querySelectorAll("button")) button.onclick = () => go(button.dataset.go);
  moves.forEach((move, index) => (move.onclick = () => show(index)));
  slider.oninput = () => go("slider");
  players.set(viewer, go);
  controls.hidden = false;
  go("key");
}

// A report holds many replays, so each starts only when it is first shown. Steps count from 1.
function openViewer(viewer, step) {
  if (!players.has(viewer)) startViewer(viewer);
  if (step) players.get(viewer)?.(step - 1);
}

// A link leaves the focus outside the replay, so the arrows go to the one that is shown.
document.addEventListener("keydown", (event) => {
  const viewer = [...players.keys()].find((one) => one.offsetParent);
  const isFocused = viewer?.contains(event.target);
  const where = { ArrowLeft: "back", ArrowRight: "next", ...(isFocused && { Home: "first", End: "last" }) }[event.key];
  if (!where || !viewer || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.target.matches("[type=search], .scroll")) return;
  event.preventDefault();
  players.get(viewer)(where);
});
