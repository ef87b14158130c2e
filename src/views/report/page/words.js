// Figures and bins in words.

/** @type {(figure: number, step: number, units: string[]) => string} */
function scaled(figure, step, units) {
    let unit = 0;
    for (; figure >= 999.5 && unit < units.length - 1; unit++) figure /= step;
    return `${Number(figure.toPrecision(3))}${units[unit]}`;
}

/** @type {(bytes: number) => string} */
const inBytes = bytes => scaled(bytes, 1024, [' B', ' KiB', ' MiB', ' GiB', ' TiB', ' PiB']);

/** @type {(count: number) => string} */
const inCounts = count => scaled(count, 1000, ['', 'k', 'M', 'G', 'T', 'P']);

/** @type {(seconds: number) => string} */
const inSeconds = seconds =>
    seconds > 0 ? scaled(seconds * 1e9, 1000, [' ns', ' \u00b5s', ' ms', ' s']) : '0 s';

/** @type {(count: number, plural: string) => string} */
const exactly = (count, plural) =>
    `${count.toLocaleString('en-US')} ${count === 1 ? plural.slice(0, -1) : plural}`;

/** @type {(binning: Binning) => number} */
const countBins = binning => Math.ceil(binning.members / binning.width);

/** @type {(binning: Binning, bin: number, noun: string) => string} */
function membersOfBin(binning, bin, noun) {
    const first = bin * binning.width, last = Math.min(first + binning.width, binning.members) - 1;
    return first === last ? `${noun} ${first}` : `${noun}s ${first}-${last}`;
}

/**
 * Those that get a label, if there is room for `most`.
 * @type {(bins: number, most: number) => number[]}
 */
function labelledBins(bins, most) {
    const step = [1, 2, 5, 10, 20, 50].find(round => round * most >= bins) ?? bins;
    return Array.from({length: Math.ceil(bins / step)}, (_, i) => i * step);
}
