// Ranks against time.

const TIMELINE = {
    left: 56,
    top: 8,
    width: 490,
    mostHeight: 256,
    rowHeight: 20
};

/** @type {(row: TimelineRow) => string} */
const ranksOfRow = ({first, last}) => first === last ? `rank ${first}` : `ranks ${first}-${last}`;

/** @type {(figure: Element, timeline: Timeline, byBytes: boolean) => void} */
function drawTimeline(figure, {start, step, rows}, byBytes) {
    const {left, top, width} = TIMELINE;
    const bins = Math.max(1, ...rows.map(row => row.shares.length));
    const height = Math.min(TIMELINE.mostHeight, rows.length * TIMELINE.rowHeight);
    const cell = {width: width / bins, height: height / rows.length};
    const svg = startDrawing(figure, top + height + 24, 'Heat map of ranks against time', index => {
        const row = rows[Math.floor(index / bins)], bin = index % bins;
        return `${ranksOfRow(row)}, from ${inSeconds(start + bin * step)}\n` +
            `${Math.round(100 * row.shares[bin])}% in MPI, ${inBytes(row.bytes[bin])}`;
    });
    draw(svg, 'rect', {class: 'empty', x: left, y: top, width, height});
    const most = Math.max(1, ...rows.map(row => Math.max(0, ...row.bytes)));
    rows.forEach((row, place) => row.shares.forEach((share, bin) => {
        const level = byBytes ? row.bytes[bin] / most : share;
        if (level <= 0) return;
        draw(svg, 'rect', {
            class: 'cell',
            x: left + bin * cell.width,
            y: top + place * cell.height,
            ...cell,
            fill: `var(--ramp-${Math.min(Math.floor(level * RAMP_STEPS), RAMP_STEPS - 1)})`,
            'shape-rendering': 'crispEdges',
            'data-index': place * bins + bin
        });
    }));
    for (const place of labelledBins(rows.length, 12))
        drawLabel(svg, left - 8, top + (place + 0.5) * cell.height, 'end', `${rows[place].first}`);
    for (const bin of labelledBins(bins, 7))
        drawLabel(
            svg, left + bin * cell.width, top + height + 14, 'middle',
            inSeconds(start + bin * step));
    const ramp = Array.from({length: RAMP_STEPS}, (_, level) => swatch(`ramp-${level}`));
    addCaption(
        figure,
        [['little', ...ramp, byBytes ? inBytes(most) : 'all in MPI'], [swatch('empty'), 'nothing']],
        `Ranks run down, and a column is ${inSeconds(step)}.`);
}
