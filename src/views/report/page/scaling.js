// Lines against the number of ranks, which is on a logarithmic axis.

const LINES = {
    left: 60,
    right: 540,
    top: 14,
    bottom: 260,
    height: 304
};

/**
 * `height` gives a value's place from 0 to 1.
 * @typedef {{name: string, colour: string, of: (run: Run) => number | undefined}} Line
 * @typedef {{ticks: number[], height: (value: number) => number, words: (value: number) => string}}
 * Axis
 * @type {(figure: Element, runs: Run[], lines: Line[], axis: Axis) => void}
 */
function drawLines(figure, runs, lines, axis) {
    /** @type {string[]} */
    const tips = [];
    const svg = startDrawing(
        figure, LINES.height, `Plot of ${lines[0].name} against ranks`, index => tips[index]);
    const span = Math.log(runs[runs.length - 1].ranks / runs[0].ranks) || 1;
    const x = (/** @type {Run} */ run) =>
        LINES.left + (LINES.right - LINES.left) * Math.log(run.ranks / runs[0].ranks) / span;
    const y = (/** @type {number} */ value) =>
        LINES.bottom - (LINES.bottom - LINES.top) * axis.height(value);
    for (const tick of axis.ticks) {
        draw(
            svg, 'line',
            {class: 'rule', x1: LINES.left, x2: LINES.right, y1: y(tick), y2: y(tick)});
        drawLabel(svg, LINES.left - 10, y(tick), 'end', axis.words(tick));
    }
    let labelled = -Infinity;
    for (const run of runs)
        if (x(run) - labelled > 36)
            drawLabel(svg, labelled = x(run), LINES.bottom + 16, 'middle', `${run.ranks}`);
    drawLabel(svg, (LINES.left + LINES.right) / 2, LINES.bottom + 34, 'middle', 'ranks');
    for (const {name, colour, of} of [...lines].reverse()) {
        const known = runs.filter(run => typeof of(run) === 'number'), stroke = `var(--${colour})`;
        const points = known.map(run => [x(run), y(of(run) ?? 0)]);
        draw(svg, 'polyline', {points: points.join(' '), fill: 'none', stroke, 'stroke-width': 2});
        known.forEach((run, place) => {
            const [cx, cy] = points[place];
            draw(svg, 'circle', {cx, cy, r: 4, fill: stroke, 'data-index': tips.length});
            tips.push(`${exactly(run.ranks, 'ranks')}\n${name} ${axis.words(of(run) ?? 0)}`);
        });
    }
    addCaption(figure, lines.map(({name, colour}) => [swatch(colour), name]), '');
}

/** @type {(figure: Element, runs: Run[]) => void} */
function drawSpeedup(figure, runs) {
    const ideal = (/** @type {Run} */ run) => run.ranks / runs[0].ranks;
    const powers =
        runs.flatMap(run => [run.speedup, ideal(run)]).map(Math.log2).filter(Number.isFinite);
    const low = Math.floor(Math.min(...powers)),
          high = Math.max(Math.ceil(Math.max(...powers)), low + 1);
    drawLines(
        figure, runs,
        [
            {name: 'speedup', colour: 'bar', of: run => run.speedup},
            {name: 'ideal', colour: 'method-6', of: ideal}
        ],
        {
            ticks: labelledBins(high - low + 1, 10).map(step => 2 ** (low + step)),
            height: value => (Math.log2(value) - low) / (high - low),
            words: inCounts
        });
}

/** @type {(figure: Element, runs: Run[]) => void} */
function drawEfficiencies(figure, runs) {
    const most = Math.max(1, ...runs.map(run => run.scaling_efficiency));
    drawLines(
        figure, runs,
        [
            {name: 'scaling', colour: 'bar', of: run => run.scaling_efficiency},
            {name: 'parallel', colour: 'method-3', of: run => run.efficiency?.parallel},
            {name: 'load balance', colour: 'method-5', of: run => run.efficiency?.load_balance},
            {name: 'communication', colour: 'method-4', of: run => run.efficiency?.communication}
        ],
        {
            ticks: [0, 0.25, 0.5, 0.75, 1].map(share => share * most),
            height: value => value / most,
            words: value => `${(100 * value).toFixed(0)}%`
        });
}
