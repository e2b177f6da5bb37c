// Looks up answers that the solver gave, and draws them. It works out no odds of its own.
const games = JSON.parse(document.getElementById("picker-data").textContent);
const element = (id) => document.getElementById(id);

function offer(id, options, fallback) {
  const select = element(id);
  const wanted = select.options.length ? select.value : String(fallback);
  select.replaceChildren(...options.map(([value, label]) => new Option(label, value)));
  if (options.some(([value]) => String(value) === wanted)) select.value = wanted;
}

function shape(name, attributes, text) {
  const node = document.createElementNS(element("plot").namespaceURI, name);
  for (const key in attributes) node.setAttribute(key, attributes[key]);
  if (text !== undefined) node.textContent = text;
  element("plot").append(node);
}

function draw(chart, answer) {
  const left = 40, base = 150, height = 112, step = 316 / chart.heights.length;
  const highest = Math.max(...chart.heights);
  const top = [0.02, 0.04, 0.1, 0.2, 0.4].find((level) => highest <= level) || 1;
  element("plot").replaceChildren();
  element("plot").setAttribute("aria-label", `${chart.label}, for each toy count. ${answer.reason}`);
  shape("text", { x: 0, y: 12, class: "title" }, chart.label);
  for (const part of [0, 0.5, 1]) {
    const y = base - part * height;
    shape("line", { x1: left, x2: 358, y1: y, y2: y });
    shape("text", { x: left - 4, y: y + 4, "text-anchor": "end" }, `${Math.round(100 * part * top)}%`);
  }
  chart.heights.forEach((value, index) => {
    const toys = index + 1, x = left + index * step, y = base - (value / top) * height;
    const chosen = toys === answer.toys;
    const look = chosen ? "chosen" : answer.allowed.includes(toys) ? "allowed" : "outside";
    shape("rect", { x: x + 2, y, width: step - 4, height: base - y, class: look });
    if (chosen) shape("text", { x: x + step / 2, y: y - 4, "text-anchor": "middle" }, "▼");
    if (chosen || (toys % 2 === 0 && Math.abs(toys - answer.toys) !== 1))
      shape("text", { x: x + step / 2, y: base + 14, "text-anchor": "middle", class: chosen ? "title" : "" }, toys);
  });
  shape("text", { x: left + 158, y: base + 28, "text-anchor": "middle" }, "toys");
  shape("text", { x: 0, y: 196, class: "small" }, "Empty bars are outside the range or the time.");
}

function update() {
  const game = games[element("game").value];
  offer("players", game.players.map((count) => [count, count]), game.default);
  offer("goal", game.goals, "winner");
  offer("minutes", game.minutes.map((minutes) => [minutes, minutes ? `${minutes} minutes` : "No limit"]), null);
  const answer = game.answers.find((own) =>
    ["players", "goal", "minutes"].every((key) => String(own[key]) === element(key).value));
  const chart = game.charts[`${answer.players} ${answer.goal}`];
  element("toys").textContent = answer.toys === null ? "No count fits" : `${answer.toys} toy${answer.toys === 1 ? "" : "s"}`;
  element("reason").textContent = answer.reason;
  element("more").textContent = `${answer.more} ${chart.note}`;
  draw(chart, answer);
}

offer("game", games.map((game, index) => [index, game.title]), 0);
element("choices").addEventListener("change", update);
update();
element("choices").hidden = element("answer").hidden = element("all-advice").open = false;
