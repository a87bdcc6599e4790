// A sweep as lines or as a heat map, over two of its axes. The others stay as they are in the chosen cell.

/** @import {Metric, Reading} from './metrics.js' */
/** @import {Axis, Cell, Results} from './results.js' */
import {graphCard} from './cards.js';
import {sameCellIn} from './comparison.js';
import {fill, shape} from './dom.js';
import {roundStep, tickLabel, ticksWithin} from './graphs.js';
import {metricsOf, readingText} from './metrics.js';
import {plain} from './numbers.js';
import {axisTitle, describeCell, isPending, labelWithUnit} from './results.js';

/**
 * @typedef {object} SweepView
 * @property {Results} results
 * @property {Results | null} pinned
 * @property {Cell} cell
 * @property {Metric} metric
 * @property {Axis} across
 * @property {Axis | undefined} against
 * @property {boolean} isMap
 * @property {(cell: Cell) => void} choose
 *
 * @typedef {{cell: Cell | undefined, now: Reading | null, before: Reading | null}} Point
 * @typedef {{label: string, points: Point[]}} Series
 */

// As in plot/palette.c.
const SERIES_COLOURS = ['#0072b2', '#e69f00', '#009e73', '#d55e00', '#cc79a7', '#56b4e9', '#30343a', '#9c9426'];
const AMOUNT_COLOURS = [0xf7fcc4, 0xc7e9b4, 0x7fcdbb, 0x41b6c4, 0x1d91c0, 0x225ea8, 0x253494];
const SWEEP_HEIGHT = 270, LETTER_WIDTH = 6.6, FIGURE_WIDTH = 8, LINE_HEIGHT = 13;
const LONGEST_LABEL = 16, MOST_SPOKEN = 8, SHADES = 64;

/** @param {number} position From 0 to 1. */
function amountColour(position) {
  const along = position * (AMOUNT_COLOURS.length - 1), stop = Math.min(Math.floor(along), AMOUNT_COLOURS.length - 2);
  const [from, to] = AMOUNT_COLOURS.slice(stop), share = along - stop;
  return `rgb(${[16, 8, 0].map(shift => Math.round((1 - share) * (from >> shift & 255) + share * (to >> shift & 255)))})`;
}

/** @param {string} label */
const shortened = label => ([...label].length > LONGEST_LABEL ? `${[...label].slice(0, LONGEST_LABEL - 1).join('')}…` : label);

/** @param {number} x @param {number} y @param {string} anchor @param {string} words */
const lettering = (x, y, anchor, words, ink = '#5c6670') => shape('text', {x, y, 'text-anchor': anchor, fill: ink}, words);

/** So that a line does not strike it through. @param {SVGTextElement} text */
const haloed = text => fill(text, {stroke: '#fff', 'stroke-width': 3, 'paint-order': 'stroke'}, []);

/** @param {SweepView} view @returns {Series[]} */
function seriesOf({results, pinned, cell, metric, across, against}) {
  const cells = new Map(results.cells.map(other => [other.index, other]));
  const oldMetric = pinned && metricsOf(pinned).find(({name}) => name === metric.name);
  /** @param {Axis | undefined} axis @param {number} value */
  const offset = (axis, value) => (axis ? (value - cell.position[axis.at]) * axis.stride : 0);
  /** @param {Metric | null | undefined} by @param {Cell | null | undefined} at */
  const read = (by, at) => (by && at && !isPending(at) ? by.read(at) : null);
  return (against?.values ?? [0]).map(row => ({
    label: against ? labelWithUnit(against, row) : metric.name,
    points: across.values.map(column => {
      const at = cells.get(cell.index + offset(across, column) + offset(against, row));
      return {cell: at, now: read(metric, at), before: read(oldMetric, pinned && at && sameCellIn(pinned, results, at))};
    })}));
}

/** Where each value stands, in slots from 0: by size where they are numbers that rise. @param {SweepView} view */
function placesOf({across, isMap, against}) {
  const numbers = across.values.map(value => across.numbers?.[value] ?? parseFloat(across.labels[value]));
  const isScale = across.isNumber && !(isMap && against) && numbers.every((number, i) => !i || number > numbers[i - 1]);
  const last = numbers.length - 1;
  return numbers.map((number, i) => 0.5 + (isScale && last ? last * (number - numbers[0]) / (numbers[last] - numbers[0]) : i));
}

/** The frame, with as many of the x axis's labels as fit. Names cannot be guessed, so crowded ones take two rows.
 * @param {SweepView} view @param {number} width @param {number} left @param {number} top */
