// The summary of every cell on the page, to sort and filter. Only one page of rows is ever in the document.

const PAGE_ROWS = 25;
const PRINTED_ROWS = 250;

const chanceColumn = (name, heading, more) =>
  ({name, heading, value: cell => cell.summary[name], format: percent, isPercent: true, ...more});
const amountColumn = (name, heading, more) =>
  ({name, heading, value: cell => cell.summary[name], format: amount, ...more});
const momentColumn = (name, heading, more) =>
  ({name, heading, value: cell => momentOf(cell, cell.summary[name]), format: data.inSeconds ? amount : plain,
    ...more});
const spanColumn = (name, heading, more) => ({
  name, heading, format: margin, ...more,
  value: cell => cell.summary[name] && cell.summary[name] * (data.inSeconds ? cell.roundSeconds : 1)});

const happens = name => cells.some(cell => cell.summary[name] > 0);

const figureColumns = [
  chanceColumn('kill_probability', 'Killed'),
  chanceColumn('kill_probability_lo', 'Killed, at least', {isExtra: true}),
  chanceColumn('kill_probability_hi', 'Killed, at most', {isExtra: true}),
  chanceColumn('win_probability', 'Wins', {hasMeter: true}),
  chanceColumn('win_probability_lo', 'Wins, at least', {isExtra: true}),
  chanceColumn('win_probability_hi', 'Wins, at most', {isExtra: true}),
  chanceColumn('loss_probability', 'Loses'),
  chanceColumn('draw_probability', 'Both fall', {isExtra: !happens('draw_probability')}),
  chanceColumn('ended_probability', 'Ends', {isExtra: !cells.some(cell => cell.outlasting > 0)}),
  chanceColumn('knockout_probability', 'By knockout', {isExtra: !happens('knockout_probability')}),
  momentColumn('mean_rounds', `Mean ${timeUnit}`, {format: amount, hasMeter: !data.isDuel, isMean: true}),
  spanColumn('mean_rounds_ci95', '± at 95%', {isExtra: !happens('mean_rounds_ci95')}),
  spanColumn('sd_rounds', 'Standard deviation', {isExtra: true}),
  data.inSeconds ? amountColumn('mean_rounds', 'Mean rounds', {isExtra: true})
                 : amountColumn('mean_seconds', 'Mean seconds', {isExtra: true}),
  momentColumn('mean_rounds_to_win', `Mean ${timeUnit} to win`, {format: amount, isExtra: true}),
  momentColumn('p05_rounds', 'Quickest 5%', {isExtra: data.isDuel}),
  momentColumn('p50_rounds', 'Median'),
  momentColumn('p95_rounds', 'Slowest 5%', {isExtra: data.isDuel}),
  amountColumn('mean_hit_damage', data.isDuel ? 'Attacker’s mean hit' : 'Mean hit'),
  amountColumn('mean_overkill', 'Mean overkill', {isExtra: data.isDuel}),
  amountColumn('trials', 'Trials', {format: plain, isExtra: true}),
].filter(column => data.columns.includes(column.name));

const hasOneStatus = cells.every(cell => cell.summary.status === cells[0].summary.status);
const statusColumn = {name: 'status', heading: 'Status', value: cell => cell.summary.status, format: String,
                      isText: true, isExtra: hasOneStatus};

// Numbers sort by size, and names in the scenario's order.
const axisColumns = axes.map(axis => ({
  name: axis.path, heading: axis.path, axis, isText: true,
  value: cell => (axis.isNumber ? parseFloat(labelOf(axis, cell)) : cell.position[axis.at])}));

// Undefined values come last, whichever way the rest go.
function sorted(rows, column, direction) {
  return rows.map(cell => ({cell, key: column.value(cell)}))
    .sort((a, b) => (a.key === null) - (b.key === null) || direction * ((a.key > b.key) - (a.key < b.key)))
    .map(({cell}) => cell);
}

// A number must be a whole value, so that 1 does not find 10. Any other word may be part of one.
function hasWord(cell, word) {
  const values = [...axes.map(axis => labelOf(axis, cell).toLowerCase()), cell.summary.status];
  return values.some(value => (isNaN(word) ? value.includes(word) : value.split(/[\s%]/).includes(word)));
}

// Gives the controls, and a function that picks the cells which pass them all.
function makeFilters(onChange) {
  const search = element('input', {type: 'search', name: 'search', placeholder: 'Any value', input: onChange});
  const picks = axes.map(axis =>
    element('select', {name: axis.path, change: onChange}, new Option('All', ''), axisOptions(axis)));
  const figure = element('select', {name: 'figure', change: onChange}, figureColumns.map((column, i) =>
    new Option(column.heading + (column.isPercent ? ' (%)' : ''), i, Boolean(column.hasMeter), column.hasMeter)));
  const bounds = ['least', 'most'].map(name => element('input', {type: 'number', name, step: 'any', input: onChange}));
  const form = element('form', {id: 'filters', class: 'fields', submit: event => event.preventDefault(),
                                reset: () => setTimeout(onChange)},
    field('Search', search), axes.map((axis, i) => field(axis.path, picks[i])),
    element('div', {class: 'range'}, field('Figure', figure), field('From', bounds[0]), field('To', bounds[1])),
    element('button', {type: 'reset'}, 'Clear'));

  function choices() {
    const column = figureColumns[figure.value];
    const [least, most] = bounds.map(input => input.valueAsNumber / (column.isPercent ? 100 : 1));
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const isWithin = value => value !== null && !(value < least) && !(value > most);
    return [
      ...words.map(word => ({words: `“${word}”`, passes: cell => hasWord(cell, word)})),
      ...axes.flatMap((axis, i) => {
        const value = parseInt(picks[i].value);
        return isNaN(value) ? [] : {words: `${axis.path} ${axis.labels[value]}`,
                                    passes: cell => cell.position[axis.at] === value};
      }),
      ...(isNaN(least) && isNaN(most) ? [] : [{
        words: `${column.heading.toLowerCase()}${isNaN(least) ? '' : ` from ${column.format(least)}`}` +
               (isNaN(most) ? '' : ` up to ${column.format(most)}`),
        passes: cell => isWithin(column.value(cell))}]),
    ];
  }
  return {form, choices};
}

