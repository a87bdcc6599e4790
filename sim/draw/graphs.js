// Small graphs in SVG. Each runs over slots: {from, to} along the x axis, and `words` for when it is pointed at.

import {fill, shape} from './dom.js';
import {percent, plain} from './numbers.js';

/**
 * @typedef {{from: number, to: number, finest: number, title: string}} Scale
 * @typedef {{from: number, to: number, words: string}} Pointable
 * @typedef {Pointable & {share: number}} Slot
 *
 * @typedef {object} Graph
 * @property {SVGSVGElement} svg
 * @property {{left: number, right: number, top: number, bottom: number}} box
 * @property {(value: number) => number} x
 * @property {(share: number) => number} y
 * @property {number} width
 */

const GRAPH_HEIGHT = 212;
const MARGINS = {left: 44, right: 14, top: 30, bottom: 40};
const THINNEST_BAR = 2;
const FIGURE_SIZE = {width: 36, height: 9};

const compact = new Intl.NumberFormat('en-US', {notation: 'compact', maximumSignificantDigits: 12});

/** @param {number} value */
const oneOrTwoDigits = value => Number(value.toPrecision(2));

/** 1, 2 or 5 times a power of ten. @param {number} least */
export function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find(factor => factor * power >= least * (1 - 1e-9)) ?? 10);
}

/** @param {number} from @param {number} to @param {number} step */
export function ticksWithin(from, to, step) {
  const ticks = [];
  for (let n = Math.ceil(from / step - 1e-9); n * step <= to + step * 1e-9; n++) ticks.push(n * step || 0);
  return ticks;
}

/** @param {number} value */
export const tickLabel = value => (value < 1e4 ? plain(value) : compact.format(value));

/** As many as their labels leave room for. @param {Scale} scale @param {number} width */
function labelledTicks({from, to, finest}, width) {
  for (let step = roundStep(Math.max((to - from) / 20, finest));; step = roundStep(1.1 * step)) {
    const ticks = ticksWithin(Math.max(from, 0), to, step);
    const widest = 7 * Math.max(0, ...ticks.map(value => tickLabel(value).length));
    if (!(width * step / (to - from) < widest + 16)) return ticks;
  }
}

/**
 * Draws the grid and the axes.
 * @param {number} width @param {Scale} scale @param {number} top The greatest share to fit.
 * @param {boolean} isShare Or else `top` and all that is drawn are amounts.
 * @returns {Graph}
 */
function frame(width, scale, top, isShare = true) {
  const box = {left: MARGINS.left, right: width - MARGINS.right, top: MARGINS.top,
               bottom: GRAPH_HEIGHT - MARGINS.bottom};
  const shareStep = isShare && top > 0.8 ? 0.25 : roundStep(top / 4);
  const ceiling = Math.ceil(top / shareStep - 1e-9) * shareStep;
  /** @param {number} value */
  const x = value => box.left + (box.right - box.left) * (value - scale.from) / (scale.to - scale.from);
  /** @param {number} share */
  const y = share => box.bottom - (box.bottom - box.top) * share / ceiling;
  const svg = shape('svg', {viewBox: `0 0 ${width} ${GRAPH_HEIGHT}`, 'aria-hidden': true});
  for (const share of ticksWithin(0, ceiling, shareStep))
    svg.append(
      shape('line', {class: share ? 'grid' : 'baseline', x1: box.left, x2: box.right, y1: y(share), y2: y(share)}),
      shape('text', {x: box.left - 7, y: y(share) + 4, 'text-anchor': 'end'},
            isShare ? `${oneOrTwoDigits(100 * share)}%` : tickLabel(share)));
  for (const value of labelledTicks(scale, box.right - box.left))
    svg.append(shape('text', {x: x(value), y: box.bottom + 16, 'text-anchor': 'middle'}, tickLabel(value)));
  svg.append(shape('text', {x: (box.left + box.right) / 2, y: GRAPH_HEIGHT - 4, 'text-anchor': 'middle'},
                   scale.title));
  return {svg, box, x, y, width};
}

/** @param {Pointable} slot */
const middleOf = slot => (slot.from + slot.to) / 2;

/**
 * Neighbouring bars keep a gap where there is room for one.
 * @param {Graph} graph @param {Pointable} slot @param {number} low @param {number} high
 * @param {Record<string, string>} attributes
 */
function addBar({svg, x, y}, slot, low, high, attributes) {
  const room = x(slot.to) - x(slot.from);
  const width = room > 3 ? room - Math.min(room * 0.14, 5) : Math.max(room, THINNEST_BAR);
  svg.append(shape('rect', {x: x(middleOf(slot)) - width / 2, width, y: y(high), height: y(low) - y(high),
                            ...attributes}));
}

/**
 * Paper cannot be pointed at, so bars carry their figures. On narrow bars they are turned, and only for print.
 * Of bars too thin even for that, the tallest has one.
 * @param {Graph} graph @param {Slot[]} slots
 */
