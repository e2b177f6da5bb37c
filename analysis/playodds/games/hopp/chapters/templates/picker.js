// Looks up answers that the solver gave, and shows them. It works out no odds, and has no words of its own.
// The choice lives in the address's query, so that Back, reload and a shared link all show the same answer.
const element = (name) => document.getElementById(`picker-${name}`);
const games = JSON.parse(element("data").textContent);
const menus = element("choices").elements;
const NEIGHBOURS = 2; // on each side of the count that is compared
let countIsPicked = false;

function make(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

// Sets a menu to the first wanted value that it offers, or else to its first option.
function choose(menu, ...wanted) {
  const offered = [...menu.options].map((option) => option.value);
  menu.value = wanted.map(String).find((value) => offered.includes(value)) ?? offered[0];
  return menu.value;
}

// Options are left alone where they stay the same, so that an open menu is not disturbed.
function offer(menu, values) {
  if (String([...menu.options].map((option) => option.value)) !== String(values))
    menu.replaceChildren(...values.map((value) => new Option(value, value)));
}

// Bars for the ticks from `first` to `last`, which count from 1.
function panel({ title, bars }, first, last, chosen) {
  const columns = bars.slice(first - 1, last).map(([text, height], index) => {
    const bar = make("span", { className: "bar" });
    bar.style.setProperty("--height", height);
    const tick = make("span", { className: "tick" }, first + index);
    const value = make("span", { className: "value" }, text);
    return make("li", { className: first + index === chosen ? "chosen" : "" }, tick, " ", bar, value);
  });
  return make("div", {}, make("p", {}, title), make("ol", {}, ...columns));
}

function compare(counts, toys) {
  const first = Math.max(1, Math.min(toys - NEIGHBOURS, counts.seats.length - 2 * NEIGHBOURS));
  const seats = counts.seats[toys - 1];
  element("remark").textContent = counts.remarks[toys - 1];
  element("panels").replaceChildren(
    ...counts.panels.map((own) => panel(own, first, first + 2 * NEIGHBOURS, toys)),
    panel(seats, 1, seats.bars.length),
  );
}

function show(query) {
  const name = choose(menus.game, query.get("game"));
  const game = games.find((own) => own.name === name);
  offer(menus.children, Object.keys(game.answers));
  const children = choose(menus.children, query.get("children"), game.players);
  const goal = choose(menus.goal, query.get("goal"));
  const answer = game.answers[children][`${goal} ${choose(menus.minutes, query.get("minutes"))}`];
  element("headline").textContent = answer.headline;
  element("headline").className = answer.met ? "met" : "";
  element("house-rule").hidden = !answer.house_rule;
  element("text").textContent = answer.text;
  element("more").replaceChildren(...answer.more.map((text) => make("p", {}, text)));
  const counts = game.counts[children];
  offer(menus.toys, counts.seats.map((_, index) => index + 1));
  compare(counts, Number(choose(menus.toys, query.get("toys"), answer.toys)));
}

function showAddress() {
  const query = new URLSearchParams(location.search);
  countIsPicked = query.has("toys");
  if (countIsPicked) element("compare").open = true;
  show(query);
}

function remember(event) {
  const address = new URL(location);
  countIsPicked ||= event.target === menus.toys;
  for (const menu of menus) {
    // The compared count follows the advice, until the reader picks one.
    const kept = menu.value && (menu !== menus.toys || countIsPicked);
    if (kept) address.searchParams.set(menu.name, menu.value);
    else address.searchParams.delete(menu.name);
  }
  show(address.searchParams);
  try {
    history.replaceState(null, "", address);
  } catch {
    // A page that is shown inside a mail or a notebook has no address of its own.
  }
}

element("live").addEventListener("change", remember);
// Back, after a jump within the page, comes to an address from before the latest choices.
addEventListener("popstate", remember);
addEventListener("pageshow", showAddress);
showAddress();
element("live").hidden = element("tables").open = false;
