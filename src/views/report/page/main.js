// Fills the page.

/** @param {Finding[]} findings */
function showFindings(findings) {
    const list = part('#findings');
    for (const {title, evidence, advice} of findings)
        list.append(element(
            'li', '', element('h3', '', title),
            element('ul', '', ...evidence.map(line => element('li', '', line))),
            element('p', '', element('b', '', 'Try: '), advice)));
    if (findings.length === 0) list.append(element('li', 'none', 'None.'));
}

/**
 * @template T
 * @param {string} id
 * @param {?T} data
 * @param {(figure: Element, data: T) => void} drawChart
 */
function showChart(id, data, drawChart) {
    const figure = part(`#${id} figure`);
    if (data)
        drawChart(figure, data);
    else
        figure.append(element('p', 'note', 'The dump has no such figures.'));
}

/** @type {(figure: Element, traffic: Traffic) => void} */
function offerTraffic(figure, traffic) {
    const flow = /** @type {HTMLSelectElement} */ (part('#flow'));
    const measure = /** @type {HTMLSelectElement} */ (part('#measure'));
    const redraw = () =>
        drawTraffic(figure, traffic, flow.selectedIndex, measure.value === 'bytes');
    flow.append(...traffic.flows.map(({name}) => element('option', '', name)));
    part('#traffic h2').textContent = `Traffic from ${traffic.noun} to ${traffic.noun}`;
    part('#traffic .controls').hidden = false;
    part('#traffic .controls').addEventListener('change', redraw);
    redraw();
}

/** @type {(figure: Element, timeline: Timeline) => void} */
function offerTimeline(figure, timeline) {
    const shade = /** @type {HTMLSelectElement} */ (part('#shade'));
    const redraw = () => drawTimeline(figure, timeline, shade.value === 'bytes');
    part('#timeline .controls').hidden = false;
    shade.addEventListener('change', redraw);
    redraw();
}

/** @param {Section} section */
function showSection({title, align, heads, rows, notes}) {
    part('#sections')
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
}

/** @param {ReportData} report */
function showJob(report) {
    showFindings(report.findings);
    showChart('timeline', report.timeline ?? null, offerTimeline);
    showChart('traffic', report.traffic, offerTraffic);
    showChart('methods', report.methods, drawMethods);
    if (report.timeDistribution)
        showChart('time', report.timeDistribution, drawTimeDistribution);
    else
        showChart('time', report.time, drawTimes);
    showChart('sizes', report.sizes, drawSizes);
    showVariables(report.variables);
}

/** @type {ReportData} */
const report = JSON.parse(part('#data').textContent ?? '');
part('#title').textContent = report.title;
document.title = `${report.title} - pvarium`;
report.sections.forEach(showSection);
if (report.variables)
    showJob(report);
else
    document.querySelectorAll('main > :not(#sections)').forEach(unused => unused.remove());
