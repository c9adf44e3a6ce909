/** Turns a table of phrases into the options of a `SelectField`. */
export function useOptions<Key extends string>(useTable: {
  (): (key: NoInfer<Key>) => string;
  phrases: Record<Key, unknown>;
}) {
  const t = useTable();
  return (Object.keys(useTable.phrases) as Key[]).map((key) => [key, t(key)] as const);
}