function sweepFrame(view, width, left, top) {
  const {across} = view, right = width - 8, labels = across.values.map(value => shortened(across.labels[value]));
  /** @param {number} place */
  const x = place => left + (right - left) * place / labels.length;
  const rows = !across.isNumber && labels.some(label => LETTER_WIDTH * label.length + 6 > x(1) - x(0)) ? 2 : 1;
  const box = {left, right, top, bottom: SWEEP_HEIGHT - 40 - LINE_HEIGHT * (rows - 1)};
  const svg = shape('svg', {viewBox: `0 0 ${width} ${SWEEP_HEIGHT}`, 'aria-hidden': true});
  const taken = [-Infinity, -Infinity];
  placesOf(view).forEach((place, i) => {
    const half = LETTER_WIDTH * labels[i].length / 2 + 3, row = i % rows, middle = Math.min(x(place), width - half);
    if (middle - half < taken[row]) return;
    taken[row] = middle + half;
    svg.append(lettering(middle, box.bottom + 16 + LINE_HEIGHT * row, 'middle', labels[i]));
  });
  svg.append(lettering((left + box.right) / 2, SWEEP_HEIGHT - 4, 'middle', axisTitle(across)));
  return {svg, box, x, y: () => 0, width};
}

/** Inside the picture, so that a saved chart has it. @param {Axis} axis @param {Series[]} series @param {number} width */
function legendOf(axis, series, width) {
  let x = LETTER_WIDTH * axis.name.length + 16, y = 12;
  const nodes = series.flatMap(({label}, i) => {
    const length = 32 + LETTER_WIDTH * shortened(label).length;
    if (x + length > width) [x, y] = [0, y + 16];
    x += length;
    return [shape('rect', {x: x - length, y: y - 9, width: 10, height: 10, rx: 2, fill: SERIES_COLOURS[i]}),
            lettering(x - length + 14, y, 'start', shortened(label))];
  });
  return {nodes: [lettering(0, 12, 'start', `${axis.name}:`), ...nodes], height: y + 6};
}

/** @param {SweepView} view @param {Series[]} series @param {number} width */
function drawLines(view, series, width) {
  const legend = view.against ? legendOf(view.against, series, width) : {nodes: [], height: 0};
  const graph = sweepFrame(view, width, 48, legend.height + 18), {svg, box, x} = graph, places = placesOf(view);
  const highs = series.flatMap(({points}) => points.flatMap(({now, before}) => [now?.high ?? 0, before?.value ?? 0]));
  const top = view.metric.isShare ? 1 : Math.max(...highs) || 1;
  const step = view.metric.isShare ? 0.25 : roundStep(top / 5), ceiling = Math.ceil(top / step - 1e-9) * step;
  /** @param {number} value */
  const y = value => box.bottom - (box.bottom - box.top) * Math.max(value, 0) / ceiling;
  const writeTick = ceiling < 1e5 ? plain : tickLabel;
  for (const tick of ticksWithin(0, ceiling, step))
    svg.append(shape('line', {class: tick ? 'grid' : 'baseline', x1: box.left, x2: box.right, y1: y(tick), y2: y(tick)}),
               lettering(box.left - 7, y(tick) + 4, 'end', view.metric.isShare ? `${100 * tick}%` : writeTick(tick)));
  /** It breaks where there is no figure. @param {(Reading | null)[]} readings */
  const path = readings => readings.map(
    (figure, i) => (figure ? `${readings[i - 1] ? 'L' : 'M'}${x(places[i])},${y(figure.value)}` : '')).join('');
  series.forEach(({points}, row) => {
    const stroke = SERIES_COLOURS[row], hasDots = points.length <= 40;
    svg.append(shape('path', {d: path(points.map(point => point.before)), fill: 'none', stroke, class: 'pinned',
                              'stroke-dasharray': '5 4', opacity: 0.7}),
               shape('path', {d: path(points.map(point => point.now)), fill: 'none', stroke, 'stroke-width': 2}),
               shape('path', {d: points.map(({now}, i) => (now ? `M${x(places[i])},${y(now.low)}V${y(now.high)}` : '')).join(''),
                              stroke, 'stroke-width': hasDots ? 10 : 2, opacity: 0.3}));
    points.forEach(({now}, i) => {
      if (now && hasDots) svg.append(shape('circle', {cx: x(places[i]), cy: y(now.value), r: 3, fill: stroke}));
      if (now && series.length === 1 && x(1) - x(0) > 48)
        svg.append(haloed(lettering(x(places[i]), y(now.value) - 9, 'middle', view.metric.write(now.value), '#1f2429')));
    });
  });
  svg.append(...legend.nodes);
  return graph;
}

