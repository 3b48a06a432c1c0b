/** False for lists and for instances such as a Lazy. Objects from another realm have an Object.prototype of their own. */
export function isPlainMap(value: unknown): value is Record<string, any> {
  if (typeof value !== 'object' || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}
