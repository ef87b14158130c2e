// Makes elements. Strings become text nodes, never markup.

/** @type {(tag: string, className: string, ...children: (Node|string)[]) => HTMLElement} */
function element(tag, className, ...children) {
    const made = document.createElement(tag);
    if (className) made.className = className;
    made.append(...children);
    return made;
}

/** @type {(parent: Element, tag: string, attributes: Object<string, *>) => SVGElement} */
function draw(parent, tag, attributes) {
    const shape = document.createElementNS('http://www.w3.org/2000/svg', tag);
    for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
    return parent.appendChild(shape);
}

/** @type {(svg: Element, x: number, y: number, anchor: string, text: string) => SVGElement} */
function drawLabel(svg, x, y, anchor, text) {
    const label = draw(svg, 'text', {x, y, 'text-anchor': anchor, 'dominant-baseline': 'central'});
    label.textContent = text;
    return label;
}

/** @type {(selector: string) => HTMLElement} */
function part(selector) {
    return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/**
 * An empty drawing in the figure. A shape with data-index shows `describe(index)` on hover.
 * @type {(figure: Element, height: number, label: string, describe: (index: number) => string) =>
 *     SVGElement}
 */
function startDrawing(figure, height, label, describe) {
    figure.replaceChildren();
    const svg =
        draw(figure, 'svg', {viewBox: `0 0 560 ${height}`, role: 'img', 'aria-label': label});
    const tip = part('#tip');
    /** @param {PointerEvent} event */
    function follow(event) {
        const index = /** @type {SVGElement} */ (event.target).dataset.index;
        tip.hidden = index === undefined;
        if (index === undefined) return;
        tip.textContent = describe(Number(index));
        tip.style.left = '0';
        const left = Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 20);
        const top = Math.min(event.clientY + 14, innerHeight - tip.offsetHeight - 4);
        tip.style.left = `${left}px`;
        tip.style.top = `${top}px`;
    }
    svg.addEventListener('pointermove', follow);
    svg.addEventListener('pointerdown', follow);
    svg.addEventListener('pointerleave', () => tip.hidden = true);
    return svg;
}

/** @type {(colour: string, letter?: string) => HTMLElement} */
function swatch(colour, letter = '') {
    const square = element('i', 'swatch', letter);
    square.style.background = `var(--${colour})`;
    return square;
}

/** @type {(figure: Element, keys: (Node|string)[][], text: string) => void} */
function addCaption(figure, keys, text) {
    const wrap = (/** @type {Node|string} */ item) =>
        typeof item === 'string' ? element('span', '', item) : item;
    const legend =
        element('div', 'legend', ...keys.map(key => element('span', '', ...key.map(wrap))));
    figure.append(element('figcaption', '', legend, text));
}

/** @type {(align: string, heads: string[], rows: string[][]) => HTMLTableElement} */
function table(align, heads, rows) {
    const made = document.createElement('table');
    /** @type {(tag: string, cells: string[]) => HTMLElement} */
    const line = (tag, cells) =>
        element('tr', '', ...cells.map((cell, column) => element(tag, align[column], cell)));
    if (heads.length > 0) made.createTHead().append(line('th', heads));
    const body = made.createTBody();
    for (const row of rows) body.append(line('td', row));
    return made;
}
