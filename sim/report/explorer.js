// A selector for each axis, and the cards of the cell that they name. The address remembers it, as #cell-12.

const PRINTED_GRAPH_WIDTH = 380;

const cellsByIndex = new Map(cells.map(cell => [cell.index, cell]));

// A huge sweep lacks some combinations. This is the cell most like `cell` among those with that value.
function nearestCell(cell, axis, value) {
  const distance = other => axes.reduce((sum, {at, count}) =>
    sum + (other.position[at] !== cell.position[at]) + Math.abs(other.position[at] - cell.position[at]) / count, 0);
  return cellsByIndex.get(cell.index + (value - cell.position[axis.at]) * axis.stride) ??
    cells.filter(other => other.position[axis.at] === value)
      .reduce((best, other) => (distance(other) < distance(best) ? other : best));
}

function describeRun({summary}) {
  if (summary.status === 'pending') return '';
  if (summary.status === 'exact') return 'Solved exactly.';
  const caveat = summary.status === 'capped' ? ', too few to reach the precision asked for' : '';
  return `${counted(summary.trials, 'trial')}${caveat}.`;
}

// `onShow` hears of each cell that is shown.
function startExplorer(section, onShow) {
  const about = element('p', {id: 'shown-cell', class: 'note', 'aria-live': 'polite'});
  const holder = element('div', {id: 'cards'});
  const selectors = axes.map(axis =>
    element('select', {name: axis.path, change: event => choose(axis, Number(event.target.value))}, axisOptions(axis)));
  let shown = null;
  let drawnWidth = 0;

  function show(cell, remark = '') {
    shown = cell;
    axes.forEach((axis, i) => (selectors[i].value = cell.position[axis.at]));
    about.replaceChildren(remark, element('b', {}, axes.length ? `${describeCell(cell)}. ` : ''), describeRun(cell));
    showCards(holder, cell);
    drawnWidth = holder.clientWidth;
    onShow(cell);
  }

  function choose(axis, value) {
    const cell = nearestCell(shown, axis, value);
    const hasMoved = axes.some(({at}) => at !== axis.at && cell.position[at] !== shown.position[at]);
    show(cell, hasMoved ? 'That combination is not on this page. The nearest is ' : '');
    history.replaceState(null, '', `#cell-${cell.index}`);
  }

  function follow(hash) {
    const cell = cellsByIndex.get(Number(/^#cell-(\d+)$/.exec(hash)?.[1]));
    if (!cell) return;
    show(cell);
    section.scrollIntoView();
    section.focus({preventScroll: true});
  }

  if (axes.length)
    section.append(element('div', {id: 'selectors', class: `fields${axes.length > 4 ? '' : ' sticky'}`},
                           axes.map((axis, i) => field(axis.path, selectors[i]))));
  section.append(about, holder);
  show(cellsByIndex.get(data.firstShown) ?? cells[0]);
  addEventListener('hashchange', () => follow(location.hash));
  // A link to the address that is already there changes nothing, so it raises no hashchange.
  addEventListener('click', event => event.target.closest('a')?.hash === location.hash && follow(location.hash));
  addEventListener('resize', () => holder.clientWidth !== drawnWidth && show(shown));
  addEventListener('beforeprint', () => showCards(holder, shown, PRINTED_GRAPH_WIDTH));
  addEventListener('afterprint', () => showCards(holder, shown));
  addEventListener('load', () => follow(location.hash));
}
