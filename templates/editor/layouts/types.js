// What kitgen says of a face. Lengths are in millimetres, from the top left of the cut.

/** @typedef {[x: number, y: number]} Point */
/** @typedef {[x: number, y: number, width: number, height: number]} Rect */
/** @typedef {[x: number, y: number, width: number, height: number, degrees: number]} Pose */
/**
 * One copy of a layer on this face.
 * @typedef {object} Box
 * @property {string} name
 * @property {number} copy Counted from 0, where it is repeated.
 * @property {number} parent Its place among the boxes, or -1.
 * @property {Pose} pose Within `space`.
 * @property {number[]} space The matrix from its own measures to the face's.
 * @property {Rect} around What its keys measure from.
 * @property {string} stack "down" or "across", if it is in a stack.
 * @property {boolean} isDrawn
 * @property {boolean} isSolid
 * @property {boolean} isOutlined
 * @property {boolean} isBareText
 * @property {boolean} isSquare
 * @property {boolean} isLine
 */
/** @typedef {{name: string, keys: Record<string, string>, isHidden: boolean, layers: Layer[]}} Layer */
/** @typedef {{box: string, key: string, message: string, severity: string}} Fault */
/** @typedef {{name: string, label: string, sample: string, isColumn: boolean}} Field */
/**
 * @typedef {object} Face
 * @property {string} svg
 * @property {number} width
 * @property {number} height
 * @property {number} bleed
 * @property {number} safe
 * @property {string} outline
 * @property {Box[]} boxes
 * @property {Layer[]} layers
 * @property {Fault[]} faults
 * @property {Field[]} fields
 * @property {[name: string, colour: string][]} colours
 * @property {string} ownColour
 * @property {string[]} fonts
 */
/**
 * @typedef {object} AboutLayout
 * @property {string} name
 * @property {boolean} isBuiltIn
 * @property {boolean} isNamedByRow
 * @property {string | null} file
 * @property {string | null} extends
 * @property {string[]} sharedWith
 * @property {{name: string, summary: string, isOwn: boolean}[]} choices
 */
/**
 * @typedef {object} View
 * @property {{id: string, title: string, section: string}[]} sets
 * @property {string} set
 * @property {string} [fault] Why there is no face.
 * @property {string[]} [labels]
 * @property {number} [number]
 * @property {string} [side]
 * @property {boolean} [hasBack]
 * @property {AboutLayout} [layout]
 * @property {Face} [face]
 */
/** @typedef {{name: string, help: string, words: string[]}} Key */
/** @typedef {{keys: Key[], elements: Record<string, string[]>}} Schema */
/** @typedef {{op: string, box: string, [more: string]: unknown}} Change */

export {};
