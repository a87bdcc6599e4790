// One cell's figures and distributions, as cards.

const SIDE_NAMES = ['attacker', 'defender'];
const LEAST_SLOTS = 8;
const FEW = 100; // a histogram of fewer is mostly noise

// Graphs are as wide as their cards, which is not known until all the cards are on the page.
const waitingGraphs = [];

function drawWaitingGraphs(width) {
  const widths = waitingGraphs.map(({holder}) => width ?? Math.max(holder.clientWidth, 240));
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
  return {bins: data.roundBins, at: round => (inSeconds ? momentOf(cell, round) : round),
          finest: inSeconds ? cell.roundSeconds : 1, title: inSeconds ? 'Seconds from the first shot' : 'Round',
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
  // The scale starts from nothing, unless that would squeeze the slots into a corner.
  const end = start + count * size, padding = Math.max(Math.ceil((LEAST_SLOTS - count) / 2), 1) * size;
  const from = start - bins.first <= Math.max(3 * count, 200) * size ? bins.first : start - padding;
  const to = Math.max(end + size * Math.floor((end - from) / size / 20), from + LEAST_SLOTS * size);
  return {slots, scale: {from: at(from - 0.5), to: at(to - 0.5), finest: ruler.finest, title: ruler.title},
          groupSize: size > 1 ? plain(at(size) - at(0)) : null};
}

// A histogram holds parts of its own total, which is `whole` of what the shares are out of.
function histogramSlots(ruler, [total, firstBin, binsPerSlot, ...parts], whole, outOf) {
  const layout = layOut(ruler, firstBin, binsPerSlot, parts.length);
  if (layout.groupSize) layout.scale.title += `, in groups of ${layout.groupSize}`;
  layout.caveat = total > 0 && total < FEW ? ` The sample has only ${plain(total)}.` : '';
  layout.slots.forEach((slot, i) => {
    slot.parts = parts[i];
    slot.share = whole * parts[i] / data.parts;
    slot.words = `${capital(slot.name)}: ${percent(slot.share)} of ${outOf}.`;
  });
  return layout;
}

function histogramCard(title, {slots, scale, caveat = ''}, mean, outOf) {
  const most = slots.reduce((best, slot) => (slot.share > best.share ? slot : best));
  const words = `Most often ${most.name}: ${percent(most.share)} of ${outOf}.${caveat}`;
  const bars = slots.filter(slot => slot.share > 0);
  const hasMark = bars.length > 1 && mean !== null && mean >= scale.from && mean <= scale.to;
  return graphCard(title, words, bars, width => {
    const graph = drawBars(width, scale, bars);
    if (hasMark) addMark(graph, mean, `mean ${amount(mean)}`);
    return graph;
  });
}

function timeCards(cell) {
  const {summary} = cell;
  const ruler = timeRuler(cell);
  const ended = summary.kill_probability ?? summary.ended_probability;
  const state = data.isDuel ? 'over' : summary.knockout_probability > 0 ? 'dead or knocked out' : 'dead';
  const [title, chance] = data.isDuel ? ['Fight length', 'Chance that it is over']
                                      : ['Kill time', `Chance of being ${state}`];
  if (!cell.rounds) return [emptyCard(title, 'Not recorded. Add kill_round to the scenario’s record.')];
  if (!cell.rounds.length || !ended)
    return [emptyCard(title, `No fight ended within ${counted(cell.maxRounds, 'round')}.`)];

  const bars = histogramSlots(ruler, cell.rounds, ended, 'fights');
  if (cell.outlasting > 0) bars.caveat += ` ${percent(cell.outlasting)} outlast max_rounds.`;
  let parts = 0;
  const steps = bars.slots.map(slot => {
    parts += slot.parts;
    const share = ended * parts / data.parts;
    return {...slot, share, words: `${percent(share)} ${state} by ${ruler.name(plain(slot.last))}.`};
  });
  const reached = [['5%', summary.p05_rounds], ['half', summary.p50_rounds], ['95%', summary.p95_rounds]]
    .filter(([, round]) => round !== null)
    .map(([share, round]) => `${share} by ${ruler.name(plain(ruler.at(round)))}`);
  return [
    histogramCard(title, bars, summary.mean_rounds && ruler.at(summary.mean_rounds), 'fights'),
    graphCard(`${chance} by each ${data.inSeconds ? 'second' : 'round'}`,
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
              element('figcaption', {}, `Of ${amount(rolled)} points rolled per fight.`));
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
  const {slots, scale, groupSize} = layOut(ruler, 0, binsPerSlot, rows.length);
  if (groupSize) scale.title += `, at the start of each ${groupSize}`;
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
    [`${i + 1}. ${name}`, percent(falls), amount(dealt), amount(left)]);
  const table = card('Members', smallTable(['Name', 'Falls', 'Deals', 'Has left'], rows),
                     element('figcaption', {}, 'Means: damage rolled in a fight, and the vital pool at its end.'));
  if (!canFall) return [table];
  const slots = losses.map((share, lost) => ({
    from: lost - 0.5, to: lost + 0.5, share, name: `${lost} of ${members.length} fall`,
    words: `${lost} of ${members.length} fall in ${percent(share)} of fights.`}));
  const scale = {from: -0.5, to: members.length + 0.5, finest: 1, title: 'Members who fall'};
  return [table, histogramCard('Losses', {slots, scale}, null, 'fights')];
}

// The summary's damage columns are about the defender alone.
function takenCards(cell, [hits, overkill, ledger, condition], isDefender) {
  const mean = column => (isDefender ? cell.summary[column] : null);
  return [damageCard('Hit damage', hits, mean('mean_hit_damage'), 'hits', 'Damage past the defences'),
          ledgerCard(ledger),
          damageCard('Overkill', overkill, mean('mean_overkill'), 'kills', 'Damage to spare'),
          conditionCard(cell, condition)];
}

const describeFighter = ([, falls, dealt, left]) =>
  `Falls in ${percent(falls)} of fights. On average rolls ${amount(dealt)} damage, and ends with ${amount(left)} left.`;

function sideCards(cell, side) {
  const taken = data.isDuel ? cell.sides[side] : side === 1 && cell.sides[0];
  const members = cell.squads?.[side][1] ?? [];
  const isSquad = members.length > 1;
  if (!taken && !isSquad) return [];
  const role = SIDE_NAMES[side];
  const name = members.length === 1 && members[0][0] !== role ? `, ${members[0][0]}` : '';
  const heading = element('h3', {}, `${taken ? 'Damage to the' : 'The'} ${role}${isSquad ? 's' : name}`);
  const cards = [...(taken ? takenCards(cell, taken, side === 1) : []),
                 ...(isSquad ? squadCards(cell.squads[side], Boolean(taken)) : [])];
  const lone = members.length === 1 && data.isDuel ? [element('p', {class: 'note'}, describeFighter(members[0]))] : [];
  return [heading, ...lone, element('div', {class: `cards ${role}`}, cards)];
}

const tile = (name, value, note) =>
  element('div', {class: 'tile'}, element('dt', {}, name), element('dd', {class: 'value'}, value),
          element('dd', {}, note));

function noteOnMean({summary, outlasting, roundSeconds}) {
  const halfWidth = summary.mean_rounds_ci95 * (data.inSeconds ? roundSeconds : 1);
  if (summary.mean_rounds === null) return 'no fight ended';
  if (outlasting > 0) return 'of the fights that ended';
  if (halfWidth > 0) return `± ${margin(halfWidth)} at 95%`;
  return `${data.inSeconds ? '' : `${amount(summary.mean_seconds)} s `}from the first shot`;
}

function noteOnMedian(cell) {
  const [quick, median, slow] = ['p05', 'p50', 'p95'].map(name => momentOf(cell, cell.summary[`${name}_rounds`]));
  if (median === null) return 'past max_rounds';
  if (slow === null) return 'over 5% outlast max_rounds';
  return slow === quick ? 'in at least 90% of fights' : `90% from ${plain(quick)} to ${plain(slow)}`;
}

function tiles(cell) {
  const {summary} = cell;
  const isExact = summary.status === 'exact';
  const within = `within ${counted(cell.maxRounds, 'round')}`;
  const chance = (name, column) => {
    const [low, high] = [100 * summary[`${column}_lo`], 100 * summary[`${column}_hi`]];
    const places = Math.min(Math.max(Math.ceil(-Math.log10(high - low)), 1), 5);
    const isSure = isExact || summary[column] % 1 === 0;
    return tile(name, percent(summary[column]),
                isSure ? within : `95% interval ${decimals(low, places)}% to ${decimals(high, places)}%`);
  };
  const mean = tile(`Mean ${timeUnit}`, amount(momentOf(cell, summary.mean_rounds)), noteOnMean(cell));
  const middle = tile(`Median ${timeUnit}`, plain(momentOf(cell, summary.p50_rounds)), noteOnMedian(cell));
  if (data.isDuel)
    return [chance('Attacker wins', 'win_probability'),
            tile('Defender wins', percent(summary.loss_probability),
                 summary.draw_probability > 0 ? `both fall in ${percent(summary.draw_probability)}` : within),
            mean, middle];
  return [chance(summary.knockout_probability > 0 ? 'Killed or knocked out' : 'Killed', 'kill_probability'), mean,
          middle, tile('Mean hit', amount(summary.mean_hit_damage), 'past the defences')];
}

// Without `graphWidth`, each graph fits its card.
function showCards(holder, cell, graphWidth) {
  if (isPending(cell)) {
    holder.replaceChildren(element('p', {class: 'empty'}, 'This cell is pending: it has not been run yet.'));
    return;
  }
  holder.replaceChildren(element('dl', {class: 'tiles'}, tiles(cell)),
                         element('div', {class: 'cards wide'}, timeCards(cell)),
                         ...(data.isDuel ? [0, 1] : [1, 0]).flatMap(side => sideCards(cell, side)));
  drawWaitingGraphs(graphWidth);
}
