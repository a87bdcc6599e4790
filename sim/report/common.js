// What the page's scripts share: the cells, numbers for people, and making elements.
// Text only ever enters the page as text nodes, so nothing that a user typed can become markup.

const data = JSON.parse(document.getElementById('data').textContent);
const timeUnit = data.inSeconds ? 'seconds' : 'rounds';

// The order of these fields is that of cells.c.
function readCell([index, figures, maxRounds, roundSeconds, outlasting, rounds, sides, squads]) {
  const summary = Object.fromEntries(data.columns.map((name, i) => [name, figures[i]]));
  const position = data.axes.map(axis => Math.floor(index / axis.stride) % axis.count);
  return {index, position, summary, maxRounds, roundSeconds, outlasting, rounds, sides, squads};
}

const cells = data.cells.map(readCell);

// The axes that vary, each with the values that the page holds.
const axes = data.axes
  .map((axis, at) => ({...axis, at, values: [...new Set(cells.map(cell => cell.position[at]))].sort((a, b) => a - b)}))
  .filter(axis => axis.count > 1);

const labelOf = (axis, cell) => axis.labels[cell.position[axis.at]];
const describeCell = cell => axes.map(axis => `${axis.path} ${labelOf(axis, cell)}`).join(', ');
const isPending = cell => cell.summary.status === 'pending';

// Seconds count from the first shot.
const momentOf = (cell, round) => (round === null || !data.inSeconds ? round : (round - 1) * cell.roundSeconds);

const NOTHING = '–';
const formats = new Map();

function decimals(value, least, most = least) {
  if (value === null) return NOTHING;
  const key = `${least} ${most}`;
  if (!formats.has(key))
    formats.set(key, new Intl.NumberFormat('en-US', {minimumFractionDigits: least, maximumFractionDigits: most}));
  return formats.get(key).format(value);
}

const plain = value => decimals(value, 0, 3);
const amount = value => decimals(value, Math.abs(value) >= 1000 ? 0 : 2);
const capital = words => words[0].toUpperCase() + words.slice(1);
const counted = (count, noun) => `${plain(count)} ${noun}${count === 1 ? '' : 's'}`;

// With enough decimals that a small margin does not read as none.
const margin = value => (value > 0 && value < 0.01 ? decimals(Number(value.toPrecision(1)), 2, 9) : amount(value));

// Never 0% or 100% unless it is exactly that.
function percent(share) {
  if (share === null) return NOTHING;
  if (share > 0 && share < 0.001) return '<0.1%';
  if (share > 0.999 && share < 1) return '>99.9%';
  return `${decimals(100 * share, share === 0 || share === 1 ? 0 : 1)}%`;
}

// A function among the attributes listens for the event of that name. Children that are null are passed over.
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') node.addEventListener(name, value);
    else if (value !== null) node.setAttribute(name, value);
  }
  for (const child of children.flat()) if (child !== null) node.append(child);
  return node;
}

const element = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const shape = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

const field = (name, control) => element('label', {class: 'field'}, element('span', {}, name), control);
const axisOptions = axis => axis.values.map(value => new Option(axis.labels[value], value));