function addFigures({svg, box, x, y}, slots) {
  const pitch = Math.min(...slots.slice(1).map((slot, i) => x(middleOf(slot)) - x(middleOf(slots[i]))));
  const isTurned = pitch >= FIGURE_SIZE.height && pitch < FIGURE_SIZE.width;
  const tallest = slots.reduce((best, slot) => (slot.share > best.share ? slot : best));
  for (const slot of pitch < FIGURE_SIZE.height ? [tallest] : slots.filter(each => each.share >= 0.001)) {
    const middle = x(middleOf(slot)), top = y(slot.share);
    const isInside = box.bottom - top > FIGURE_SIZE.width + 6;
    const place = isTurned ? {class: `bar-figure turned${isInside ? ' inside' : ''}`, 'text-anchor': isInside ? 'end' : 'start',
                              transform: `translate(${middle + 3.5} ${top + (isInside ? 3 : -3)}) rotate(-90)`}
                           : {class: 'bar-figure', 'text-anchor': 'middle', transform: `translate(${middle} ${top - 3})`};
    svg.append(shape('text', place, percent(slot.share)));
  }
}

/** @param {number} width @param {Scale} scale @param {Slot[]} slots */
export function drawBars(width, scale, slots) {
  const graph = frame(width, scale, Math.max(...slots.map(slot => slot.share)));
  for (const slot of slots) addBar(graph, slot, 0, slot.share, {class: 'bar'});
  addFigures(graph, slots);
  return graph;
}

/** Rises to each slot's `share` in its middle. @param {number} width @param {Scale} scale @param {Slot[]} slots */
export function drawSteps(width, scale, slots) {
  const graph = frame(width, scale, 1);
  const {svg, box, x, y} = graph;
  const steps = slots.map(slot => `H${x(middleOf(slot))}V${y(slot.share)}`).join('');
  const line = `M${box.left},${box.bottom}${steps}H${box.right}`;
  svg.append(shape('path', {class: 'area', d: `${line}V${box.bottom}Z`}), shape('path', {class: 'line', d: line}));
  return graph;
}

/**
 * Each slot has `shares`, one for each colour, which stack from the top down.
 * @param {number} width @param {Scale} scale @param {(Pointable & {shares: number[]})[]} slots
 * @param {string[]} colours
 */
export function drawStacks(width, scale, slots, colours) {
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

/**
 * Each slot has `values`, one for each colour's line.
 * @param {number} width @param {Scale} scale @param {(Pointable & {values: (number | null)[]})[]} slots
 * @param {string[]} colours
 */
export function drawLines(width, scale, slots, colours) {
  const graph = frame(width, scale, Math.max(...slots.flatMap(slot => slot.values.map(Number))) || 1, false);
  const {svg, x, y} = graph;
  colours.forEach((colour, i) => {
    const points = slots.flatMap(slot => (slot.values[i] === null ? [] : `${x(middleOf(slot))},${y(slot.values[i])}`));
    svg.append(shape('polyline', {points: points.join(' '), fill: 'none', stroke: colour, 'stroke-width': 2}));
  });
  return graph;
}

/** @param {Graph} graph @param {number} value @param {string} words */
export function addMark({svg, box, x}, value, words) {
  const at = x(value);
  const anchor = at > box.right - 40 ? 'end' : 'middle';
  svg.append(shape('line', {class: 'mark', x1: at, x2: at, y1: box.top - 14, y2: box.bottom}),
             shape('text', {class: 'mark', x: at, y: box.top - 18, 'text-anchor': anchor}, words));
}

/**
 * Shows the graph in `holder`. The pointer and the arrow keys pick a slot, whose words replace the caption's.
 * @param {Element} holder @param {Element} caption @param {Graph} graph @param {Pointable[]} slots
 */
export function showGraph(holder, caption, graph, slots) {
  const {svg, box, x} = graph;
  const resting = caption.textContent;
  const cursor = shape('rect', {class: 'cursor', y: box.top, height: box.bottom - box.top, width: 0});
  let picked = -1;
  /** @param {number} index */
  const pick = index => {
    const slot = slots[picked = index];
    const width = slot ? Math.max(x(slot.to) - x(slot.from), 3 * THINNEST_BAR) : 0;
    fill(cursor, {x: slot ? x(middleOf(slot)) - width / 2 : 0, width}, []);
    caption.textContent = slot ? slot.words : resting;
    caption.classList.toggle('picked', Boolean(slot));
  };
  /** @param {PointerEvent} event */
  const point = event => {
    const bounds = svg.getBoundingClientRect();
    const at = (event.clientX - bounds.left) * graph.width / bounds.width;
    const distances = slots.map(slot => Math.abs(x(middleOf(slot)) - at));
    pick(distances.indexOf(Math.min(...distances)));
  };
  /** @param {KeyboardEvent} event */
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
