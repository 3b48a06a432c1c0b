type Annotations = Readonly<Record<string, string>>;

/** The annotations whose value is a comma-separated list. Of two items with the same text before `=`, the later applies. */
const LIST_ANNOTATION = /^argocd\.argoproj\.io\/(sync|compare)-options$|^traffic\.sidecar\.istio\.io\/exclude|^config\.linkerd\.io\/skip-/;

function mergeLists(...lists: string[]): string {
  const items = lists.flatMap((list) => list.split(',')).map((item) => item.trim()).filter(Boolean);
  return [...new Map(items.map((item) => [item.split('=')[0], item])).values()].join(',');
}

/** Later annotations replace earlier ones, except that lists are merged. */
export function mergeAnnotations(...sources: (Annotations | undefined)[]): Record<string, string> {
  const merged: Record<string, string> = {};
  for (const [key, value] of sources.flatMap((source) => Object.entries(source ?? {}))) {
    merged[key] = Object.hasOwn(merged, key) && LIST_ANNOTATION.test(key) ? mergeLists(merged[key], value) : value;
  }
  return merged;
}