function tableField(column, cell, isFirst) {
  if (column.axis) {
    const label = labelOf(column.axis, cell);
    if (!isFirst) return element('td', {class: 'text'}, label);
    return element('th', {scope: 'row', class: 'text'},
                   element('a', {href: `#cell-${cell.index}`, 'aria-label': describeCell(cell)}, label));
  }
  const value = column.value(cell);
  if (column.isMean && value === null && !isPending(cell))
    return element('td', {class: 'caution'}, data.isDuel ? 'never ends' : 'never dies');
  const star = column.isMean && cell.outlasting > 0 ? element('span', {class: 'star'}, '*') : null;
  const bar = column.hasMeter && value !== null ? meter(value / column.greatest) : null;
  const figure = element('span', {class: 'figure'}, column.format(value), star);
  return element('td', {class: column.isText ? 'text' : null},
                 bar ? element('span', {class: 'metered'}, bar, figure) : figure);
}

// Gives a function that marks the row of the cell whose distributions are shown.
function startTable(section) {
  const columns = [...axisColumns, ...figureColumns, statusColumn];
  for (const column of columns.filter(each => each.hasMeter))
    column.greatest = column.isPercent ? 1 : cells.reduce((most, cell) => Math.max(most, column.value(cell)), 0) || 1;
  const filters = makeFilters(() => arrange());
  const everyColumn = element('input', {type: 'checkbox', name: 'every-column', change: () => draw()});
  const turn = (name, pages) =>
    element('button', {type: 'button', name, click: () => draw(page + pages)}, capital(name));
  const [previous, next] = [turn('previous', -1), turn('next', 1)];
  const pager = element('div', {class: 'pager'}, previous, next);
  const count = element('p', {id: 'row-count', 'aria-live': 'polite'});
  const footnote = element('p', {class: 'note'}, '* Some trials outlasted max_rounds, and the mean leaves them out.');
  const body = element('tbody');
  const headings = columns.map(column =>
    element('th', {scope: 'col', class: column.isText ? 'text' : null},
            element('button', {type: 'button', name: column.name, title: column.name, click: () => sortBy(column)},
                    column.heading.split(/(?<=\.)/).flatMap(part => [part, element('wbr')]))));
  let rows = cells, chosen = [], order = null, page = 0, current = null;

  function draw(wanted = page) {
    const last = Math.max(Math.ceil(rows.length / PAGE_ROWS) - 1, 0);
    page = Math.min(Math.max(wanted, 0), last);
    pager.hidden = last === 0;
    previous.setAttribute('aria-disabled', page === 0);
    next.setAttribute('aria-disabled', page === last);
    drawRows(page * PAGE_ROWS, PAGE_ROWS);
  }

  function drawRows(first, most) {
    const visible = rows.slice(first, first + most);
    columns.forEach((column, i) => (headings[i].hidden = Boolean(column.isExtra) && !everyColumn.checked));
    const showing = columns.filter((_, i) => !headings[i].hidden);
    body.replaceChildren(...visible.map(cell =>
      element('tr', {'aria-current': cell === current && axes.length ? true : null,
                     click: event => getSelection().isCollapsed && !event.target.closest('a') &&
                                     event.currentTarget.querySelector('a')?.click()},
              showing.map((column, i) => tableField(column, cell, i === 0)))));
    const part = visible.length < rows.length ? `Rows ${plain(first + 1)} to ${plain(first + visible.length)} of ` : '';
    const filtered = chosen.length ? ` with ${chosen.map(choice => choice.words).join(', ')}` : '';
    const thinned = cells.length < data.cellCount ? ` The whole sweep has ${plain(data.cellCount)}.` : '';
    count.textContent = `${part}${counted(rows.length, 'cell')}${filtered}.${thinned}`;
    footnote.hidden = !visible.some(cell => cell.outlasting > 0 && cell.summary.mean_rounds !== null);
  }

  function arrange() {
    chosen = filters.choices();
    rows = cells.filter(cell => chosen.every(choice => choice.passes(cell)));
    if (order) rows = sorted(rows, order.column, order.direction);
    draw(0);
  }

  function sortBy(column) {
    order = {column, direction: order?.column === column ? -order.direction : 1};
    for (const heading of headings) heading.removeAttribute('aria-sort');
    headings[columns.indexOf(column)].setAttribute('aria-sort', order.direction > 0 ? 'ascending' : 'descending');
    arrange();
  }

  addEventListener('beforeprint', () => drawRows(0, PRINTED_ROWS));
  addEventListener('afterprint', () => draw());
  filters.form.hidden = cells.length < 2;
  section.append(
    filters.form,
    element('div', {class: 'table-bar'}, count, element('label', {}, everyColumn, ' Every column'), pager),
    element('div', {class: 'scroller', tabindex: 0, role: 'region', 'aria-label': 'The table of cells'},
            element('table', {id: 'cells'}, element('thead', {}, element('tr', {}, headings)), body)),
    footnote);
  return cell => {
    current = cell;
    draw();
  };
}
