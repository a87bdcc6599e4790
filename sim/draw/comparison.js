// One cell against the same cell of a pinned version.

/** @import {Metric} from './metrics.js' */
/** @import {Cell, Results} from './results.js' */
import {card, emptyCard, graphCard, smallTable} from './cards.js';
import {element, shape} from './dom.js';
import {drawSteps} from './graphs.js';
import {metricsOf, readingText} from './metrics.js';
import {decimals, margin, percent, plain} from './numbers.js';
import {isPending, labelOf} from './results.js';
import {histogramBars, timeRuler} from './slots.js';

/** @type {WeakMap<Results, Map<string, Cell>>} */
const cellsByName = new WeakMap();

/** The cell of `results` that has the same values on its axes as `cell` has in `own`.
 * @param {Results} results @param {Results} own @param {Cell} cell */
export function sameCellIn(results, own, cell) {
  const axes = results.axes.map(axis => own.axes.find(other => other.path === axis.path));
  if (axes.includes(undefined)) return undefined;
  const twin = results.cells[cell.index];
  if (twin && results.axes.every((axis, i) => axes[i] && labelOf(axis, twin) === labelOf(axes[i], cell))) return twin;
  const named = cellsByName.get(results) ??
    new Map(results.cells.map(other => [results.axes.map(axis => labelOf(axis, other)).join('\n'), other]));
  cellsByName.set(results, named);
  return named.get(axes.map(axis => axis && labelOf(axis, cell)).join('\n'));
}

/** The share of fights that are over by each moment. @param {Results} run @param {Cell} cell */
function endings(run, cell) {
  const ended = cell.summary.kill_probability ?? cell.summary.ended_probability;
  if (!cell.rounds?.length || !ended) return null;
  const ruler = timeRuler(run, cell), {slots, scale} = histogramBars(ruler, cell.rounds, () => 0, '');
  let parts = 0;
  return {ruler, scale, steps: slots.map(slot => ({...slot, share: ended * (parts += slot.parts) / run.parts}))};
}

/** @param {Results} results @param {Cell} cell @param {Results} pinned @param {Cell} old */
function curveCard(results, cell, pinned, old) {
  const now = endings(results, cell), before = endings(pinned, old);
  if (!now || !before || results.timeUnit !== pinned.timeUnit) return [];
  const scale = {...now.scale, from: Math.min(now.scale.from, before.scale.from),
                 to: Math.max(now.scale.to, before.scale.to)};
  const steps = now.steps.map(step => {
    // Where the two group their rounds differently, the pinned figure is of an earlier moment.
    const then = before.steps.filter(other => other.last <= step.last).at(-1);
    const isEarlier = then && then !== before.steps.at(-1) && plain(then.last) !== plain(step.last);
    return {...step, words: `By ${now.ruler.name(plain(step.last))}: ${percent(step.share)}, and ` +
                            `${percent(then?.share ?? 0)}${isEarlier ? ` by ${plain(then.last)}` : ''} as pinned.`};
  });
  return graphCard('Fights over, now and as pinned', 'The dashed line is the pinned version.', steps, width => {
    const graph = drawSteps(width, scale, steps), {svg, box, x, y} = graph;
    const line = before.steps.map(step => `H${x((step.from + step.to) / 2)}V${y(step.share)}`).join('');
    svg.append(shape('path', {d: `M${box.left},${box.bottom}${line}H${box.right}`, fill: 'none', stroke: '#1f2429',
                              'stroke-width': 1.5, 'stroke-dasharray': '5 4'}));
    return graph;
  });
}

/** A small change keeps enough decimals not to read as none. @param {Metric} metric @param {number} difference */
function changeText({isShare}, difference) {
  const size = Math.abs(difference) * (isShare ? 100 : 1);
  if (size < 1e-9) return '0';
  return `${difference > 0 ? '+' : '-'}${size < 0.01 ? margin(size) : decimals(size, 0, 2)}${isShare ? ' points' : ''}`;
}

/** @param {Results} results @param {Cell} cell @param {Results} pinned */
export function comparisonCards(results, cell, pinned) {
  const old = sameCellIn(pinned, results, cell), title = 'Against the pinned version';
  if (!old || isPending(old) || isPending(cell)) return [emptyCard(title, 'One of the two has no figures for this cell.')];
  const rows = metricsOf(results).map(metric => {
    const now = metric.read(cell), before = metricsOf(pinned).find(({name}) => name === metric.name)?.read(old) ?? null;
    return [metric.name, readingText(metric, before), readingText(metric, now),
            now && before ? changeText(metric, now.value - before.value) : plain(null)];
  });
  const note = cell.outlasting > 0 || old.outlasting > 0
    ? element('figcaption', {}, 'The mean time leaves out the fights that do not end.') : null;
  return [card(title, smallTable(['', 'Pinned', 'Now', 'Change'], rows), note), curveCard(results, cell, pinned, old)].flat();
}
