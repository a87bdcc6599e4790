// Small graphs in SVG. Each runs over slots: {from, to} along the x axis, and `words` for when it is pointed at.

const GRAPH_HEIGHT = 200;
const MARGINS = {left: 44, right: 14, top: 18, bottom: 40};
const THINNEST_BAR = 2;

const compact = new Intl.NumberFormat('en-US', {notation: 'compact', maximumSignificantDigits: 12});

const oneOrTwoDigits = value => Number(value.toPrecision(2));

// 1, 2 or 5 times a power of ten.
function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * [1, 2, 5, 10].find(factor => factor * power >= least * (1 - 1e-9));
}

function ticksWithin(from, to, step) {
  const ticks = [];
  for (let n = Math.ceil(from / step - 1e-9); n * step <= to + step * 1e-9; n++) ticks.push(n * step || 0);
  return ticks;
}

const tickLabel = value => (value < 1e4 ? plain(value) : compact.format(value));

// As many as their labels leave room for.
function labelledTicks({from, to, finest}, width) {
  for (let step = roundStep(Math.max((to - from) / 20, finest));; step = roundStep(1.1 * step)) {
    const ticks = ticksWithin(Math.max(from, 0), to, step);
    const widest = 7 * Math.max(0, ...ticks.map(value => tickLabel(value).length));
    if (!(width * step / (to - from) < widest + 16)) return ticks;
  }
}

// Draws the grid and the axes. `scale` is {from, to, finest, title}, and `top` the greatest share to fit.
function frame(width, scale, top) {
  const box = {left: MARGINS.left, right: width - MARGINS.right, top: MARGINS.top,
               bottom: GRAPH_HEIGHT - MARGINS.bottom};
  const shareStep = top > 0.8 ? 0.25 : roundStep(top / 4);
  const ceiling = Math.ceil(top / shareStep - 1e-9) * shareStep;
  const x = value => box.left + (box.right - box.left) * (value - scale.from) / (scale.to - scale.from);
  const y = share => box.bottom - (box.bottom - box.top) * share / ceiling;
  const svg = shape('svg', {viewBox: `0 0 ${width} ${GRAPH_HEIGHT}`, 'aria-hidden': true});
  for (const share of ticksWithin(0, ceiling, shareStep))
    svg.append(
      shape('line', {class: share ? 'grid' : 'baseline', x1: box.left, x2: box.right, y1: y(share), y2: y(share)}),
      shape('text', {x: box.left - 7, y: y(share) + 4, 'text-anchor': 'end'}, `${oneOrTwoDigits(100 * share)}%`));
  for (const value of labelledTicks(scale, box.right - box.left))
    svg.append(shape('text', {x: x(value), y: box.bottom + 16, 'text-anchor': 'middle'}, tickLabel(value)));
  svg.append(shape('text', {x: (box.left + box.right) / 2, y: GRAPH_HEIGHT - 4, 'text-anchor': 'middle'},
                   scale.title));
  return {svg, box, x, y, width};
}

const middleOf = slot => (slot.from + slot.to) / 2;

// Neighbouring bars keep a gap where there is room for one.
function addBar({svg, x, y}, slot, low, high, attributes) {
  const room = x(slot.to) - x(slot.from);
  const width = room > 3 ? room - Math.min(room * 0.14, 5) : Math.max(room, THINNEST_BAR);
  svg.append(shape('rect', {x: x(middleOf(slot)) - width / 2, width, y: y(high), height: y(low) - y(high),
                            ...attributes}));
}

function drawBars(width, scale, slots) {
  const graph = frame(width, scale, Math.max(...slots.map(slot => slot.share)));
  for (const slot of slots) addBar(graph, slot, 0, slot.share, {class: 'bar'});
  return graph;
}

// Rises to each slot's `share` in its middle.
function drawSteps(width, scale, slots) {
  const graph = frame(width, scale, 1);
  const {svg, box, x, y} = graph;
  const steps = slots.map(slot => `H${x(middleOf(slot))}V${y(slot.share)}`).join('');
  const line = `M${box.left},${box.bottom}${steps}H${box.right}`;
  svg.append(shape('path', {class: 'area', d: `${line}V${box.bottom}Z`}), shape('path', {class: 'line', d: line}));
  return graph;
}

// Each slot has `shares`, one for each colour, which stack from the top down.
function drawStacks(width, scale, slots, colours) {
  const graph = frame(width, scale, 1);
  for (const slot of slots) {
    let high = 1;
    slot.shares.forEach((share, i) => {
      if (share > 0) addBar(graph, slot, Math.max(high - share, 0), high, {fill: colours[i]});
      high = Math.max(high - share, 0);
    });
  }
  return graph;
}

function addMark({svg, box, x}, value, words) {
  const at = x(value);
  const anchor = at > box.right - 40 ? 'end' : 'middle';
  svg.append(shape('line', {class: 'mark', x1: at, x2: at, y1: box.top - 2, y2: box.bottom}),
             shape('text', {class: 'mark', x: at, y: box.top - 7, 'text-anchor': anchor}, words));
}

// Shows the graph in `holder`. The pointer and the arrow keys pick a slot, whose words replace the caption's.
function showGraph(holder, caption, graph, slots) {
  const {svg, box, x} = graph;
  const resting = caption.textContent;
  const cursor = shape('rect', {class: 'cursor', y: box.top, height: box.bottom - box.top, width: 0});
  let picked = -1;
  const pick = index => {
    const slot = slots[picked = index];
    const width = slot ? Math.max(x(slot.to) - x(slot.from), 3 * THINNEST_BAR) : 0;
    fill(cursor, {x: slot ? x(middleOf(slot)) - width / 2 : 0, width}, []);
    caption.textContent = slot ? slot.words : resting;
    caption.classList.toggle('picked', Boolean(slot));
  };
  const point = event => {
    const bounds = svg.getBoundingClientRect();
    const at = (event.clientX - bounds.left) * graph.width / bounds.width;
    const distances = slots.map(slot => Math.abs(x(middleOf(slot)) - at));
    pick(distances.indexOf(Math.min(...distances)));
  };
  const press = event => {
    const index = {ArrowLeft: picked - 1, ArrowRight: picked + 1, Home: 0, End: slots.length - 1}[event.key];
    if (index === undefined || event.altKey) return;
    event.preventDefault();
    pick(Math.min(Math.max(index, 0), slots.length - 1));
  };
  svg.append(cursor);
  fill(holder, {tabindex: 0, role: 'group', 'aria-label': `${resting} The arrow keys read each value.`,
                pointermove: point, pointerdown: point, keydown: press, blur: () => pick(-1),
                pointerleave: event => event.pointerType === 'mouse' && pick(-1)}, [svg]);
}
