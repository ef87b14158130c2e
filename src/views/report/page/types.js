'use strict';

/**
 * What src/views/report/page.c embeds.
 * @typedef {object} ReportData
 * @property {string} title
 * @property {string} [verdict]
 * @property {Object<string, number>} [split] the seconds of the mean rank, by what became of them
 * @property {Run[]} [scaling]
 * @property {Binning & {cells: number[][]}} [waits] a cell is its row, its column and the seconds
 * @property {Finding[]} findings
 * @property {Section[]} sections
 * @property {Timeline} [timeline]
 * @property {?Traffic} traffic
 * @property {?Methods} methods
 * @property {?Times} time
 * @property {?TimeClass[]} timeDistribution in place of `time`, for a condensed dump
 * @property {?SizeClass[]} sizes
 * @property {string[][]} variables name, value, kind, provider and description
 */

/**
 * @typedef {{title: string, stake?: string, evidence: string[], advice: string,
 *     caused_by?: string}} Finding
 */

/**
 * @typedef {{ranks: number, speedup: number, scaling_efficiency: number,
 *     efficiency?: {parallel: number, load_balance: number, communication: number}}} Run
 */

/**
 * @typedef {object} Section
 * @property {string} title
 * @property {string} align an l or an r for each column
 * @property {string[]} heads
 * @property {string[][]} rows
 * @property {string[]} notes
 */

/**
 * A row has a share in MPI and bytes for each step, from `start` on.
 * @typedef {{first: number, last: number, shares: number[], bytes: number[]}} TimelineRow
 * @typedef {{start: number, step: number, rows: TimelineRow[]}} Timeline
 */

/**
 * So many ranks or hosts, of which `width` share a bin.
 * @typedef {{members: number, width: number}} Binning
 */

/**
 * A cell is its row, its column, the count and the bytes.
 * @typedef {Binning & {noun: string, unlistedBytes: number,
 *     flows: {name: string, cells: number[][]}[]}} Traffic
 */

/**
 * A cell is its row, its column, the method that it shows, 1 if that is an exception, and then the
 * number of pairs for each method. `names` are those of the bins.
 * @typedef {Binning & {names: string[], methods: string[], cells: number[][]}} Methods
 */

/**
 * @typedef {{mean: number, least: number, most: number, leastRank: number, mostRank: number}} Time
 * @typedef {Binning & {wall: number, bins: (?Time)[]}} Times
 * @typedef {{least: number, most: number, count: number, rank: number}} TimeClass
 * @typedef {{from: string, below: string, count: number}} SizeClass
 */