/** @param {SweepView} view @param {Axis} against @param {Series[]} series @param {number} width */
function drawMap(view, against, series, width) {
  const labels = against.values.map(value => shortened(against.labels[value]));
  const graph = sweepFrame(view, width, 12 + LETTER_WIDTH * Math.max(...labels.map(label => label.length)), 24);
  const {svg, box, x} = graph, height = (box.bottom - box.top) / series.length, wide = x(1) - x(0);
  const values = series.flatMap(({points}) => points.flatMap(({now}) => now?.value ?? []));
  const least = Math.min(...values), most = Math.max(...values), widest = view.metric.write(most).length;
  /** One path for each shade, since thousands of elements are slow to draw. @type {Map<number, string>} */
  const squares = new Map();
  const square = `h${(wide + 0.5).toFixed(1)}v${(height + 0.5).toFixed(1)}h-${(wide + 0.5).toFixed(1)}z`;
  svg.append(lettering(0, 12, 'start', axisTitle(against)));
  if (values.length) svg.append(lettering(box.right, 12, 'end', `light ${view.metric.write(least)}, dark ${view.metric.write(most)}`));
  series.forEach(({points}, row) => {
    const top = box.bottom - (row + 1) * height, middle = top + height / 2 + 4;
    if (row % Math.ceil(LINE_HEIGHT / height) === 0) svg.append(lettering(box.left - 6, middle, 'end', labels[row]));
    points.forEach(({now}, i) => {
      const position = now && most > least ? (now.value - least) / (most - least) : 0;
      const shade = now ? Math.round(position * SHADES) : -1;
      squares.set(shade, `${squares.get(shade) ?? ''}M${x(i).toFixed(1)},${top.toFixed(1)}${square}`);
      if (height < LINE_HEIGHT) return;
      const words = now ? view.metric.write(now.value) : '–';
      if (wide > FIGURE_WIDTH * Math.max(words.length, widest))
        svg.append(lettering(x(i + 0.5), middle, 'middle', words, position > 0.55 ? '#fff' : '#1f2429'));
    });
  });
  svg.prepend(...[...squares].map(([shade, d]) => shape('path', {d, fill: shade < 0 ? '#e4e7ea' : amountColour(shade / SHADES)})));
  svg.addEventListener('click', event => {
    const bounds = svg.getBoundingClientRect(), scale = width / bounds.width;
    const row = Math.floor((box.bottom - (event.clientY - bounds.top) * scale) / height);
    const cell = series[row]?.points[Math.floor(((event.clientX - bounds.left) * scale - box.left) / wide)]?.cell;
    if (cell) view.choose(cell);
  });
  return graph;
}

/** Call drawGraphs once it is on the page. More series than there are colours make a map. @param {SweepView} asked */
export function sweepCard(asked) {
  const {results, cell, metric, across, against} = asked, series = seriesOf(asked);
  const view = {...asked, isMap: Boolean(against) && (asked.isMap || series.length > SERIES_COLOURS.length)};
  // A map has more rows than a caption has room for, so it tells of those around the chosen cell.
  const chosenRow = against?.values.indexOf(cell.position[against.at]) ?? 0;
  const firstSpoken = Math.max(Math.min(chosenRow - MOST_SPOKEN / 2, series.length - MOST_SPOKEN), 0);
  const slots = placesOf(view).map((place, i) => {
    const figures = () => series.slice(firstSpoken, firstSpoken + MOST_SPOKEN).map(({label, points}) => {
      const {now, before} = points[i];
      return `${against ? `${label}: ` : ''}${readingText(metric, now)}${before ? `, pinned ${metric.write(before.value)}` : ''}`;
    });
    return {from: place - 0.5, to: place + 0.5, get words() {
      const end = series.length > MOST_SPOKEN ? '. Choose another cell for the other rows.' : '.';
      return `At ${labelWithUnit(across, across.values[i])}: ${figures().join('; ')}${end}`;
    }};
  });
  const points = series.flatMap(row => row.points), fixed = results.axes.filter(axis => axis !== across && axis !== against);
  const notes = [
    fixed.length ? `With ${describeCell(fixed, cell)}.` : '',
    !view.isMap && points.some(({now}) => now && now.high > now.low) ? 'Pale bars are 95% intervals.' : '',
    !view.isMap && points.some(point => point.before) ? 'Dashed lines are the pinned version.' : '',
    metric.name.includes(`(${results.timeUnit})`) && metric.name.startsWith('Mean') &&
      points.some(point => (point.cell?.outlasting ?? 0) > 0) ? 'Fights that do not end are left out.' : '',
    'Point at it for the figures.'];
  const made = graphCard(`${metric.name}, by ${across.name}${against ? ` and ${against.name}` : ''}`,
                         notes.filter(Boolean).join(' '), slots,
                         width => (against && view.isMap ? drawMap(view, against, series, width) : drawLines(view, series, width)));
  made.classList.add(view.isMap ? 'map' : 'lines');
  return made;
}
