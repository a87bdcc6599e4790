// One cell's figures and distributions, as cards.

const SIDE_NAMES = ['attacker', 'defender'];
const LEAST_SLOTS = 8;

// Graphs are as wide as their cards, which is not known until all the cards are on the page.
const waitingGraphs = [];

function drawWaitingGraphs() {
  const widths = waitingGraphs.map(({holder}) => Math.max(holder.clientWidth, 240));
  waitingGraphs.splice(0).forEach(({holder, caption, slots, draw}, i) =>
    showGraph(holder, caption, draw(widths[i]), slots));
}

const card = (title, ...children) => element('figure', {class: 'card'}, element('h4', {}, title), ...children);
const emptyCard = (title, words) => card(title, element('p', {class: 'empty'}, words));

function graphCard(title, words, slots, draw, legend = null) {
  const holder = element('div', {class: 'graph'});
  const caption = element('figcaption', {'aria-live': 'polite'}, words);
  waitingGraphs.push({holder, caption, slots, draw});
  return card(title, legend, holder, caption);
}

// A ruler turns bins into what people read: `at` gives a step's value, and `finest` is the closest of ticks.
function timeRuler(cell) {
  const inSeconds = data.inSeconds && cell.roundSeconds > 0;
  return {bins: data.roundBins, at: round => (inSeconds ? momentOf(cell, round) : round), finest: inSeconds ? 0 : 1,
          title: inSeconds ? 'Seconds from the first shot' : 'Round',
          name: values => (inSeconds ? `${values} s` : `round ${values}`)};
}

const damageRuler = title => ({bins: data.damageBins, at: steps => steps / data.damageBins.perUnit,
                               finest: 1 / data.damageBins.perUnit, title, name: values => `${values} damage`});

// Slots of `binsPerSlot` bins each, from `firstBin`, and a scale that holds them.
function layOut(ruler, firstBin, binsPerSlot, count) {
  const {bins, at} = ruler;
  const size = bins.width * binsPerSlot;
  const start = bins.first + firstBin * bins.width;
  const slots = Array.from({length: count}, (_, i) => {
    const first = start + i * size, last = first + size - 1;
    return {from: at(first - 0.5), to: at(last + 0.5), first: at(first), last: at(last),
            name: ruler.name(size > 1 ? `${plain(at(first))} to ${plain(at(last))}` : plain(at(first)))};
  });
  const span = Math.max(count, LEAST_SLOTS) * size;
  const from = start - bins.first <= 3 * span ? bins.first : start - size;
  const to = Math.max(start + count * size, from + LEAST_SLOTS * size);
  const title = size > 1 ? `${ruler.title}, in groups of ${plain(at(size) - at(0))}` : ruler.title;
  return {slots, scale: {from: at(from - 0.5), to: at(to - 0.5), finest: ruler.finest, title}};
}

// A histogram holds parts of its own total, which is `whole` of what the shares are out of.
function histogramSlots(ruler, [firstBin, binsPerSlot, ...parts], whole, outOf) {
  const layout = layOut(ruler, firstBin, binsPerSlot, parts.length);
  layout.slots.forEach((slot, i) => {
    slot.share = whole * parts[i] / data.parts;
    slot.words = `${capital(slot.name)}: ${percent(slot.share)} of ${outOf}.`;
  });
  return layout;
}

const capital = words => words[0].toUpperCase() + words.slice(1);

function histogramCard(title, {slots, scale}, mean, outOf, more = '') {
  const most = slots.reduce((best, slot) => (slot.share > best.share ? slot : best));
  return graphCard(title, `Most often ${most.name}: ${percent(most.share)} of ${outOf}.${more}`, slots, width => {
    const graph = drawBars(width, scale, slots);
    if (mean !== null && mean >= scale.from && mean <= scale.to) addMark(graph, mean, `mean ${amount(mean)}`);
    return graph;
  });
}

