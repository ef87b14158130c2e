// The matrices of traffic, of waits and of methods. A row is a sender, or a rank that waits.

const MATRIX = {
    left: 120,
    top: 40,
    side: 340,
    height: 390
};
const RAMP_STEPS = 7;

/** @type {(svg: Element, binning: Binning, heads: string[], names: string[]) => void} */
function drawMatrixFrame(svg, binning, [ofRows, ofColumns], names) {
    const {left, top, side} = MATRIX, bins = countBins(binning), size = side / bins;
    draw(svg, 'rect', {class: 'empty', x: left, y: top, width: side, height: side});
    drawLabel(svg, left + side / 2, 8, 'middle', ofColumns);
    drawLabel(svg, left - 8, 8, 'end', ofRows);
    const mostAcross = binning.members > 1000 ? 6 : binning.members > 16 ? 10 : 16;
    for (const bin of labelledBins(bins, mostAcross))
        drawLabel(svg, left + (bin + 0.5) * size, top - 12, 'middle', `${bin * binning.width}`);
    for (const bin of labelledBins(bins, 16)) {
        const letters = names[bin] && binning.width === 1 ? [...names[bin]] : [];
        const name =
            letters.length > 12 ? `${letters.slice(0, 11).join('')}\u2026` : letters.join('');
        const label = drawLabel(svg, left - 8, top + (bin + 0.5) * size, 'end', name);
        draw(label, 'tspan', {dx: name ? 6 : 0}).textContent = `${bin * binning.width}`;
    }
}

/** @type {(binning: Binning, cell: number[]) => Object<string, number>} */
function placeOfCell(binning, [row, column]) {
    const size = MATRIX.side / countBins(binning), gap = size > 12 ? 1 : 0;
    return {
        x: MATRIX.left + column * size + gap,
        y: MATRIX.top + row * size + gap,
        width: size - 2 * gap,
        height: size - 2 * gap
    };
}

/** @type {(figure: Element, traffic: Traffic, flow: number, byBytes: boolean) => void} */
function drawTraffic(figure, traffic, flow, byBytes) {
    const {name, cells} = traffic.flows[flow], noun = traffic.noun;
    const svg =
        startDrawing(figure, MATRIX.height, `Heat map of ${name} between ${noun}s`, index => {
            const [row, column, count, bytes] = cells[index];
            return `${membersOfBin(traffic, row, noun)} to ${
                       membersOfBin(traffic, column, noun)}\n` +
                `${exactly(count, name)}, ${inBytes(bytes)}`;
        });
    drawMatrixFrame(svg, traffic, [`from ${noun}`, `to ${noun}`], []);
    const values = cells.map(cell => cell[byBytes ? 3 : 2]);
    const most = Math.max(0, ...values), least = Math.min(most, ...values);
    // At least a factor of 2, so that nearly equal pairs look alike.
    const low = Math.min(least, most / 2), span = Math.log1p(most) - Math.log1p(low);
    cells.forEach((cell, index) => {
        const share = span > 0 ? (Math.log1p(values[index]) - Math.log1p(low)) / span : 0;
        const step = Math.min(Math.floor(share * RAMP_STEPS), RAMP_STEPS - 1);
        const look = {class: 'cell', fill: `var(--ramp-${step})`, 'data-index': index};
        draw(svg, 'rect', {...placeOfCell(traffic, cell), ...look});
    });
    const words = byBytes ? inBytes : inCounts;
    const ramp = Array.from({length: RAMP_STEPS}, (_, step) => swatch(`ramp-${step}`));
    addCaption(
        figure, [[words(low), ...ramp, words(most)], [swatch('empty'), 'nothing']],
        'The scale is logarithmic.' +
            (traffic.width > 1 ? ` A cell sums ${traffic.width} ${noun}s each way.` : '') +
            (traffic.unlistedBytes > 0 ?
                 ` Lighter pairs, of ${inBytes(traffic.unlistedBytes)} in all, are not shown.` :
                 ''));
}

/** @type {(figure: Element, waits: Binning & {cells: number[][]}) => void} */
function drawWaits(figure, waits) {
    const svg = startDrawing(figure, MATRIX.height, 'Heat map of waits between ranks', index => {
        const [row, column, seconds] = waits.cells[index];
        return `${membersOfBin(waits, row, 'rank')} waited for ${
            membersOfBin(waits, column, 'rank')}\nabout ${inSeconds(seconds)}`;
    });
    drawMatrixFrame(svg, waits, ['rank', 'waits for rank'], []);
    const most = Math.max(...waits.cells.map(cell => cell[2]));
    waits.cells.forEach((cell, index) => {
        const step = Math.min(Math.floor(cell[2] / most * RAMP_STEPS), RAMP_STEPS - 1);
        const look = {class: 'cell', fill: `var(--ramp-${step})`, 'data-index': index};
        draw(svg, 'rect', {...placeOfCell(waits, cell), ...look});
    });
    const ramp = Array.from({length: RAMP_STEPS}, (_, step) => swatch(`ramp-${step}`));
    addCaption(
        figure, [[inSeconds(0), ...ramp, inSeconds(most)], [swatch('empty'), 'no wait']],
        'These are estimates.' +
            (waits.width > 1 ? ` A cell sums ${waits.width} ranks each way.` : ''));
}

/** @type {(method: number) => string} */
const letterOf = method => String.fromCharCode(65 + method);

/** @type {(map: Methods, cell: number[]) => string} */
function describeMethods(map, [row, column, , isOdd, ...pairs]) {
    const lines = pairs.map(
        (count, method) => count === 0 ? '' :
            map.width === 1            ? `${map.methods[method]}\n` :
                                         `${map.methods[method]}: ${exactly(count, 'pairs')}\n`);
    return `from ${map.names[row]}\nto ${map.names[column]}\n${lines.join('')}` +
        (isOdd ? 'not as the majority' : '');
}

/** @type {(figure: Element, map: Methods) => void} */
function drawMethods(figure, map) {
    const svg = startDrawing(
        figure, MATRIX.height, 'Heat map of the methods between hosts',
        index => describeMethods(map, map.cells[index]));
    drawMatrixFrame(svg, map, ['from host', 'to host'], map.names);
    map.cells.forEach((cell, index) => {
        const place = placeOfCell(map, cell), middle = place.width / 2;
        const look = {class: 'cell', fill: `var(--method-${cell[2]})`, 'data-index': index};
        draw(svg, 'rect', {...place, ...look});
        if (place.width >= 12)
            drawLabel(svg, place.x + middle, place.y + middle, 'middle', letterOf(cell[2]))
                .classList.add('letter');
    });
    const exceptions = map.cells.filter(cell => cell[3]);
    for (const {x, y, width} of exceptions.map(cell => placeOfCell(map, cell))) {
        // A few among many cells would be lost without a margin.
        const margin = width < 12 && exceptions.length <= 32 ? 4 : 0, side = width + 2 * margin;
        const look = {class: 'odd', 'stroke-width': Math.min(3, side / 5)};
        draw(svg, 'rect', {x: x - margin, y: y - margin, width: side, height: side, ...look});
    }
    const keys =
        map.methods.map((name, method) => [swatch(`method-${method}`, letterOf(method)), name]);
    addCaption(
        figure, [...keys, [swatch('empty'), 'nothing sent']],
        (exceptions.length > 0 ? 'A frame marks what departs from the majority.' : '') +
            (map.width > 1 ? ` A cell shows the oddest of ${map.width} hosts each way.` : ''));
}
