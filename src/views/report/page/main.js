// Fills the page.

/** @param {Finding} finding */
function showFinding({title, stake, evidence, advice, caused_by}) {
    part('#findings')
        .append(element(
            'li', caused_by ? 'effect' : '', element('h3', '', title),
            element(
                'ul', '', ...[stake ?? [], evidence].flat().map(line => element('li', '', line))),
            element('p', '', element('b', '', 'Try: '), advice)));
}

/** @type {(figure: Element, split: Object<string, number>) => void} */
function drawSplit(figure, split) {
    const whole = Object.values(split).reduce((sum, seconds) => sum + seconds, 0);
    const parts = Object.entries(split).filter(
        ([name, seconds]) => name !== 'polling' || seconds >= whole / 1000);
    figure.append(element('div', 'split', ...parts.map(([name, seconds]) => {
        const piece = swatch(name);
        piece.style.flex = `${seconds / whole} 0 0`;
        return piece;
    })));
    addCaption(
        figure,
        parts.map(
            ([name, seconds]) =>
                [swatch(name),
                 `${name === 'mpi' ? 'in MPI' : name} ${(100 * seconds / whole).toFixed(1)}%`]),
        '');
}

/**
 * @template T
 * @param {string} id
 * @param {T | null | undefined} data
 * @param {(figure: Element, data: T) => void} drawChart
 */
function showChart(id, data, drawChart) {
    if (!data) return;
    part(`#${id}`).hidden = false;
    drawChart(part(`#${id} figure`), data);
}

/** @type {(figure: Element, traffic: Traffic) => void} */
function offerTraffic(figure, traffic) {
    const flow = /** @type {HTMLSelectElement} */ (part('#flow'));
    const measure = /** @type {HTMLSelectElement} */ (part('#measure'));
    const redraw = () =>
        drawTraffic(figure, traffic, flow.selectedIndex, measure.value === 'bytes');
    flow.append(...traffic.flows.map(({name}) => element('option', '', name)));
    part('#traffic h2').textContent = `Traffic from ${traffic.noun} to ${traffic.noun}`;
    part('#traffic .controls').addEventListener('change', redraw);
    redraw();
}

/** @type {(figure: Element, timeline: Timeline) => void} */
function offerTimeline(figure, timeline) {
    const shade = /** @type {HTMLSelectElement} */ (part('#shade'));
    const redraw = () => drawTimeline(figure, timeline, shade.value === 'bytes');
    shade.addEventListener('change', redraw);
    redraw();
}

/** @param {Section} section */
function showSection({title, align, heads, rows, notes}) {
    part(title === 'Top call sites' ? '#first' : '#sections')
        .append(element(
            'section', '', element('h2', '', title),
            rows.length > 0 ? table(align, heads, rows) : '',
            ...notes.map(note => element('p', 'note', note))));
}

/**
 * A row stays if it has every word of the search.
 * @param {string[][]} variables
 */
function showVariables(variables) {
    const all = table('lllll', ['name', 'value', 'kind', 'provider', 'description'], variables);
    const rows = Array.from(all.tBodies[0].rows);
    const texts = variables.map(cells => cells.join(' ').toLowerCase());
    const search = /** @type {HTMLInputElement} */ (part('#search'));
    function filter() {
        const words = search.value.toLowerCase().split(/\s+/);
        rows.forEach(
            (row, index) => row.hidden = !words.every(word => texts[index].includes(word)));
        part('#matches').textContent =
            `${rows.filter(row => !row.hidden).length} of ${rows.length}`;
    }
    search.addEventListener('input', filter);
    filter();
    part('#variables').append(all);
    part('#variables').hidden = false;
}

/** @type {ReportData} */
const report = JSON.parse(part('#data').textContent ?? '');
part('#title').textContent = report.title;
document.title = `${report.title} - pvarium`;
part('#answer').hidden = !report.verdict;
part('#verdict').textContent = report.verdict ?? '';
showChart('answer', report.split, drawSplit);
report.findings.forEach(showFinding);
report.sections.forEach(showSection);
showChart('speedup', report.scaling, drawSpeedup);
showChart('efficiencies', report.scaling, drawEfficiencies);
showChart('waits', report.waits, drawWaits);
showChart('timeline', report.timeline, offerTimeline);
showChart('traffic', report.traffic, offerTraffic);
showChart('methods', report.methods, drawMethods);
showChart('time', report.timeDistribution, drawTimeDistribution);
showChart('time', report.timeDistribution ? null : report.time, drawTimes);
showChart('sizes', report.sizes, drawSizes);
if (report.variables) showVariables(report.variables);