function timeCards(cell) {
  const {summary} = cell;
  const ruler = timeRuler(cell);
  const ended = summary.kill_probability ?? summary.ended_probability;
  const state = data.isDuel ? 'over' : summary.knockout_probability > 0 ? 'dead or knocked out' : 'dead';
  const title = data.isDuel ? 'Fight length' : 'Kill time';
  if (!cell.rounds) return [emptyCard(title, 'Not recorded. Add kill_round to the scenario’s record.')];
  if (!cell.rounds.length) return [emptyCard(title, `No fight ended within ${counted(cell.maxRounds, 'round')}.`)];

  const bars = histogramSlots(ruler, cell.rounds, ended, 'fights');
  const outlasting = cell.outlasting > 0 ? ` ${percent(cell.outlasting)} outlast max_rounds.` : '';
  let parts = 0;
  const steps = bars.slots.map((slot, i) => {
    parts += cell.rounds[2 + i];
    const share = ended * parts / data.parts;
    return {...slot, share, words: `${percent(share)} ${state} by ${ruler.name(plain(slot.last))}.`};
  });
  const reached = [['5%', summary.p05_rounds], ['half', summary.p50_rounds], ['95%', summary.p95_rounds]]
    .filter(([, round]) => round !== null)
    .map(([share, round]) => `${share} by ${ruler.name(plain(ruler.at(round)))}`);
  return [
    histogramCard(title, bars, summary.mean_rounds && ruler.at(summary.mean_rounds), 'fights', outlasting),
    graphCard(`Chance of being ${state} by ${data.inSeconds ? 'each moment' : 'each round'}`,
              reached.length ? `${capital(reached.join(', '))}.` : steps.at(-1).words, steps,
              width => drawSteps(width, bars.scale, steps)),
  ];
}

function damageCard(title, histogram, mean, outOf, axisTitle) {
  if (!histogram) return null;
  if (!histogram.length) return emptyCard(title, `There were no ${outOf}.`);
  return histogramCard(title, histogramSlots(damageRuler(axisTitle), histogram, 1, outOf), mean, outOf);
}

function meter(share, kind = '') {
  const bar = element('span', {class: kind});
  bar.style.width = `${100 * Math.min(Math.abs(share), 1)}%`;
  return element('span', {class: 'meter', 'aria-hidden': true}, bar);
}

const smallTable = (headings, rows) =>
  element('table', {class: 'small'},
          element('thead', {}, element('tr', {}, headings.map(words => element('th', {scope: 'col'}, words)))),
          element('tbody', {}, rows.map(([name, ...figures]) => element('tr', {},
            element('th', {scope: 'row'}, name), figures.map(figure => element('td', {}, figure))))));

function ledgerCard([rolled, ...taken]) {
  const title = 'Where the damage went';
  if (!(rolled > 0)) return emptyCard(title, 'No damage was rolled.');
  const widest = Math.max(...taken.map(Math.abs));
  const rows = taken
    .map((points, i) => ({points, name: data.ledgerNames[i + 1]}))
    .filter(({points}) => points !== 0)
    .map(({points, name}) => [name, meter(points / widest, points < 0 ? 'adds' : ''), amount(points),
                              `${points < 0 ? 'adds ' : ''}${percent(Math.abs(points) / rolled)}`]);
  return card(title, smallTable(['Layer', '', 'Points', 'Share'], rows),
              element('figcaption', {}, `Of ${amount(rolled)} points rolled in a mean fight.`));
}

// The first condition is unharmed and the last is out. Those between darken from yellow to red.
function conditionColour(index, count) {
  if (index === count - 1) return '#33373c';
  if (index === 0) return '#cfe6f2';
  const harm = count > 3 ? (index - 1) / (count - 3) : 0.5;
  return `hsl(${46 - 52 * harm}, ${100 - 15 * harm}%, ${78 - 40 * harm}%)`;
}

function swatch(colour) {
  const square = element('span', {class: 'swatch'});
  square.style.background = colour;
  return square;
}

function conditionCard(cell, condition) {
  if (!condition) return null;
  const [binsPerSlot, ...rows] = condition;
  const names = data.conditionNames;
  const ruler = timeRuler(cell);
  const colours = names.map((_, i) => conditionColour(i, names.length));
  const {slots, scale} = layOut(ruler, 0, binsPerSlot, rows.length);
  slots.forEach((slot, i) => {
    slot.shares = rows[i].map(parts => parts / data.parts);
    const present = names.flatMap((name, j) => (rows[i][j] ? `${name} ${percent(slot.shares[j])}` : []));
    slot.words = `After ${ruler.name(plain(slot.first))}: ${present.join(', ')}.`;
  });
  const legend = element('ul', {class: 'legend'}, names.map((name, i) => element('li', {}, swatch(colours[i]), name)));
  return graphCard('Condition', slots.at(-1).words, slots, width => drawStacks(width, scale, slots, colours), legend);
}

