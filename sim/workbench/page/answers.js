// The right-hand side: the verdict, the sweep, one cell's cards, and all of those against a pinned version.

/** @import {Cell, Results} from '../../draw/results.js' */
/** @import {Engine} from './engine.js' */
/** @import {Answers} from './runner.js' */
import {drawGraphs} from '../../draw/cards.js';
import {showCards} from '../../draw/cell_cards.js';
import {comparisonCards, sameCellIn} from '../../draw/comparison.js';
import {element, field} from '../../draw/dom.js';
import {metricsOf} from '../../draw/metrics.js';
import {axisOptions, axisTitle, unpackResults} from '../../draw/results.js';
import {sweepCard} from '../../draw/sweep_cards.js';
import {byId} from './by_id.js';
import {offerCharts} from './saving.js';
import {startWatching} from './watch.js';

/** It keeps its choice where that is still there. @param {HTMLSelectElement} select @param {HTMLOptionElement[]} options */
function offer(select, options) {
  /** @param {Iterable<HTMLOptionElement>} list */
  const words = list => [...list].map(option => option.value + option.text).join('\n');
  if (words(options) === words(select.options)) return;
  const chosen = select.value;
  select.replaceChildren(...options);
  if (options.some(option => option.value === chosen)) select.value = chosen;
}

