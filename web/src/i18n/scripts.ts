/**
 * Regular expression sources that tell where words end, in any script. They need the `u` flag, and
 * follow the server's `core/names.py`.
 */

/** A letter, mark or digit of any script. */
export const LETTER = String.raw`[\p{L}\p{M}\p{N}]`;

/** A letter of Thai, Lao, Burmese, Khmer, Chinese, Japanese or Korean, where words may touch. */
export const UNSPACED_LETTER =
  `(?:(?=${LETTER})` +
  String.raw`[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005-\u30ff\u3400-\u9fff\uac00-\ud7af` +
  String.raw`\uf900-\ufaff\uff66-\uffdc\u{20000}-\u{3ffff}])`;

/** A letter of a script that puts spaces between its words. */
export const SPACED_LETTER = `(?:(?!${UNSPACED_LETTER})${LETTER})`;

/** The characters that count as `@`, to go inside a character class. */
export const AT_SIGNS = "@＠﹫";
