/** Makes the key by which the server applies a repeated request only once. */

/**
 * Returns a random key. It avoids `crypto.randomUUID`, which a page served over plain HTTP lacks.
 */
export function newClientId(): string {
  return crypto.getRandomValues(new BigUint64Array(2)).join("-");
}