export class AnswersView {
  /** @type {Results | null} */
  results = null;
  /** @type {Results | null} */
  #pinned = null;
  /** @type {Cell | undefined} */
  #cell;
  #verdict = '';
  #axesShape = '';
  #cardsTimer = 0;
  #metric = element('select', {id: 'metric', change: () => this.draw()});
  #across = element('select', {id: 'across', change: () => this.draw()});
  #against = element('select', {id: 'against', change: () => this.draw()});
  #kind = element('select', {id: 'chart-kind', change: () => this.draw()},
                  new Option('Lines', 'lines'), new Option('Heat map', 'map'));
  #twoAxisFields = [field('Across', this.#across), field('Against', this.#against), field('As', this.#kind)];
  #chart = element('div', {class: 'cards'});
  #watch;

  /** @param {Engine} leader */
  constructor(leader) {
    this.#watch = startWatching(/** @type {HTMLDetailsElement} */ (byId('watch')), leader);
    byId('sweep').append(element('div', {class: 'fields'}, field('Show', this.#metric), this.#twoAxisFields), this.#chart);
    byId('verdict').addEventListener('click', event => {
      const link = event.target instanceof HTMLAnchorElement && /^#cell-(\d+)$/.exec(event.target.hash);
      if (!link) return;
      event.preventDefault();
      this.#choose(cell => cell.index === Number(link[1]));
      byId('cell-choice').querySelector('select')?.focus();
    });
  }

  /** Gives whether a version is now pinned. */
  togglePin() {
    this.#pinned = this.#pinned ? null : this.results;
    this.draw();
    return this.#pinned !== null;
  }

  /** @param {Answers} answers @param {boolean} isFirst Of its scenario. */
  show({packed, verdict, tables}, isFirst) {
    const before = this.results, results = this.results = unpackResults(packed);
    this.#cell = (before && this.#cell && sameCellIn(results, before, this.#cell)) ??
                 results.cells.find(cell => cell.index === packed.firstShown) ?? results.cells[0];
    byId('results').hidden = false;
    offer(/** @type {HTMLSelectElement} */ (byId('table')), tables.map(name => new Option(name, name)));
    this.#showVerdict(verdict);
    this.#offerChoices(results);
    this.draw();
    if (isFirst && this.#cell) this.#watch(this.#cell.index);
  }

  /** The report's own, in which sim/report/markup.c has already made users' text safe. @param {string} markup */
  #showVerdict(markup) {
    if (markup === this.#verdict) return;
    this.#verdict = markup;
    const [headline, ...rest] = new DOMParser().parseFromString(markup, 'text/html').body.children;
    byId('headline').replaceChildren(
      headline ?? element('p', {class: 'verdict'}, 'The verdict comes once every cell has some trials.'));
    byId('verdict').replaceChildren(...rest);
  }

  /** @param {Results} results */
  #offerChoices(results) {
    const {axes} = results, shape = JSON.stringify(axes.map(axis => [axis.path, axisTitle(axis), axis.labels]));
    offer(this.#metric, metricsOf(results).map(metric => new Option(metric.name, metric.name)));
    if (shape === this.#axesShape) return;
    this.#axesShape = shape;
    const longest = [...axes].sort((a, b) => Number(b.isNumber) - Number(a.isNumber) || b.count - a.count);
    for (const select of [this.#across, this.#against])
      select.replaceChildren(...longest.map(axis => new Option(axisTitle(axis), axis.path)));
    // Names, such as guns, are what a designer most wants side by side.
    const against = longest.slice(1).find(axis => !axis.isNumber) ?? longest[1];
    this.#against.value = against?.path ?? '';
    this.#kind.value = !longest[0]?.isNumber || (against?.isNumber && against.count > 4) ? 'map' : 'lines';
    for (const node of this.#twoAxisFields) node.hidden = axes.length < 2;
    byId('sweep').hidden = !axes.length;
    /** @type {HTMLSelectElement[]} */
    const selects = axes.map(axis => element('select', {change: () => this.#choose(
      cell => axes.every((other, i) => cell.position[other.at] === Number(selects[i].value)))}, axisOptions(axis)));
    byId('cell-choice').replaceChildren(...axes.map((axis, i) => field(axisTitle(axis), selects[i])));
  }

  /** @param {(cell: Cell) => boolean} isWanted */
  #choose(isWanted) {
    this.#cell = this.results?.cells.find(isWanted) ?? this.#cell;
    this.draw();
    if (this.#cell) this.#watch(this.#cell.index);
  }

  /** In a sweep its chart comes first, and the cards once that has been painted. */
  draw() {
    const {results} = this, cell = this.#cell;
    if (!results || !cell) return;
    const {axes} = results;
    byId('cell-choice').querySelectorAll('select').forEach((select, i) => {
      select.value = String(cell.position[axes[i].at]);
    });
    if (!axes.length) {
      this.#drawCell();
      return;
    }
    const across = axes.find(axis => axis.path === this.#across.value) ?? axes[0];
    const others = axes.filter(axis => axis !== across);
    const against = others.find(axis => axis.path === this.#against.value) ?? others[0];
    if (against) this.#against.value = against.path;
    this.#keepingFocus(this.#chart, () => {
      this.#chart.replaceChildren(sweepCard(
        {results, pinned: this.#pinned, cell, across, against, metric: metricsOf(results)[this.#metric.selectedIndex],
         isMap: this.#kind.value === 'map', choose: chosen => this.#choose(other => other.index === chosen.index)}));
      drawGraphs(this.#chart);
    });
    if (!this.#cardsTimer) this.#cardsTimer = setTimeout(() => this.#drawCell(), 30);
  }

  /** What is drawn anew must not throw a keyboard back to the top of the page.
   * @param {Element} holder @param {() => void} redraw */
  #keepingFocus(holder, redraw) {
    const stops = () => [...holder.querySelectorAll('[tabindex], button')];
    const place = stops().findIndex(stop => stop === document.activeElement);
    redraw();
    offerCharts(holder);
    if (place >= 0) /** @type {HTMLElement | undefined} */ (stops()[place])?.focus({preventScroll: true});
  }

  #drawCell() {
    const {results} = this, cell = this.#cell, pinned = this.#pinned, comparison = byId('comparison');
    this.#cardsTimer = 0;
    if (!results || !cell) return;
    this.#keepingFocus(comparison, () => {
      comparison.replaceChildren(...(pinned ? comparisonCards(results, cell, pinned) : []));
      drawGraphs(comparison);
    });
    this.#keepingFocus(byId('cards'), () => showCards(byId('cards'), results, cell));
  }
}
