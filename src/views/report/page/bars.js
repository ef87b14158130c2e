// The bar charts of time and of message sizes.

const PLOT = {
    left: 64,
    top: 10,
    width: 480,
    height: 170,
    whole: 224
};

/**
 * Draws the axes, and a target for the pointer over each bar. Returns where a bar's middle is, and
 * where a value is.
 * @type {(svg: Element, bars: number, most: number, words: (value: number) => string) =>
 *     {x: (bar: number) => number, y: (value: number) => number, width: number}}
 */
function drawAxes(svg, bars, most, words) {
    const slot = PLOT.width / bars;
    const x = (/** @type {number} */ bar) => PLOT.left + (bar + 0.5) * slot;
    const y = (/** @type {number} */ value) => PLOT.top + PLOT.height * (1 - value / (most || 1));
    for (const value of [0, most / 2, most]) {
        const level = y(value);
        draw(
            svg, 'line',
            {class: 'rule', x1: PLOT.left, x2: PLOT.left + PLOT.width, y1: level, y2: level});
        drawLabel(svg, PLOT.left - 6, level, 'end', words(value));
    }
    return {x, y, width: Math.min(slot * 0.8, 60)};
}

/**
 * @type {(svg: Element, axes: ReturnType<drawAxes>, bar: number, value: number, look: string) =>
 *     void}
 */
function drawBar(svg, {x, y, width}, bar, value, look) {
    const height = value > 0 ? Math.max(y(0) - y(value), 1) : 0;
    draw(svg, 'rect', {class: look, x: x(bar) - width / 2, y: y(0) - height, width, height});
}

/** @type {(svg: Element, labels: string[], most: number, title: string) => void} */
function finishBars(svg, labels, most, title) {
    const {left, top, height} = PLOT, width = PLOT.width / labels.length;
    for (const bar of labelledBins(labels.length, most))
        drawLabel(svg, left + (bar + 0.5) * width, top + height + 14, 'middle', labels[bar]);
    drawLabel(svg, left + PLOT.width / 2, top + height + 34, 'middle', title);
    labels.forEach(
        (_, bar) => draw(
            svg, 'rect',
            {class: 'target', x: left + bar * width, y: top, width, height, 'data-index': bar}));
}

/** @type {(times: Times, bin: number) => string} */
function describeTime(times, bin) {
    const time = times.bins[bin], ranks = membersOfBin(times, bin, 'rank');
    if (!time) return `${ranks}\nno value`;
    if (times.width === 1) return `${ranks}\n${inSeconds(time.mean)} in MPI`;
    return `${ranks}\n${inSeconds(time.mean)} in MPI on average\n` +
        `least: ${inSeconds(time.least)} on rank ${time.leastRank}\n` +
        `most: ${inSeconds(time.most)} on rank ${time.mostRank}`;
}

/** @type {(figure: Element, times: Times) => void} */
function drawTimes(figure, times) {
    const svg =
        startDrawing(figure, PLOT.whole, 'Time in MPI by rank', bin => describeTime(times, bin));
    const most = Math.max(times.wall, ...times.bins.map(time => time ? time.most : 0));
    const axes = drawAxes(svg, times.bins.length, most, inSeconds);
    times.bins.forEach((time, bin) => {
        if (!time) return;
        drawBar(svg, axes, bin, times.wall, 'empty');
        drawBar(svg, axes, bin, time.mean, 'bar');
        for (const seconds of times.width > 1 ? [time.least, time.most] : [])
            draw(svg, 'circle', {class: 'extreme', cx: axes.x(bin), cy: axes.y(seconds), r: 2.5});
    });
    finishBars(svg, times.bins.map((_, bin) => `${bin * times.width}`), 8, 'rank');
    addCaption(
        figure,
        [[swatch('bar'), 'in MPI, with MPI_Finalize'], [swatch('empty'), 'the rest of the job']],
        times.width > 1 ?
            `A bar is the mean of ${times.width} ranks, and its dots their extremes.` :
            '');
}

/** @type {(figure: Element, classes: TimeClass[]) => void} */
function drawTimeDistribution(figure, classes) {
    const svg = startDrawing(figure, PLOT.whole, 'Ranks by their time in MPI', bar => {
        const {least, most, count, rank} = classes[bar];
        return `${inSeconds(least)} to ${inSeconds(most)} in MPI\n` +
            `${exactly(count, 'ranks')}, from rank ${rank}`;
    });
    const axes =
        drawAxes(svg, classes.length, Math.max(...classes.map(times => times.count)), inCounts);
    classes.forEach((times, bar) => drawBar(svg, axes, bar, times.count, 'bar'));
    finishBars(svg, classes.map(times => inSeconds(times.least)), 8, 'time in MPI');
    addCaption(figure, [[swatch('bar'), 'ranks']], 'Times that no rank has are left out.');
}

/** @type {(figure: Element, classes: SizeClass[]) => void} */
function drawSizes(figure, classes) {
    const total = classes.reduce((sum, sizes) => sum + sizes.count, 0);
    const svg = startDrawing(figure, PLOT.whole, 'Histogram of message sizes', bar => {
        const {from, below, count} = classes[bar];
        return `from ${from}, below ${below}\n` +
            `${exactly(count, 'messages')}, ${(100 * count / total).toFixed(1)}%`;
    });
    const axes =
        drawAxes(svg, classes.length, Math.max(...classes.map(sizes => sizes.count)), inCounts);
    classes.forEach((sizes, bar) => drawBar(svg, axes, bar, sizes.count, 'bar'));
    finishBars(svg, classes.map(sizes => sizes.from), 8, 'size, up to twice this');
    addCaption(figure, [[swatch('bar'), 'point-to-point messages sent']], '');
}