function squadCards([losses, members], canFall) {
  const rows = members.map(([name, falls, dealt, left], i) =>
    [members.length > 1 ? `${i + 1}. ${name}` : name, percent(falls), amount(dealt), amount(left)]);
  const table = card(members.length > 1 ? 'Members' : 'Fighter',
                     smallTable(['Name', 'Falls', 'Deals', 'Has left'], rows),
                     element('figcaption', {}, 'Means: damage rolled in a fight, and the vital pool at its end.'));
  if (members.length < 2 || !canFall) return [table];
  const slots = losses.slice(0, members.length + 1).map((share, lost) => ({
    from: lost - 0.5, to: lost + 0.5, share, name: `${lost} of ${members.length} fall`,
    words: `${lost} of ${members.length} fall in ${percent(share)} of fights.`}));
  const scale = {from: -0.5, to: members.length + 0.5, finest: 1, title: 'Members who fall'};
  return [table, histogramCard('Losses', {slots, scale}, null, 'fights')];
}

// The summary's damage columns are about the defender alone.
function takenCards(cell, [hits, overkill, ledger, condition], isDefender) {
  const mean = column => (isDefender ? cell.summary[column] : null);
  return [damageCard('Hits taken', hits, mean('mean_hit_damage'), 'hits', 'Damage past the defences'),
          ledgerCard(ledger),
          damageCard('Overkill', overkill, mean('mean_overkill'), 'kills', 'Damage to spare'),
          conditionCard(cell, condition)];
}

function sideCards(cell, side) {
  const taken = data.isDuel ? cell.sides[side] : side === 1 && cell.sides[0];
  const cards = [...(taken ? takenCards(cell, taken, side === 1) : []),
                 ...(cell.squads ? squadCards(cell.squads[side], Boolean(taken)) : [])];
  const isSquad = cell.squads && cell.squads[side][1].length > 1;
  return cards.length ? [element('h3', {}, `The ${SIDE_NAMES[side]}${isSquad ? 's' : ''}`),
                         element('div', {class: `cards ${SIDE_NAMES[side]}`}, cards)] : [];
}

const tile = (name, value, note) =>
  element('div', {class: 'tile'}, element('dt', {}, name), element('dd', {class: 'value'}, value),
          element('dd', {}, note));

function tiles(cell) {
  const {summary} = cell;
  const isExact = summary.status === 'exact';
  const within = `within ${counted(cell.maxRounds, 'round')}`;
  const chance = (name, column) => {
    const [low, high] = [percent(summary[`${column}_lo`]), percent(summary[`${column}_hi`])];
    return tile(name, percent(summary[column]), isExact || summary[column] % 1 === 0 ? within
                                                                                    : `95% interval ${low} to ${high}`);
  };
  const halfWidth = summary.mean_rounds_ci95 * (data.inSeconds ? cell.roundSeconds : 1);
  const mean = tile(`Mean ${timeUnit}`, amount(momentOf(cell, summary.mean_rounds)),
                    summary.mean_rounds === null ? 'no fight ended'
                    : cell.outlasting > 0        ? 'of the fights that ended'
                    : halfWidth > 0              ? `± ${margin(halfWidth)} at 95%`
                                                 : `${amount(summary.mean_seconds)} s from the first shot`);
  const [quick, median, slow] = ['p05', 'p50', 'p95'].map(name => momentOf(cell, summary[`${name}_rounds`]));
  const middle = tile(`Median ${timeUnit}`, plain(median),
                      median === null ? 'past max_rounds'
                                      : `90% of fights: ${plain(quick)} to ${slow === null ? 'no end' : plain(slow)}`);
  if (data.isDuel)
    return [chance('Attacker wins', 'win_probability'),
            tile('Defender wins', percent(summary.loss_probability),
                 summary.draw_probability > 0 ? `both fall in ${percent(summary.draw_probability)}` : within),
            mean, middle];
  return [chance(summary.knockout_probability > 0 ? 'Killed or knocked out' : 'Killed', 'kill_probability'), mean,
          middle, tile('Mean hit', amount(summary.mean_hit_damage), 'past the defences')];
}

function showCards(holder, cell) {
  if (isPending(cell)) {
    holder.replaceChildren(element('p', {class: 'empty'}, 'This cell is pending: it has not been run yet.'));
    return;
  }
  holder.replaceChildren(element('dl', {class: 'tiles'}, tiles(cell)),
                         element('div', {class: 'cards wide'}, timeCards(cell)),
                         ...sideCards(cell, 1), ...sideCards(cell, 0));
  drawWaitingGraphs();
}
